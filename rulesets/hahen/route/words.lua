-- The words that say how a fighter moves, such as `forward` and `rear`, and which maneuvers they suit.
local common = require("common")
local line = require("line")

local movement_words = {}

---@class Shape What a movement word means.
---@field way? integer The fighter goes a number of meters: ahead (1) or back (-1), as it faces.
---@field to_foe? boolean The fighter goes to a place next to the target, however far that is.
---@field turns? boolean The movement ends with a turn.
---@field circles? boolean The fighter may run round foes.
---@field step? boolean The fighter spends its step on something other than going anywhere.
---@field posture? string The posture that the fighter takes.
---@field from? table<string, boolean> The postures that the fighter may start from.

---@type table<string, Shape>
movement_words.SHAPES = {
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

--- The words, in the order in which they are offered and tried.
---@type string[]
movement_words.NAMES = {}
for name in pairs(movement_words.SHAPES) do
  table.insert(movement_words.NAMES, name)
end

--- Why a movement word does not suit the maneuver, wherever the fighters stand.
---@param act table
---@param allowance Allowance
---@return Reason?
function movement_words.refusal(act, allowance)
  local movement = act.movement
  if movement == "none" then return end
  if movement == "leave" then
    if line.partner(act.actor) then return end
    return { en = "{actor} is not in close combat", ja = "{actor}は近接戦闘中ではありません" }
  end

  local shape = movement_words.SHAPES[movement]
  if not allowance.step and not allowance.share then
    return { en = "{action} allows no movement", ja = "「{action}」では移動できません" }
  end
  if shape.circles and not allowance.circles then
    return {
      en = "only move and move_and_attack can run round a foe",
      ja = "回り込めるのは「移動」と「移動攻撃」だけです",
    }
  end
  local lacks_step = shape.step and not allowance.step
  local puts_off_again = movement == "after" and act.action == "step"
  if lacks_step or puts_off_again then
    return { en = "{action} has no step to spend on that", ja = "「{action}」にはそれに使えるステップがありません" }
  end
  -- A maneuver that can circle asks for a target when its movement needs one.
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
  if shape.posture then
    return common.ask_refusal("posture.refusal", { unit = act.actor, posture = shape.posture })
  end
end

return movement_words
