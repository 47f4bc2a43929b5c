-- What can stand in the way of a course: foes, the boundary, and other fighters' close combat.
local common = require("common")
local line = require("line")
local SHAPES = require("route.words").SHAPES

local obstacles = {}

--- A movement that runs round foes needs a free meter to stop on.
local function taken_refusal(plan, foes)
  local last_foe = foes[#foes]
  if last_foe.position ~= plan.to then return end
  return {
    en = "the place to stop, at {at} m, is taken by {blocker}; end the move somewhere else",
    ja = "止まる場所（{at}m地点）には{blocker}がいます。別の場所で止まってください",
    at = plan.to, blocker = last_foe,
  }
end

--- Any other movement is stopped by the first foe. The reason offers only what the fighter could do instead.
local function blocked_refusal(trip, plan, allowance, blocker)
  local unit = trip.actor
  local reason = { en = "{blocker} is in the way", ja = "{blocker}が道をふさいでいます", blocker = blocker }
  local can_stop_short = math.abs(blocker.position - unit.position) > 1
  local goes_past = allowance.circles and blocker.position ~= plan.to
  local can_go_round = goes_past and not plan.turns_first and unit.posture == "standing"
  if can_stop_short and can_go_round then
    reason.en = reason.en .. "; stop short, or go round with detour"
    reason.ja = reason.ja .. "。手前で止まるか、「迂回」を選んでください"
  elseif can_go_round then
    reason.en = reason.en .. "; go round with detour"
    reason.ja = reason.ja .. "。「迂回」を選んでください"
  elseif can_stop_short then
    reason.en = reason.en .. "; stop short"
    reason.ja = reason.ja .. "。手前で止まってください"
  else
    reason.en = reason.en .. ", and no one passes through a foe"
    reason.ja = reason.ja .. "。敵を通過する移動はできません"
  end
  return reason
end

local function foe_refusal(trip, plan, allowance, foes)
  if #foes == 0 then return end
  if SHAPES[trip.movement].circles then return taken_refusal(plan, foes) end
  return blocked_refusal(trip, plan, allowance, foes[1])
end

local function there_already(trip, plan)
  if trip.movement == "side" then return line.beside(trip.actor, trip.target) end
  if trip.movement == "rear" then return plan.meters == 0 and not line.beside(trip.actor, trip.target) end
  return false
end

--- Why a movement to a foe, or round one, has no point.
local function pointless_refusal(trip, plan, foes)
  local shape = SHAPES[trip.movement]
  if shape.to_foe and not common.active(trip.target) then
    return {
      en = "{target} is out of the fight; just walk there",
      ja = "{target}は戦闘不能です。そのまま移動してください",
    }
  end
  if there_already(trip, plan) then
    return { en = "{actor} is there already", ja = "{actor}はすでにその位置にいます" }
  end
  if shape.circles and shape.way and #foes == 0 then
    return {
      en = "there is no foe to go round within that distance; move forward",
      ja = "その距離には迂回する敵がいません。「前進」を選んでください",
    }
  end
end

--- Only the Move maneuver may cross the boundary.
local function boundary_refusal(trip, plan)
  if not trip.may_escape and plan.meters > 0 and line.off_field(plan.to, plan.way) then
    return {
      en = "that would leave the field; to escape, use move",
      ja = "戦場の外に出てしまいます。逃げるなら「移動」を使ってください",
    }
  end
end

local function entry_refusal(trip, plan)
  if not plan.enters then return end
  if SHAPES[trip.movement].step then
    return {
      en = "entering close combat takes the step, which leaves none for {movement}",
      ja = "近接戦闘を挑むとステップを使うため、「{movement}」は行えません",
    }
  end
  return rule.call("close.refusal", { unit = trip.actor, target = trip.target, leaves = plan.leaves })
end

--- Why a course cannot be taken, however many movement points the fighter has.
---@param trip Trip
---@param plan Route
---@param allowance Allowance
---@param foes Unit[] The foes on the course, the nearest first.
---@return Reason?
function obstacles.refusal(trip, plan, allowance, foes)
  return foe_refusal(trip, plan, allowance, foes)
    or pointless_refusal(trip, plan, foes)
    or boundary_refusal(trip, plan)
    or entry_refusal(trip, plan)
end

return obstacles
