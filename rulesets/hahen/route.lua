-- Works out where a movement takes a fighter, what it costs, and why it cannot be made.
local common = require("common")
local line = require("line")

local route = {}

---@class Allowance
---@field step? boolean A step, in any direction.
---@field share? number That share of Move, forward only.
---@field circles? boolean It may run round foes.
---@field sprints? boolean

---@class Route
---@field way integer
---@field meters integer
---@field to integer The position where it ends.
---@field heading integer The way that the fighter then faces.
---@field turns boolean
---@field circles boolean It goes round someone.
---@field leaves boolean It ends the fighter's close combat.
---@field enters boolean It ends in close combat with the target.
---@field posture? string
---@field cost? Modifiers The movement points spent, unless it is a step.
---@field refusal? Reason

--- What each movement word means. `way` is 1 for where the fighter faces.
route.SHAPES = {
  none = {},
  forward = { way = 1 },
  back = { way = -1 },
  turn = { turns = true },
  forward_and_turn = { way = 1, turns = true },
  back_and_turn = { way = -1, turns = true },
  side = { to_foe = true, circles = true },
  rear = { to_foe = true, circles = true },
  detour = { way = 1, circles = true },
  detour_and_turn = { way = 1, circles = true, turns = true },
  enter = { to_foe = true },
  leave = {},
  kneel = { step = true, posture = "kneeling", from = { standing = true, crouching = true } },
  stand = { step = true, posture = "standing", from = { kneeling = true, crouching = true } },
  after = { step = true },
}

route.MOVEMENTS = {}
for name in pairs(route.SHAPES) do table.insert(route.MOVEMENTS, name) end

---@param act table
---@return Allowance
function route.allowance(act)
  return rule.call("maneuver." .. act.action .. ".moves", act)
end

---@param act table
---@param allowance Allowance
---@return integer
local function points_of(act, allowance)
  local points = math.ceil(rule.call("move.current", act.actor) * (allowance.share or 0))
  local sprints = allowance.sprints and act.actor.running and act.movement == "forward"
  return sprints and rule.call("move.sprint", { unit = act.actor, points = points }) or points
end

--- The most meters that a maneuver could take a fighter.
---@param act table
---@return integer
function route.farthest(act)
  if act.actor.posture ~= "standing" then return 1 end
  local allowance = route.allowance(act)
  return math.max(allowance.step and rule.call("move.step", act.actor) or 0, allowance.share and points_of(act, allowance) or 0)
end

--- Why a movement word does not suit the maneuver, wherever the fighters stand.
---@param act table
---@param allowance Allowance
---@return Reason?
function route.word_refusal(act, allowance)
  local shape = route.SHAPES[act.movement]
  if act.movement == "none" then return end
  if act.movement == "leave" then
    return not line.partner(act.actor) and { en = "{actor} is not in close combat", ja = "{actor}は近接戦闘中ではありません" } or nil
  end
  if not allowance.step and not allowance.share then
    return { en = "{action} allows no movement", ja = "「{action}」では移動できません" }
  end
  if shape.circles and not allowance.circles then
    return { en = "only move and move_and_attack can run round a foe", ja = "回り込めるのは「移動」と「移動攻撃」だけです" }
  end
  if shape.step and not allowance.step or act.movement == "after" and act.action == "step" then
    return { en = "{action} has no step to spend on that", ja = "「{action}」にはそれに使えるステップがありません" }
  end
  if shape.to_foe and not act.target and not allowance.circles then
    return { en = "{action} has no target to close with; attack or move", ja = "「{action}」では近接戦闘を挑めません" }
  end
  if shape.from and not shape.from[act.actor.posture] then
    return {
      en = "{actor} is {posture}, and cannot {movement} as a step",
      ja = "{actor}は「{posture}」状態のため、ステップで「{movement}」は行えません",
      posture = act.actor.posture,
    }
  end
end

--- Turning on the spot is an about-face, unless a foe at the fighter's side is to be met.
local function heading_after_turn(act)
  local unit, heading = act.actor, line.heading(act.actor)
  if act.target and line.direction(unit, act.target) ~= heading then return -heading end
  local flanker = lists.find(common.foes(unit), function(foe) return line.beside(foe, unit) and line.direction(unit, foe) == heading end)
  return flanker and heading or -heading
end

--- The course of a movement, before anything is paid for.
local function lay_out(act, stepping)
  local unit, foe, shape = act.actor, act.target, route.SHAPES[act.movement]
  local heading, partner = line.heading(unit), line.partner(unit)
  local plan = { way = heading * (shape.way or 1), meters = shape.way and act.meters or 0, heading = heading, posture = shape.posture }
  if shape.to_foe then
    local gap = math.abs(foe.position - unit.position)
    plan.way = line.direction(unit, foe)
    plan.passes = act.movement == "rear" and line.heading(foe) ~= plan.way
    plan.meters = plan.passes and gap + 1 or math.max(0, gap - 1)
  elseif act.movement == "leave" then
    plan.way = -line.direction(unit, partner)
    plan.meters = stepping and unit.posture ~= "sitting" and line.has_room(unit, plan.way) and 1 or 0
    plan.spins = stepping and unit.posture == "standing" and plan.way == heading
  end
  plan.turns_first = plan.way ~= heading and (shape.to_foe or shape.way ~= nil and not stepping) or false
  if plan.turns_first then plan.heading = plan.way end
  if act.movement == "turn" then
    plan.heading = heading_after_turn(act)
  elseif shape.turns or plan.passes or plan.spins then
    plan.heading = -plan.heading
  end
  plan.to = unit.position + plan.way * plan.meters
  plan.turns = plan.turns_first or shape.turns or plan.spins or false
  plan.leaves = partner ~= nil and (plan.meters > 0 or act.movement == "leave" or act.movement == "side")
  plan.enters = act.movement == "enter"
    or rule.call("close.needed", act) and (partner ~= foe or plan.leaves) and math.abs(foe.position - plan.to) <= 1 and common.active(foe)
  return plan
end

--- What running round the foes on the way adds, or else the foe that cannot be passed.
local function circling(act, plan)
  local unit, shape, extra, passed = act.actor, route.SHAPES[act.movement], 0, nil
  for _, foe in ipairs(line.in_the_way(unit, plan.way, plan.meters)) do
    if not shape.circles or foe.position == plan.to then return nil, foe end
    if foe.position ~= passed then
      -- Going from a meter before a foe to a meter beyond is part of the circle's cost.
      extra = extra + rule.call("move.circle_cost", unit) - (foe.position == unit.position and 1 or 2)
    end
    if line.beside(unit, foe) then extra = extra - rule.call("move.side_cost", unit) end
    passed = foe.position
  end
  if act.movement == "side" then return extra + rule.call("move.side_cost", unit) end
  if act.movement == "rear" and not plan.passes and line.beside(unit, act.target) then
    return rule.call("move.circle_cost", unit) - rule.call("move.side_cost", unit)
  end
  return extra
end

local function place_refusal(act, plan, extra)
  local unit, movement = act.actor, act.movement
  if route.SHAPES[movement].to_foe and not common.active(act.target) then
    return { en = "{target} is out of the fight; just walk there", ja = "{target}は戦闘不能です。そのまま移動してください" }
  end
  if movement == "side" and line.beside(unit, act.target) or movement == "rear" and plan.meters + extra == 0 then
    return { en = "{actor} is there already", ja = "{actor}はすでにその位置にいます" }
  end
  if route.SHAPES[movement].circles and route.SHAPES[movement].way and #line.in_the_way(unit, plan.way, plan.meters) == 0 then
    return { en = "there is no foe to go round; move forward", ja = "迂回する敵がいません。前進してください" }
  end
  if act.action ~= "move" and plan.meters > 0 and line.off_field(plan.to, plan.way) then
    return { en = "that would leave the field; to escape, use move", ja = "戦場の外に出てしまいます。逃げるなら「移動」を使ってください" }
  end
  if plan.enters and route.SHAPES[movement].step then
    return { en = "entering close combat takes the step, which leaves none for {movement}", ja = "近接戦闘を挑むとステップを使うため、「{movement}」は行えません" }
  end
  return plan.enters and rule.call("close.refusal", { unit = unit, target = act.target, leaves = plan.leaves }) or nil
end

local function cost_refusal(act, plan, allowance, stepping, extra)
  local unit, meters = act.actor, plan.meters + (plan.enters and 1 or 0)
  if unit.posture ~= "standing" then
    local circles = route.SHAPES[act.movement].circles
    return rule.call("posture.movement_refusal", { unit = unit, meters = meters, turns = plan.turns, circles = circles })
  end
  if stepping then
    local step = rule.call("move.step", unit)
    if meters <= step then return end
    return {
      en = "that is {far} m, and a step takes {actor} {step} m; use move_and_attack or move",
      ja = "{far}mの移動が必要ですが、{actor}のステップは{step}mです",
      far = meters, step = step,
    }
  end
  local turn = rule.call("move.turn_cost", unit)
  plan.cost = modifiers("distance", meters):add("turning", plan.turns_first and turn or 0):add("circling", extra)
  if route.SHAPES[act.movement].turns and not rule.call("move.turns_free", { unit = unit, spent = plan.cost.total }) then
    plan.cost:add("final_turn", turn)
  end
  plan.points = points_of(act, allowance)
  if plan.cost.total <= plan.points then return end
  return {
    en = "that takes {cost} movement points, and {actor} has {points}; move less",
    ja = "移動力が{cost}点必要ですが、{actor}には{points}点しかありません",
    cost = plan.cost.total, points = plan.points,
  }
end

local function plan_as(act, allowance, stepping)
  local plan = lay_out(act, stepping)
  local extra, blocker = circling(act, plan)
  plan.circles = extra ~= 0 or plan.passes
  if blocker then
    local mend = allowance.circles and blocker.position ~= plan.to and "stop short, or go round with detour" or "stop short"
    plan.refusal = { en = "{blocker} is in the way; " .. mend, ja = "{blocker}が道をふさいでいます。手前で止まってください", blocker = blocker }
  else
    plan.refusal = place_refusal(act, plan, extra) or cost_refusal(act, plan, allowance, stepping, extra)
  end
  return plan
end

--- Plans act.movement. Where a maneuver allows a step or a share of Move, the step is tried first.
---@param act table
---@return Route
function route.plan(act)
  local allowance = route.allowance(act)
  local refusal = route.word_refusal(act, allowance)
  if refusal then return { refusal = refusal } end
  if act.meters and act.meters < 1 then
    return { refusal = { en = "give 1 m or more, and back to go the other way", ja = "距離は1m以上にしてください" } }
  end
  local plan = plan_as(act, allowance, allowance.step)
  if plan.refusal and allowance.step and allowance.share then return plan_as(act, allowance, false) end
  return plan
end

--- The route of a fighter who stays as it is, for checking a maneuver again after an interruption.
---@param unit Unit
---@return Route
function route.standstill(unit)
  local heading = line.heading(unit)
  return { way = heading, meters = 0, to = unit.position, heading = heading, turns = false, circles = false, leaves = false, enters = false }
end

--- How far the target is when the movement is over.
---@param act table
---@param plan Route
---@return integer
function route.distance(act, plan)
  if plan.enters or not plan.leaves and line.partner(act.actor) == act.target then return 0 end
  return math.max(1, math.abs(act.target.position - plan.to))
end

--- Refuses a movement after which the target is not in front.
---@param act table
---@param plan Route
---@return Reason?
function route.facing_refusal(act, plan)
  local unit, target = act.actor, act.target
  local way = line.direction_from(plan.to, unit, target)
  if way ~= plan.heading or plan.meters == 0 and not plan.turns and line.beside(target, unit) then
    return { en = "{target} is not in front of {actor}; add the movement turn", ja = "{target}は{actor}の正面にいません。向きを変えてください（turn）" }
  end
end

return route
