-- Rough guesses for tactics. They read only the sheet and the fields, never a rule that might roll.
local common = require("common")

local estimate = {}

--- Each die succeeds about one time in three.
local DICE_PER_SUCCESS = 3

--- What stands between a unit and its defeat.
---@param unit Unit
---@return integer
function estimate.life(unit)
  return math.max(1, unit.overdrive and unit.lp or unit.hp)
end

--- The successes to expect from a stat, after `penalty`.
---@param unit Unit
---@param stat string
---@param penalty integer
---@return number
function estimate.score(unit, stat, penalty)
  local pool = unit[common.rolled_stat(unit, stat)]
  pool = math.max(math.min(1, pool), pool - penalty)
  return unit.kind == "minion" and pool or pool / DICE_PER_SUCCESS
end

--- The dice that a defender would add to expect to beat `score`.
---@param unit Unit
---@param stat string
---@param score number
---@return integer
function estimate.dice_short(unit, stat, score)
  return math.max(0, math.ceil((score + 1 / 2 - estimate.score(unit, stat, unit.focus)) * DICE_PER_SUCCESS))
end

--- The mean damage of a hit, and the damage of a strong one.
---@param attacker Unit
---@param weapon Item
---@param target Unit
---@return number mean
---@return number strong
function estimate.damage(attacker, weapon, target)
  local _, most, mean = roll.span(weapon.damage)
  local flat = attacker.attack[weapon.attribute] - target.defense[weapon.attribute]
  return math.max(0, mean + flat), math.max(0, (mean + most) / 2 + flat)
end

--- The chance that `attacker` wins a clash over `stat`.
---@param attacker Unit
---@param stat string
---@param target Unit
---@return number
function estimate.chance(attacker, stat, target)
  local lead = estimate.score(attacker, stat, 0) - estimate.score(target, stat, target.focus)
  if attacker.kind == "minion" and target.kind == "minion" then return lead > 0 and 1 or 0 end
  return math.max(0.05, math.min(0.95, 0.36 + 0.26 * lead))
end

return estimate
