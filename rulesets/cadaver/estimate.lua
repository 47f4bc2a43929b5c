-- Rough guesses for tactics. They read only the sheet and the fields, never a rule that might roll.
local common = require("common")

local estimate = {}

--- Each die succeeds about one time in three.
local DICE_PER_SUCCESS = 3

--- The points that a unit can lose before it is defeated: its HP, or in overdrive its LP.
---@param unit Unit
---@return integer
function estimate.life(unit)
  if unit.overdrive then return math.max(1, unit.lp) end
  return math.max(1, unit.hp)
end

--- The successes to expect from a stat, after `penalty`.
---@param unit Unit
---@param stat string
---@param penalty integer
---@return number
function estimate.score(unit, stat, penalty)
  local pool = unit[common.rolled_stat(unit, stat)]
  local floor = math.min(1, pool)
  pool = math.max(floor, pool - penalty)
  if unit.kind == "minion" then return pool end
  return pool / DICE_PER_SUCCESS
end

--- The dice that a defender would add to expect to beat `score`.
---@param unit Unit
---@param stat string
---@param score number
---@return integer
function estimate.dice_short(unit, stat, score)
  local successes_short = score + 1 / 2 - estimate.score(unit, stat, unit.focus)
  return math.max(0, math.ceil(successes_short * DICE_PER_SUCCESS))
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

--- The chance that one score beats another, by a logistic curve that is close to the normal curve.
--- `lead` is the difference to expect between the scores, and `spread` is its standard deviation.
local function chance_ahead(lead, spread)
  return 1 / (1 + math.exp(-1.7 * (lead - 1 / 2) / spread))
end

--- The chances that `attacker` wins and loses a clash over `stat`.
--- The target is expected to spend the reflex dice that it has left.
---@param attacker Unit
---@param stat string
---@param target Unit
---@return number win
---@return number lose
function estimate.chances(attacker, stat, target)
  local attack = estimate.score(attacker, stat, 0)
  local own_defense = estimate.score(target, stat, target.focus)
  local reflex_dice = math.max(0, target.reflex_cap - target.reflex_spent)
  local defense = own_defense + reflex_dice / DICE_PER_SUCCESS

  -- A minion's score is fixed, so only the successes of other units vary.
  local rolled = 0
  if attacker.kind ~= "minion" then rolled = rolled + attack end
  if target.kind ~= "minion" then rolled = rolled + defense end
  -- The 0.01 keeps the spread above 0 between two minions.
  local spread = math.sqrt(rolled * (1 - 1 / DICE_PER_SUCCESS)) + 0.01
  return chance_ahead(attack - defense, spread), chance_ahead(defense - attack, spread)
end

return estimate
