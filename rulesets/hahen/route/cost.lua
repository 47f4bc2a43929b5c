-- What a course costs, and whether the fighter can pay. The prices are the rules in movement.lua.
local line = require("line")
local SHAPES = require("route.words").SHAPES

local cost = {}

--- The movement points that a maneuver gives.
---@param act table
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

--- The points that running round foes adds to the meters of a course.
---@param act table
---@param plan Route
---@param foes Unit[] The foes on the course, the nearest first.
---@return integer
function cost.circling(act, plan, foes)
  local unit = act.actor
  local points, last_meter = 0, nil
  for _, foe in ipairs(foes) do
    -- Foes who share a meter are passed together.
    if foe.position ~= last_meter then
      -- The price of a circle includes its meters, from 1 m before the foe to 1 m beyond.
      local meters_included = 2
      if foe.position == unit.position then meters_included = 1 end
      points = points + rule.call("move.circle_cost", unit) - meters_included
    end
    -- A fighter at the foe's side has run part of the circle already.
    if line.beside(unit, foe) then points = points - rule.call("move.side_cost", unit) end
    last_meter = foe.position
  end
  if act.movement == "side" then
    return points + rule.call("move.side_cost", unit)
  end
  if act.movement == "rear" and not plan.passes and line.beside(unit, act.target) then
    return rule.call("move.circle_cost", unit) - rule.call("move.side_cost", unit)
  end
  return points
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
local function add_up(act, plan, meters, circling)
  local unit = act.actor
  local price = modifiers("distance", meters)
  if plan.turns_first then price:add("turning", rule.call("move.turn_cost", unit)) end
  price:add("circling", circling)
  if SHAPES[act.movement].turns and not rule.call("move.turns_free", { unit = unit, spent = price.total }) then
    price:add("final_turn", rule.call("move.turn_cost", unit))
  end
  return price
end

local function points_refusal(plan)
  if plan.cost.total <= plan.points then return end
  return {
    en = "that takes {cost} movement points, and {actor} has {points}; move less",
    ja = "移動力が{cost}点必要ですが、{actor}には{points}点しかありません",
    cost = plan.cost.total, points = plan.points,
  }
end

--- Why the fighter cannot go that far. If it pays in movement points, the plan gains `cost` and `points`.
---@param act table
---@param plan Route
---@param allowance Allowance
---@param stepping? boolean The movement is made as a step.
---@param circling integer What `cost.circling` gave.
---@return Reason?
function cost.refusal(act, plan, allowance, stepping, circling)
  local unit, meters = act.actor, plan.meters
  -- Entering close combat is one more meter.
  if plan.enters then meters = meters + 1 end

  if unit.posture ~= "standing" then
    local move = { unit = unit, meters = meters, turns = plan.turns, circles = SHAPES[act.movement].circles }
    return rule.call("posture.movement_refusal", move)
  end
  if stepping then return step_refusal(unit, meters) end
  plan.cost = add_up(act, plan, meters, circling)
  plan.points = cost.points(act, allowance)
  return points_refusal(plan)
end

return cost
