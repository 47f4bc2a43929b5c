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

--- The mean and the greatest damage of a plain hit. Either may be below 0.
---@param attacker Unit
---@param weapon Item
---@param target Unit
---@return number mean
---@return number most
function estimate.damage(attacker, weapon, target)
  local _, most, mean = roll.span(weapon.damage)
  local flat = attacker.attack[weapon.attribute] - target.defense[weapon.attribute]
  return mean + flat, most + flat
end

--- The chances that `attacker` wins and loses a clash over `stat`, by a normal curve. The target is
--- expected to spend the reflex dice that it has left.
---@param attacker Unit
---@param stat string
---@param target Unit
---@return number win
---@return number lose
function estimate.chances(attacker, stat, target)
  local attack = estimate.score(attacker, stat, 0)
  local defense = estimate.score(target, stat, target.focus)
    + math.max(0, target.reflex_cap - target.reflex_spent) / DICE_PER_SUCCESS
  local rolled = (attacker.kind == "minion" and 0 or attack) + (target.kind == "minion" and 0 or defense)
  local spread = math.sqrt(rolled * (1 - 1 / DICE_PER_SUCCESS)) + 0.01
  local function ahead(lead) return 1 / (1 + math.exp(-1.7 * (lead - 1 / 2) / spread)) end
  return ahead(attack - defense), ahead(defense - attack)
end

return estimate
