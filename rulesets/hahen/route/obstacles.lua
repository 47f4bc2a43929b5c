-- What can stand in the way of a course: foes, the boundary, and other fighters' close combat.
local common = require("common")
local line = require("line")
local SHAPES = require("route.words").SHAPES

local obstacles = {}

--- No one passes through a foe, and no one stops on a foe's meter.
local function foe_refusal(act, plan, allowance, foes)
  for _, foe in ipairs(foes) do
    local holds_the_end = foe.position == plan.to
    if holds_the_end or not SHAPES[act.movement].circles then
      local advice = "stop short"
      if allowance.circles and not holds_the_end then advice = "stop short, or go round with detour" end
      return { en = "{blocker} is in the way; " .. advice, ja = "{blocker}が道をふさいでいます。手前で止まってください", blocker = foe }
    end
  end
end

local function there_already(act, plan)
  if act.movement == "side" then return line.beside(act.actor, act.target) end
  if act.movement == "rear" then return plan.meters == 0 and not line.beside(act.actor, act.target) end
  return false
end

--- Why a movement to a foe, or round one, has no point.
local function pointless_refusal(act, plan, foes)
  local shape = SHAPES[act.movement]
  if shape.to_foe and not common.active(act.target) then
    return { en = "{target} is out of the fight; just walk there", ja = "{target}は戦闘不能です。そのまま移動してください" }
  end
  if there_already(act, plan) then
    return { en = "{actor} is there already", ja = "{actor}はすでにその位置にいます" }
  end
  if shape.circles and shape.way and #foes == 0 then
    return { en = "there is no foe to go round; move forward", ja = "迂回する敵がいません。前進してください" }
  end
end

--- Only the Move maneuver may cross the boundary.
local function boundary_refusal(act, plan)
  if act.action ~= "move" and plan.meters > 0 and line.off_field(plan.to, plan.way) then
    return { en = "that would leave the field; to escape, use move", ja = "戦場の外に出てしまいます。逃げるなら「移動」を使ってください" }
  end
end

local function entry_refusal(act, plan)
  if not plan.enters then return end
  if SHAPES[act.movement].step then
    return {
      en = "entering close combat takes the step, which leaves none for {movement}",
      ja = "近接戦闘を挑むとステップを使うため、「{movement}」は行えません",
    }
  end
  return rule.call("close.refusal", { unit = act.actor, target = act.target, leaves = plan.leaves })
end

--- Why a course cannot be taken, however many movement points the fighter has.
---@param act table
---@param plan Route
---@param allowance Allowance
---@param foes Unit[] The foes on the course, the nearest first.
---@return Reason?
function obstacles.refusal(act, plan, allowance, foes)
  return foe_refusal(act, plan, allowance, foes)
    or pointless_refusal(act, plan, foes)
    or boundary_refusal(act, plan)
    or entry_refusal(act, plan)
end

return obstacles
