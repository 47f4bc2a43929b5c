-- What tactics know about a fighter's situation. They only estimate: the rules have the last word.
local common = require("common")
local gear = require("gear")
local line = require("line")

local sense = {}

-- How many of the 216 rolls of 3d6 succeed, at each target from 3 to 16.
local SUCCESSES = { 4, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212 }

--- Declares the rule that answers a question from q = { unit, options, default, about }.
---@param id string
---@param about string|{ doc: string, doc_ja: string? }
---@param answer fun(q: Asked): Plain
function sense.tactic(id, about, answer)
  rule.define("tactics." .. id, about, answer)
end

--- The first of these answers that is on offer.
---@param q Asked
---@param ... Plain
---@return Plain
function sense.first_of(q, ...)
  return lists.find({ ... }, q.allows)
end

--- The chance that a success roll against `level` succeeds.
---@param level integer
---@return number
function sense.chance(level)
  if level < 3 then return 0 end
  return SUCCESSES[math.min(level, 16) - 2] / 216
end

rule.define("estimate.bonuses", {
  doc = "What effects add to an attack: { skill, mean, most }, the last two to its damage. Each effect adjusts this rule.",
  doc_ja = "効果の見積もり：効果が攻撃に加える技能レベルと、ダメージの平均と最大を返す（個々の効果がこのルールを調整する）。",
  returns = "table",
}, function(_attack)
  return { skill = 0, mean = 0, most = 0 }
end)

--- Roughly the injury to expect from one attack, before any defense.
---@param unit Unit
---@param weapon Item
---@param mode string
---@param target Unit
---@return number
function sense.worth(unit, weapon, mode, target)
  local hit = {
    attacker = unit, target = target, weapon = weapon, mode = mode, type = gear.stat(weapon, mode, "type"),
    arc = "front",
  }
  local dice = rule.call("damage.dice", hit)
  local dr = rule.call("damage.dr", hit)
  local multiplier = dice.multiplier or 1
  local count = dice.count * multiplier
  local adds = dice.adds * multiplier - dr
  if weapon.natural then adds = adds + count * rule.call("unarmed.bonus", hit) end
  local bonuses = rule.call("estimate.bonuses", hit)

  -- When armor stops the average roll, a high roll may still get through. No attack counts as quite worthless.
  local average = count * (dice.sides + 1) / 2 + adds + bonuses.mean
  local highest = count * dice.sides + adds + bonuses.most
  local through = math.max(average, highest / 3, 0.01)

  local chance = sense.chance(rule.call("weapon.skill", { unit = unit, weapon = weapon }).total + bonuses.skill)
  return chance * through * rule.call("damage.wounding", hit)
end

--- Whether a weapon is no use until it is reloaded.
---@param weapon Item
---@return boolean
function sense.empty(weapon)
  return not weapon.reach and gear.empty(weapon)
end

--- What a weapon is worth in its best mode. A weapon that can never be loaded again is worth nothing.
---@param unit Unit
---@param weapon Item
---@param foe Unit
---@return number
function sense.value(unit, weapon, foe)
  if sense.empty(weapon) and rule.call("reload.refusal", { unit = unit, weapon = weapon }) then return 0 end
  local _, worth = lists.best(gear.modes(weapon), function(mode) return sense.worth(unit, weapon, mode, foe) end)
  return worth
end

--- The weapon that a fighter means to use. That is the weapon in hand if it is of any use, and otherwise
--- the best attack that needs no hands.
---@param unit Unit
---@param foe Unit
---@return Item?
function sense.weapon(unit, foe)
  local held = gear.held_weapons(unit)[1]
  if held then
    local skilled_in_melee = held.reach and held.skill >= 10
    if skilled_in_melee or sense.value(unit, held, foe) > 0 then return held end
  end
  local best = lists.best(gear.arsenal(unit), function(weapon)
    if weapon.hands > 0 or sense.empty(weapon) then return -math.huge end
    if rule.call("weapon.refusal", { unit = unit, weapon = weapon }) then return -math.huge end
    return sense.value(unit, weapon, foe)
  end)
  return best
end

--- The farthest that a fighter could strike from in melee. With only reach C it closes in from 1 m.
---@param weapon Item?
---@return integer
function sense.reach(weapon)
  if not weapon or not weapon.reach then return 1 end
  local _, far = gear.reach(weapon)
  return math.max(1, far)
end

-- Foes are compared by a score, which starts from their distance.
local EACH_METER_BEYOND_A_STEP = -10
local IN_CLOSE_COMBAT_WITH_ME = 100
local IN_CLOSE_COMBAT_WITH_ANOTHER = -3
local SET_UP = 4
local EXPOSED = 2

local function is_exposed(foe, unit)
  return line.arc(foe, unit) ~= "front" or foe.stun ~= "none" or foe.guard == "open"
end

--- The foe to go for: the nearest, unless another is set up, exposed, or clear of a close combat.
---@param unit Unit
---@param foes? Unit[]
---@return Unit?
function sense.foe(unit, foes)
  foes = foes or common.foes(unit)
  if #foes < 2 then return foes[1] end
  local weapon = unit.main_hand
  local is_shooter = weapon and not weapon.reach
  local reach = sense.reach(weapon)
  local best = lists.best(foes, function(foe)
    local distance = line.distance(unit, foe)
    local score
    if is_shooter then
      score = -distance / 10
    else
      score = EACH_METER_BEYOND_A_STEP * math.max(0, distance - reach - 1) - distance
    end
    local partner = line.partner(foe)
    if partner == unit then
      score = score + IN_CLOSE_COMBAT_WITH_ME
    elseif partner then
      score = score + IN_CLOSE_COMBAT_WITH_ANOTHER
    end
    if foe == unit.aim_at or foe == unit.feinted or foe == unit.evaluating then score = score + SET_UP end
    if is_exposed(foe, unit) then score = score + EXPOSED end
    return score
  end)
  return best
end

--- The highest posture that a fighter could change to, if that is higher than its own.
---@param unit Unit
---@return string?
function sense.way_up(unit)
  for _, posture in ipairs({ "standing", "crouching", "kneeling" }) do
    if posture == unit.posture then return nil end
    -- A crouch fights no better than kneeling does.
    local gains = posture ~= "crouching" or unit.posture ~= "kneeling"
    if gains and not rule.call("posture.refusal", { unit = unit, posture = posture }) then return posture end
  end
end

--- The weapon on the ground that an empty-handed fighter would want back, wherever it lies.
---@param unit Unit
---@return Item?
function sense.lost_weapon(unit)
  if gear.held_weapons(unit)[1] then return nil end
  local lost = lists.filter(unit.weapons, function(weapon)
    return weapon.dropped and not gear.barred_by_shield(weapon)
  end)
  local nearest = lists.best(lost, function(weapon) return -math.abs(weapon.lies_at - unit.position) end)
  return nearest
end

--- The dropped weapon to walk back to, if it is more than 1 m away and no foe is in the way.
---@param unit Unit
---@return Item?
function sense.weapon_to_fetch(unit)
  local weapon = sense.lost_weapon(unit)
  if not weapon then return nil end
  local gap = weapon.lies_at - unit.position
  local meters_to_go = math.abs(gap) - 1
  if meters_to_go <= 0 then return nil end
  local way = gap > 0 and 1 or -1
  if #line.in_the_way(unit, way, meters_to_go) == 0 then return weapon end
end

return sense
