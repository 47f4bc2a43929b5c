-- What a course costs, and whether the fighter can pay. The prices are the rules in movement.lua.
local common = require("common")
local line = require("line")
local SHAPES = require("route.words").SHAPES

local cost = {}

--- The movement points that a maneuver gives.
---@param act table|Trip
---@param allowance Allowance
---@return integer
function cost.points(act, allowance)
  local unit = act.actor
  local points = math.ceil(rule.call("move.current", unit) * (allowance.share or 0))
  if allowance.sprints and unit.running and act.movement == "forward" then
    return rule.call("move.sprint", { unit = unit, points = points })
  end
  return points
end

--- The points from a foe's side to its "front" or its "rear". It costs the same in either direction.
local function from_side_to(arc, unit)
  local side_cost = rule.call("move.side_cost", unit)
  if arc == "front" then return side_cost end
  return rule.call("move.circle_cost", unit) - side_cost
end

--- The end of a foe, "front" or "rear", that a fighter who is going this way comes to first.
local function near_end(foe, way)
  if line.heading(foe) == way then return "rear" end
  return "front"
end

--- The points that running round foes adds to the meters of a course.
local function circling(trip, plan, foes)
  local unit = trip.actor
  local points = 0
  local last_meter
  for _, foe in ipairs(foes) do
    -- Foes who share a meter are passed together.
    if foe.position ~= last_meter then
      -- The price of a circle includes its meters, from 1 m before the foe to 1 m beyond.
      local meters_included = 2
      if foe.position == unit.position then meters_included = 1 end
      points = points + rule.call("move.circle_cost", unit) - meters_included
    end
    -- A fighter at the foe's side has run part of the circle already.
    if line.beside(unit, foe) then points = points - from_side_to(near_end(foe, plan.way), unit) end
    last_meter = foe.position
  end
  if trip.movement == "side" then
    return points + from_side_to(near_end(trip.target, plan.way), unit)
  end
  if trip.movement == "rear" and not plan.passes and line.beside(unit, trip.target) then
    return from_side_to("rear", unit)
  end
  return points
end

--- Whether a course ends as a circle does: 1 m beyond this foe, and facing it.
local function ends_in_circle(plan, foe)
  return plan.to == foe.position + plan.way and plan.heading == -plan.way
end

local function step_refusal(unit, meters)
  local step = rule.call("move.step", unit)
  if meters <= step then return end
  return {
    en = "that is {far} m, and a step takes {actor} {step} m; use move_and_attack or move",
    ja = "{far}mの移動が必要ですが、{actor}のステップは{step}mです",
    far = meters, step = step,
  }
end

--- The movement points of a course, part by part.
local function add_up(trip, plan, meters, foes)
  local unit = trip.actor
  local price = modifiers("distance", meters)
  if plan.turns_first then price:add("turning", rule.call("move.turn_cost", unit)) end
  price:add("circling", circling(trip, plan, foes))

  -- Running round a foe and going on is a detour. This is how an ally covers a retreat.
  local first_foe, last_foe = foes[1], foes[#foes]
  if first_foe and not ends_in_circle(plan, first_foe) then
    plan.detours = first_foe
    price:add("detour_turn", rule.call("move.detour_cost", unit))
  end

  -- The turn that ends a circle is part of the circle's price.
  local turn_is_paid = last_foe and ends_in_circle(plan, last_foe)
  local turns_at_end = SHAPES[trip.movement].turns and not turn_is_paid
  if turns_at_end and not rule.call("move.turns_free", { unit = unit, spent = price.total }) then
    price:add("final_turn", rule.call("move.turn_cost", unit))
  end
  return price
end

--- Refuses a course that costs too much, and names what makes it dearer than its meters.
local function points_refusal(trip, plan)
  if plan.cost.total <= plan.points then return end
  local reason = {
    en = "that takes {cost} movement points, and {actor} has {points}; ",
    ja = "移動力が{cost}点必要ですが、{actor}には{points}点しかありません",
    cost = plan.cost.total, points = plan.points,
  }
  if plan.detours then
    reason.en = reason.en .. "going on past {cover} is a detour, which costs a change of facing"
    reason.ja = reason.ja .. "。{cover}を迂回して進むには向き変更が必要です"
    reason.cover = plan.detours
  elseif plan.turns_first then
    reason.en = reason.en .. "{actor} has to turn about first, which is free only on the spot or with a step"
    reason.ja = reason.ja .. "。先に向き変更が必要です（その場かステップでなら移動力を使いません）"
  elseif SHAPES[trip.movement].to_foe then
    reason.en = reason.en .. "that is too far for one turn"
    reason.ja = reason.ja .. "。1ターンでは届きません"
  else
    reason.en = reason.en .. "move less"
  end
  return reason
end

--- Why the fighter cannot go that far. If it pays in movement points, the plan gains `cost` and `points`.
---@param trip Trip
---@param plan Route
---@param allowance Allowance
---@param stepping? boolean The movement is made as a step.
---@param foes Unit[] The foes on the course, the nearest first.
---@return Reason?
function cost.refusal(trip, plan, allowance, stepping, foes)
  local unit, meters = trip.actor, plan.meters
  -- Entering close combat is one more meter.
  if plan.enters then meters = meters + 1 end

  local move = { unit = unit, meters = meters, turns = plan.turns, circles = SHAPES[trip.movement].circles }
  if meters > 0 or move.turns or move.circles then
    local forbidden = common.ask_refusal("movement.refusal", move)
    if forbidden then return forbidden end
  end
  if unit.posture ~= "standing" then return rule.call("posture.movement_refusal", move) end
  if stepping then return step_refusal(unit, meters) end
  plan.cost = add_up(trip, plan, meters, foes)
  plan.points = cost.points(trip, allowance)
  return points_refusal(trip, plan)
end

return cost
