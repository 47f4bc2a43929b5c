-- What tactics know about a fighter's situation. They only estimate: the rules have the last word.
local common = require("common")
local gear = require("gear")
local line = require("line")

local sense = {}

-- Of the 216 rolls of 3d6, those that succeed at a target from 3 to 16.
local SUCCESSES = { 4, 4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212 }

--- Declares the rule that answers a question from q = { unit, options, default, about }.
---@param id string
---@param doc string
---@param answer fun(q: Asked): Plain
function sense.tactic(id, doc, answer)
  rule.define("tactics." .. id, doc, answer)
end

--- The first of these answers that is on offer.
---@param q Asked
---@param ... Plain
---@return Plain
function sense.first_of(q, ...)
  return lists.find({ ... }, q.allows)
end

---@param level integer
---@return number
function sense.chance(level)
  return level < 3 and 0 or SUCCESSES[math.min(level, 16) - 2] / 216
end

--- Roughly the injury to expect from one attack, before any defense.
---@param unit Unit
---@param weapon Item
---@param mode string
---@param target Unit
---@return number
function sense.worth(unit, weapon, mode, target)
  local hit = { attacker = unit, target = target, weapon = weapon, mode = mode, type = gear.stat(weapon, mode, "type"), arc = "front" }
  local dice, dr = rule.call("damage.dice", hit), rule.call("damage.dr", hit)
  local multiplier = dice.multiplier or 1
  local count = dice.count * multiplier
  local adds = dice.adds * multiplier - dr + (weapon.natural and count * rule.call("unarmed.bonus", hit) or 0)
  local through = math.max(count * (dice.sides + 1) / 2 + adds, (count * dice.sides + adds) / 3, 0.01)
  return sense.chance(rule.call("weapon.skill", { unit = unit, weapon = weapon }).total) * through * rule.call("damage.wounding", hit)
end

--- Whether a weapon is no use until it is reloaded.
---@param weapon Item
---@return boolean
function sense.empty(weapon)
  return not weapon.reach and gear.empty(weapon)
end

--- What a weapon is worth in its best mode. One that can never be loaded again is worth nothing.
---@param unit Unit
---@param weapon Item
---@param foe Unit
---@return number
function sense.value(unit, weapon, foe)
  if sense.empty(weapon) and rule.call("reload.refusal", { unit = unit, weapon = weapon }) then return 0 end
  return (select(2, lists.best(gear.modes(weapon), function(mode) return sense.worth(unit, weapon, mode, foe) end)))
end

--- The weapon that a fighter means to use: the one in hand, or if that is no use the best that needs no hands.
---@param unit Unit
---@param foe Unit
---@return Item?
function sense.weapon(unit, foe)
  local held = gear.held_weapons(unit)[1]
  if held and (held.reach and held.skill >= 10 or sense.value(unit, held, foe) > 0) then return held end
  return (lists.best(gear.arsenal(unit), function(weapon)
    if weapon.hands > 0 or sense.empty(weapon) or rule.call("weapon.refusal", { unit = unit, weapon = weapon }) then return -math.huge end
    return sense.value(unit, weapon, foe)
  end))
end

--- The farthest that a fighter could strike from in melee. With only reach C it closes in from 1 m.
---@param weapon Item?
---@return integer
function sense.reach(weapon)
  if not weapon or not weapon.reach then return 1 end
  return math.max(1, (select(2, gear.reach(weapon))))
end

--- The foe to go for: the nearest, unless another is set up, exposed, or clear of a close combat.
---@param unit Unit
---@param foes? Unit[]
---@return Unit?
function sense.foe(unit, foes)
  foes = foes or common.foes(unit)
  if #foes < 2 then return foes[1] end
  local weapon = unit.main_hand
  local shooter, reach = weapon and not weapon.reach, sense.reach(weapon)
  return (lists.best(foes, function(foe)
    local distance, partner = line.distance(unit, foe), line.partner(foe)
    local score = shooter and -distance / 10 or -10 * math.max(0, distance - reach - 1) - distance
    if partner then score = score + (partner == unit and 100 or -3) end
    if foe == unit.aim_at or foe == unit.feinted or foe == unit.evaluating then score = score + 4 end
    if line.arc(foe, unit) ~= "front" or foe.stun ~= "none" or foe.guard == "open" then score = score + 2 end
    return score
  end))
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
  local lost = lists.filter(unit.weapons, function(weapon) return weapon.dropped and not gear.barred_by_shield(weapon) end)
  return (lists.best(lost, function(weapon) return -math.abs(weapon.lies_at - unit.position) end))
end

--- The dropped weapon to walk back to: one that no foe stands before or on.
---@param unit Unit
---@return Item?
function sense.weapon_to_fetch(unit)
  local weapon = sense.lost_weapon(unit)
  local gap = weapon and weapon.lies_at - unit.position
  if gap and math.abs(gap) > 1 and #line.in_the_way(unit, gap > 0 and 1 or -1, math.abs(gap) - 1) == 0 then return weapon end
end

return sense
