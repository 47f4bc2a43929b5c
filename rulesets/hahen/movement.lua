-- Movement (移動に関する補追). route.lua puts these costs together.
local common = require("common")
local line = require("line")
local maneuver = require("maneuver")
local route = require("route")

rule.define("move.current", { doc = "A fighter's Move (移動力), after encumbrance and wounds.", returns = "integer" }, function(unit)
  local move = math.max(1, math.floor(unit.move * (5 - unit.encumbrance) / 5))
  return rule.call("injury.reeling", unit) and math.ceil(move / 2) or move
end)

rule.define("move.step", { doc = "The meters of a step (ステップ).", returns = "integer" }, function(unit)
  return unit.move <= 10 and 1 or math.ceil(rule.call("move.current", unit) / 10)
end)

rule.define("move.sprint", { doc = "What { unit, points } become from the second turn of a straight run.", returns = "integer" }, function(run)
  return math.floor(run.points * 6 / 5)
end)

rule.define("move.turn_cost", { doc = "The points that a change of facing (向き変更) costs.", returns = "integer" }, function()
  return 3
end)

rule.define("move.turns_free", {
  doc = "Whether a turn after { unit, spent } points is free: not after half of Move or more (全力移動).",
  returns = "boolean",
}, function(move)
  return 2 * move.spent < rule.call("move.current", move.unit)
end)

rule.define("move.circle_cost", { doc = "The points to run round (回り込み) from a foe's front to its rear.", returns = "integer" }, function()
  return 3
end)

rule.define("move.side_cost", { doc = "The part of those that reaches its side.", returns = "integer" }, function()
  return 2
end)

question("movement", {
  doc = "The step or movement of a maneuver.",
  values = route.MOVEMENTS,
  en = "How does {unit} move ({action})?",
  ja = "{unit}はどう動きますか？（{action}）",
})

question("meters", {
  doc = "How far to move.",
  min = 1,
  en = "How many meters does {unit} go ({movement})?",
  ja = "{unit}は何m動きますか？（{movement}）",
})

-- Carrying a movement out. The subject is the maneuver's `act`, which gains the route's `way`, `to`,
-- `heading` and `enters`.

local function report(act, plan)
  local unit, movement = act.actor, act.movement
  local told = { unit = unit, meters = plan.meters, to = plan.to, cost = plan.cost, points = plan.points, target = act.target }
  if plan.circles or movement == "side" then
    emit(movement == "side" and "circle_side" or movement == "rear" and "circle_rear" or "detour", told)
  elseif plan.meters > 0 and plan.cost then
    emit(plan.turns_first and "turn_and_advance" or "advance", told)
  elseif plan.meters > 0 and unit.posture ~= "standing" then
    emit("crawl", told)
  elseif plan.meters > 0 then
    emit(plan.way == line.heading(unit) and "step_forward" or "step_back", told)
  elseif movement == "none" and act.action == "move" then
    emit("stay", told)
  end
end

rule.define("movement.start", "Sets out on the maneuver's movement.", function(act)
  if not act.movement then return queue("movement.arrive", act) end
  local unit, plan = act.actor, route.plan(act)
  if plan.refusal then return end
  if plan.leaves then rule.call("close.leave", unit) end
  if plan.posture then rule.call("posture.take", { unit = unit, posture = plan.posture }) end
  report(act, plan)
  if plan.turns_first then rule.call("movement.face", { unit = unit, heading = plan.way }) end
  act.way, act.to, act.heading, act.enters = plan.way, plan.to, plan.heading, plan.enters
  act.from, act.from_posture, act.target_at = unit.position, unit.posture, act.target and act.target.position
  if (plan.meters == 0 and plan.enters or route.SHAPES[act.movement].circles) and rule.call("wait.approached", unit) then
    return queue("movement.resume", act)
  end
  rule.call("movement.go", act)
end)

rule.define("movement.go", "Goes on to act.to, unless a waiting foe interrupts on the way.", function(act)
  local unit = act.actor
  local watched = unit.position ~= act.to and rule.call("wait.watched", unit)
  while unit.position ~= act.to do
    rule.call("movement.shift", { unit = unit, to = watched and unit.position + act.way or act.to })
    if watched and rule.call("wait.approached", unit) then
      act.from = unit.position
      return queue("movement.resume", act)
    end
  end
  local shape, turned = route.SHAPES[act.movement], act.heading ~= line.heading(unit)
  if shape.turns or turned then rule.call("movement.face", { unit = unit, heading = act.heading }) end
  if shape.turns or turned and not shape.to_foe then emit("face", { unit = unit, facing = unit.facing }) end
  if shape.circles and shape.to_foe then
    rule.call("flank.end", unit)
    unit.beside = act.movement == "side" and act.target or nil
  end
  if shape.way and line.off_field(unit.position, act.way) then return rule.call("movement.escape", unit) end
  queue("movement.arrive", act)
end)

rule.define("movement.resume", "After an interruption, the movement goes on only if nothing has spoiled it.", function(act)
  local unit, shape = act.actor, route.SHAPES[act.movement]
  if not common.able(unit) then return end
  local blocked = lists.find(line.in_the_way(unit, act.way, math.abs(act.to - act.from)), function(foe)
    return not shape.circles or foe.position == act.to
  end)
  local displaced = unit.position ~= act.from or unit.posture ~= act.from_posture
  act.interrupted = true
  if blocked or displaced or (shape.to_foe or act.enters) and (act.target.position ~= act.target_at or not common.active(act.target)) then
    emit("halted", { unit = unit, at = unit.position })
    act.enters = false
    return queue("movement.arrive", act)
  end
  rule.call("movement.go", act)
end)

rule.define("movement.arrive", "The movement is over: the fighter enters any close combat, and acts.", function(act)
  act.from_side = act.target and line.beside(act.actor, act.target) or nil
  act.enters = act.enters and not rule.call("close.refusal", { unit = act.actor, target = act.target }) or nil
  if act.enters then rule.call("close.enter", { unit = act.actor, target = act.target }) end
  act.way, act.to, act.heading, act.from, act.from_posture, act.target_at = nil, nil, nil, nil, nil, nil
  queue("maneuver." .. act.action, act)
  if act.movement == "after" then offer("late_step", act.actor) end
end)

rule.define("movement.shift", "Puts { unit } at the meter `to`, which ends its close combat and any flanking.", function(move)
  rule.call("close.end", move.unit)
  rule.call("flank.end", move.unit)
  move.unit.position, move.unit.edge = move.to, 0
end)

rule.define("movement.face", "Turns { unit } to a `heading`. No one is at its side any more.", function(turn)
  rule.call("flank.shake_off", turn.unit)
  turn.unit.facing = line.facing(turn.heading)
end)

field("escaped", { doc = "It has run off the field.", default = false })

rule.define("movement.escape", "A fighter passes the boundary, and is out of the fight.", function(unit)
  unit.escaped = true
  emit("escape", { unit = unit })
end)

-- Move (移動)

field("running", { doc = "Its last turn was a Move straight ahead, so it may sprint.", default = false })

maneuver.define("move", {
  doc = "Moves up to full Move, and nothing else.",
  doc_ja = "移動力いっぱいまで移動する",
  moves = { share = 1, circles = true, sprints = true },
  movement = "forward",
  asks_meters = true,
  perform = function(act) act.actor.running = act.movement == "forward" end,
})

rule.after("maneuver.lapse", function(turn)
  if turn.action ~= "move" then turn.unit.running = false end
end)

-- A step may come after the action instead of before it.

question("late_step", {
  doc = "Whether to take the step that the movement `after` kept.",
  kind = "action",
  en = "Does {unit} take the step now?",
  ja = "{unit}はここでステップしますか？",
})

rule.define("maneuver.step", "Follows a step that comes after the action.", function() end)
rule.define("maneuver.step.moves", { doc = "How that step lets a fighter move.", returns = "table" }, function()
  return { step = true }
end)

action("step", {
  doc = "Takes the step that the movement after kept.",
  doc_ja = "「行動の後で」に残したステップを行う",
  timing = "late_step",
  refusal = common.unable_refusal,
  args = maneuver.movement_arguments({ moves = { step = true } }),
  step = function(act) queue("movement.start", act) end,
})
