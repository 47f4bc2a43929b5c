-- Plans a movement. Planning changes nothing, so the prompt and tactics can try any number of routes.
--
-- A plan is made in four parts, each with a file in the folder `route`:
--   1. words.lua: does the movement word suit the maneuver?
--   2. course.lua: where does the movement end?
--   3. obstacles.lua: is anything in the way?
--   4. cost.lua: can the fighter pay for it?
local cost = require("route.cost")
local course = require("route.course")
local line = require("line")
local movement_words = require("route.words")
local obstacles = require("route.obstacles")

local route = {}

---@class Allowance How a maneuver lets a fighter move.
---@field step? boolean The fighter may step, in any direction.
---@field share? number The fighter may spend this share of its Move, going forward only.
---@field circles? boolean The fighter may run round foes.
---@field sprints? boolean The fighter goes faster from the second turn of a straight run.

---@class Trip The part of an act that its route depends on.
---@field actor Unit
---@field target? Unit
---@field movement string
---@field meters? integer
---@field may_escape boolean The maneuver may take the fighter off the field.
---@field needs_close_combat boolean The act cannot be done from outside close combat.

---@class Route A planned movement. A route with a `refusal` may lack the other entries.
---@field way integer The way that the fighter goes.
---@field meters integer How far the fighter goes.
---@field to integer The position where the route ends.
---@field heading integer The way that the fighter then faces.
---@field turns boolean The route includes a turn.
---@field turns_first? boolean The fighter turns about before it sets out.
---@field passes? boolean The route goes past the target, to reach the target's rear.
---@field spins? boolean The fighter turns to face the foe that it breaks away from.
---@field circles boolean The route goes round someone.
---@field detours? Unit The first foe that the fighter runs round and leaves behind.
---@field leaves boolean The route ends the fighter's close combat.
---@field enters boolean The route ends in close combat with the target.
---@field posture? string The posture that is taken in place of a step.
---@field cost? Modifiers The movement points spent. A step has no cost.
---@field points? integer The movement points that there were to spend.
---@field refusal? Reason Why the movement cannot be made.

route.SHAPES = movement_words.SHAPES
route.MOVEMENTS = movement_words.NAMES
route.word_refusal = movement_words.refusal

--- How the act's maneuver lets the fighter move.
---@param act table
---@return Allowance
function route.allowance(act)
  return rule.call("maneuver." .. act.action .. ".moves", act)
end

--- The most meters that a maneuver could take a fighter.
---@param act table
---@return integer
function route.farthest(act)
  if act.actor.posture ~= "standing" then return 1 end
  local allowance = route.allowance(act)
  local meters = 0
  if allowance.step then meters = rule.call("move.step", act.actor) end
  if allowance.share then meters = math.max(meters, cost.points(act, allowance)) end
  return meters
end

--- A simulation remembers a plan by what it was made from. Without the rest of the act, one plan serves every weapon.
---@param act table
---@return Trip
local function trip_of(act)
  return {
    actor = act.actor,
    target = act.target,
    movement = act.movement,
    meters = act.meters,
    may_escape = act.action == "move",
    needs_close_combat = act.movement == "enter" or rule.call("close.needed", act),
  }
end

--- Plans the movement as a step, or else as one that is paid for in movement points.
local function plan_as(trip, allowance, stepping)
  local plan = course.lay_out(trip, stepping)
  local foes = course.foes_on(trip, plan)
  plan.refusal = obstacles.refusal(trip, plan, allowance, foes)
  if plan.refusal then return plan end

  local from_side_to_rear = trip.movement == "rear" and plan.meters == 0
  plan.circles = #foes > 0 or trip.movement == "side" or from_side_to_rear
  plan.refusal = cost.refusal(trip, plan, allowance, stepping, foes)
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
    return { refusal = { en = "give 1 m or more, and back to go the other way", ja = "距離は1m以上にしてください。下がるには「後方へ」を選びます" } }
  end

  local trip = trip_of(act)
  if allowance.step then
    local step = plan_as(trip, allowance, true)
    if not step.refusal or not allowance.share then return step end
  end
  return plan_as(trip, allowance, false)
end

--- The route of a fighter who stays as it is, for checking a maneuver again after an interruption.
---@param unit Unit
---@return Route
function route.standstill(unit)
  local heading = line.heading(unit)
  return {
    way = heading, meters = 0, to = unit.position, heading = heading,
    turns = false, circles = false, leaves = false, enters = false,
  }
end

--- How far the target is when the movement is over.
---@param act table
---@param plan Route
---@return integer
function route.distance(act, plan)
  if plan.enters then return 0 end
  local stays_in_close_combat = not plan.leaves and line.partner(act.actor) == act.target
  if stays_in_close_combat then return 0 end
  return math.max(1, math.abs(act.target.position - plan.to))
end

--- Whether the target is in front when the movement is over. A foe at the fighter's side is not.
local function ends_facing_target(act, plan)
  local unit, target = act.actor, act.target
  if line.direction_from(plan.to, unit, target) ~= plan.heading then return false end
  local stands_still = plan.meters == 0 and not plan.turns
  return not (stands_still and line.beside(target, unit))
end

--- Refuses a movement after which the target is not in front.
---@param act table
---@param plan Route
---@return Reason?
function route.facing_refusal(act, plan)
  if ends_facing_target(act, plan) then return end
  return {
    en = "{target} is not in front of {actor}; add the movement turn",
    ja = "{target}は{actor}の正面にいません。「向き変更」を選んでください",
  }
end

return route
