-- Carries out the movement that route.lua has planned.
-- 決めた経路に沿った移動の実行。
--
-- The subject is the maneuver's `act`. While the fighter is on its way, the act also holds the route's `way`,
-- `to`, `heading` and `enters`. It holds `from`, `from_posture` and `target_at` as well, which show after
-- an interruption whether anything has changed.
local common = require("common")
local line = require("line")
local route = require("route")

question("movement", {
  doc = "The step or movement of a maneuver.",
  doc_ja = "戦闘行動に伴うステップや移動",
  values = route.MOVEMENTS,
  en = "How does {unit} move ({action})?",
  ja = "{unit}はどう動きますか？（{action}）",
})

question("meters", {
  doc = "How far to move.",
  doc_ja = "移動する距離（m）",
  min = 1,
  en = "How many meters does {unit} go ({movement})?",
  ja = "{unit}は何m動きますか？（{movement}）",
})

field("gave_ground", {
  doc = "The fighter has gone backwards in this turn, or turned about and run.",
  doc_ja = "このターンに後ろへ下がったか、背を向けて走った",
  default = false, reset = "turn", bookkeeping = true,
})

--- The event that narrates a movement, if there is anything to tell.
local function event_of(act, plan)
  local unit, movement = act.actor, act.movement
  if movement == "side" then return "circle_side" end
  if plan.circles and movement == "rear" then return "circle_rear" end
  if plan.circles then return "detour" end
  if movement == "none" and act.action == "move" then return "stay" end
  if plan.meters == 0 then return nil end
  if plan.cost and plan.turns_first then return "turn_and_advance" end
  if plan.cost then return "advance" end
  if unit.posture ~= "standing" then return "crawl" end
  if plan.way == line.heading(unit) then return "step_forward" end
  return "step_back"
end

local function narrate(act, plan)
  local id = event_of(act, plan)
  if not id then return end
  emit(id, {
    unit = act.actor, meters = plan.meters, to = plan.to, cost = plan.cost, points = plan.points, target = act.target,
  })
end

rule.define("movement.start", {
  doc = "Sets out on the maneuver's movement.",
  doc_ja = "移動の開始：戦闘行動に伴う移動を始める。",
}, function(act)
  if not act.movement then return queue("movement.arrive", act) end
  local unit = act.actor
  local plan = route.plan(act)
  if plan.refusal then return end

  if plan.leaves then rule.call("close.leave", unit) end
  if plan.posture then rule.call("posture.take", { unit = unit, posture = plan.posture }) end
  narrate(act, plan)
  if plan.meters > 0 and plan.way ~= line.heading(unit) then unit.gave_ground = true end
  if plan.turns_first then rule.call("movement.face", { unit = unit, heading = plan.way }) end

  act.way = plan.way
  act.to = plan.to
  act.heading = plan.heading
  act.enters = plan.enters
  act.from = unit.position
  act.from_posture = unit.posture
  act.target_at = act.target and act.target.position

  -- A waiting foe who has the fighter in reach already strikes before it can close in or run round.
  local closes_in = plan.meters == 0 and plan.enters
  local runs_round = route.SHAPES[act.movement].circles
  if (closes_in or runs_round) and rule.call("wait.approached", unit) then
    return queue("movement.resume", act)
  end
  rule.call("movement.go", act)
end)

--- Takes the fighter towards act.to, and says whether it got there without setting off a Wait.
local function travel(act)
  local unit = act.actor
  if unit.position == act.to then return true end
  if not rule.call("wait.watched", unit) then
    rule.call("movement.walk", { unit = unit, to = act.to })
    return true
  end
  -- Someone is waiting for it, so it goes one meter at a time.
  while unit.position ~= act.to do
    rule.call("movement.walk", { unit = unit, to = unit.position + act.way })
    if rule.call("wait.approached", unit) then return false end
  end
  return true
end

local function make_final_turn(act, shape)
  local unit = act.actor
  if not shape.turns and act.heading == line.heading(unit) then return end
  rule.call("movement.face", { unit = unit, heading = act.heading })
  -- The turn that ends a circle is part of it, and is not told apart.
  if not shape.to_foe then emit("face", { unit = unit, facing = unit.facing }) end
end

rule.define("movement.go", {
  doc = "Goes on to act.to, unless a waiting foe interrupts on the way.",
  doc_ja = "移動の進行：待機中の敵に途中で割り込まれないかぎり、目的の位置まで進む。",
}, function(act)
  local unit, shape = act.actor, route.SHAPES[act.movement]
  -- A foe who is being run round is not at the runner's side any more.
  if act.movement == "rear" and act.target.beside == unit then act.target.beside = nil end
  if not travel(act) then
    act.from = unit.position
    return queue("movement.resume", act)
  end
  make_final_turn(act, shape)
  if shape.circles and shape.to_foe then rule.call("flank.end", unit) end
  if act.movement == "side" then unit.beside = act.target end
  if shape.way and line.off_field(unit.position, act.way) then return rule.call("movement.escape", unit) end
  queue("movement.arrive", act)
end)

-- After an interruption

local function way_is_blocked(act)
  local circles = route.SHAPES[act.movement].circles
  for _, foe in ipairs(line.in_the_way(act.actor, act.way, math.abs(act.to - act.from))) do
    if not circles or foe.position == act.to then return true end
  end
  return false
end

--- Whether the fighter has retreated or fallen.
local function was_displaced(act)
  return act.actor.position ~= act.from or act.actor.posture ~= act.from_posture
end

--- Whether the foe that it was making for has moved, or is out of the fight.
local function target_is_gone(act)
  local makes_for_target = route.SHAPES[act.movement].to_foe or act.enters
  if not makes_for_target then return false end
  return act.target.position ~= act.target_at or not common.active(act.target)
end

rule.define("movement.resume", {
  doc = "After an interruption, the movement goes on only if nothing has spoiled it.",
  doc_ja = "移動の再開：割り込みの後、移動を妨げることが起きていなければ先へ進む。",
}, function(act)
  local unit = act.actor
  if not common.able(unit) then return end
  act.interrupted = true
  if way_is_blocked(act) or was_displaced(act) or target_is_gone(act) then
    emit("halted", { unit = unit, at = unit.position })
    act.enters = false
    return queue("movement.arrive", act)
  end
  rule.call("movement.go", act)
end)

-- Arriving

local ONLY_ON_THE_WAY = { "way", "to", "heading", "from", "from_posture", "target_at" }

rule.define("movement.arrive", {
  doc = "The movement is over: the fighter enters any close combat, and acts.",
  doc_ja = "移動の完了：移動を終え、近接戦闘を挑むならそれに入ってから行動する。",
}, function(act)
  local unit, target = act.actor, act.target
  -- Entering close combat takes the fighter off the target's side, but this attack still comes from there.
  if target and line.beside(unit, target) then act.from_side = true end
  if act.enters and not rule.call("close.refusal", { unit = unit, target = target }) then
    rule.call("close.enter", { unit = unit, target = target })
  else
    act.enters = nil
  end
  for _, key in ipairs(ONLY_ON_THE_WAY) do
    act[key] = nil
  end
  queue("maneuver." .. act.action, act)
  if act.movement == "after" then offer("late_step", unit) end
end)

-- What any movement is made of

rule.define("movement.shift", {
  doc = "Puts { unit } at the meter `to`, which ends its close combat and any flanking.",
  doc_ja = "位置の変更：ユニットを指定の位置に移し、近接戦闘と側面の位置関係を解く。",
}, function(move)
  rule.call("close.end", move.unit)
  rule.call("flank.end", move.unit)
  move.unit.position = move.to
  move.unit.edge = 0
end)

--- Puts a fighter at the far end of the meter that it has come to.
local function stand_at_far_end(unit, way)
  for _, other in ipairs(fight.units()) do
    local shares_meter = other ~= unit and other.position == unit.position
    if shares_meter and other.edge * way >= unit.edge * way then unit.edge = other.edge + way end
  end
end

rule.define("movement.walk", {
  doc = "Takes { unit } along the line to the meter `to`. A foe at its side lets it by, and turns after it.",
  doc_ja = "直線上の移動：ユニットを指定の位置まで進める（側面で接している敵は道を空け、その後を追って向きを変える）。",
}, function(move)
  local unit = move.unit
  local way = 1
  if move.to < unit.position then way = -1 end
  local ahead = line.foes_ahead(unit, way, math.abs(move.to - unit.position))
  local passed = lists.filter(ahead, function(foe) return line.beside(foe, unit) end)
  rule.call("movement.shift", move)
  for _, foe in ipairs(passed) do
    if foe.position == unit.position then stand_at_far_end(unit, way) end
    if line.heading(foe) ~= way then
      rule.call("movement.face", { unit = foe, heading = way })
      emit("face", { unit = foe, facing = foe.facing })
    end
  end
end)

rule.define("movement.face", {
  doc = "Turns { unit } to a `heading`. No one is at its side any more.",
  doc_ja = "向き変更：ユニットの向きを変え、その側面には誰もいないことにする。",
}, function(turn)
  rule.call("flank.shake_off", turn.unit)
  turn.unit.facing = line.facing(turn.heading)
end)

field("escaped", { doc = "The fighter has run off the field.", doc_ja = "戦場から逃げ去った", default = false })

rule.define("movement.escape", {
  doc = "A fighter passes the boundary, and is out of the fight.",
  doc_ja = "逃走：戦場の端を越えたユニットは、戦闘から外れる。",
}, function(unit)
  unit.escaped = true
  emit("escape", { unit = unit })
end)
