-- The course of a movement: where it ends, and which way the fighter then faces. Nothing is paid for yet.
local common = require("common")
local line = require("line")
local SHAPES = require("route.words").SHAPES

local course = {}

--- A course to the target stops 1 m short of it. To reach the rear of a foe who is looking this way,
--- it goes past, and stops 1 m beyond.
local function go_to_target(trip, plan)
  local unit, foe = trip.actor, trip.target
  local gap = math.abs(foe.position - unit.position)
  plan.way = line.direction(unit, foe)
  plan.passes = trip.movement == "rear" and line.heading(foe) ~= plan.way
  if plan.passes then
    plan.meters = gap + 1
  else
    plan.meters = math.max(0, gap - 1)
  end
end

--- A fighter who leaves close combat steps 1 m away if it can, and ends facing the foe.
local function break_away(trip, plan, stepping)
  local unit = trip.actor
  plan.way = -line.direction(unit, line.partner(unit))
  if not stepping then return end
  local can_step = unit.posture ~= "sitting" and line.has_room(unit, plan.way)
  if can_step and not rule.call("movement.refusal", { unit = unit, meters = 1, turns = false }) then
    plan.meters = 1
  end
  local faces_away = unit.posture == "standing" and plan.way == line.heading(unit)
  plan.spins = faces_away and not rule.call("movement.refusal", { unit = unit, meters = plan.meters, turns = true })
end

--- A step goes in any direction, but any other movement goes only forward. So does going to a foe.
local function must_turn_first(shape, plan, heading, stepping)
  if plan.way == heading then return false end
  if shape.to_foe then return true end
  return shape.way ~= nil and not stepping
end

--- Turning on the spot is an about-face, unless a foe at the fighter's side is to be met.
local function heading_after_turn(trip)
  local unit = trip.actor
  local heading = line.heading(unit)
  if trip.target and line.direction(unit, trip.target) ~= heading then return -heading end
  for _, foe in ipairs(common.foes(unit)) do
    if line.beside(foe, unit) and line.direction(unit, foe) == heading then return heading end
  end
  return -heading
end

local function leaves_close_combat(trip, plan, partner)
  if not partner then return false end
  return plan.meters > 0 or trip.movement == "leave" or trip.movement == "side"
end

--- An attack that has only reach C enters close combat by itself, from within 1 m.
local function enters_close_combat(trip, plan, partner)
  if trip.movement == "enter" then return true end
  if not trip.needs_close_combat then return false end
  local foe = trip.target
  local inside_already = partner == foe and not plan.leaves
  if inside_already then return false end
  return math.abs(foe.position - plan.to) <= 1 and common.active(foe)
end

--- Lays out the course of trip.movement.
---@param trip Trip
---@param stepping? boolean The movement is made as a step.
---@return Route
function course.lay_out(trip, stepping)
  local unit, shape = trip.actor, SHAPES[trip.movement]
  local heading, partner = line.heading(unit), line.partner(unit)
  local plan = { way = heading, meters = 0, heading = heading, posture = shape.posture }

  if shape.way then
    plan.way = heading * shape.way
    plan.meters = trip.meters or 0
  elseif shape.to_foe then
    go_to_target(trip, plan)
  elseif trip.movement == "leave" then
    break_away(trip, plan, stepping)
  end
  plan.to = unit.position + plan.way * plan.meters

  plan.turns_first = must_turn_first(shape, plan, heading, stepping)
  if plan.turns_first then plan.heading = plan.way end
  if trip.movement == "turn" then
    plan.heading = heading_after_turn(trip)
  elseif shape.turns or plan.passes or plan.spins then
    plan.heading = -plan.heading
  end
  plan.turns = plan.turns_first or shape.turns or plan.spins or false

  plan.leaves = leaves_close_combat(trip, plan, partner)
  plan.enters = enters_close_combat(trip, plan, partner)
  return plan
end

--- The foes that a course passes through or runs round, the nearest first.
---@param trip Trip
---@param plan Route
---@return Unit[]
function course.foes_on(trip, plan)
  local unit = trip.actor
  local foes = line.foes_ahead(unit, plan.way, plan.meters)
  -- A fighter who turns first has no one at its side any more.
  if #foes == 0 or plan.turns_first then return foes end
  -- A foe at its side is in no one's way, unless it is the very one to be run round.
  return lists.filter(foes, function(foe)
    local is_run_round = plan.passes and foe == trip.target
    return is_run_round or not line.beside(foe, unit)
  end)
end

return course
