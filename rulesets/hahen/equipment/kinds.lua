-- What a sheet can say about weapons, shields, armor and traits.
local damage_text = require("damage_text")
local gear = require("gear")

local TYPES = damage_text.TYPES

--- The type that is written after a weapon's damage, as in "2d cut", or nil.
local function written_type(text)
  local damage = text and damage_text.read(text)
  return damage and damage.type
end

local function damage_key(key, type_key, doc, required)
  return { doc = doc, kind = "text", required = required, check = function(weapon)
    local text = weapon[key]
    if not text then return nil end
    local damage = damage_text.read(text)
    if not damage then
      return ('%s %q cannot be read; write dice such as "2d+1", or "sw+1" or "thr-1", then any multiplier '
        .. 'and armor divisor (0.1 to 999), as in "6dx2(3)"'):format(key, text)
    end
    if damage.divisor and weapon.divisor ~= 1 and weapon.divisor ~= damage.divisor then
      return ("%s %q has an armor divisor, and divisor is %s; remove one of the two"):format(key, text, weapon.divisor)
    end
    if damage.type and damage.type ~= weapon[type_key] then
      return ("%s %q has a type, and %s is %q; make them the same"):format(key, text, type_key, weapon[type_key])
    end
  end }
end

local function reach_key(key, doc, default)
  return { doc = doc, kind = "text", default = default, check = function(weapon)
    if weapon[key] and not gear.read_reach(weapon[key]) then
      return ('%s %q cannot be read; write "C", "1", "C,1" or "1-2" (for a starred reach, add effects = ["awkward"])'):format(key, weapon[key])
    end
  end }
end

local function range_key(key, doc)
  return { doc = doc, kind = "number", list = true, min = 0, max = 99999, check = function(weapon)
    local range = weapon[key]
    if #range > 0 and (#range ~= 2 or range[1] > range[2]) then
      return key .. " needs the half-damage range and then the maximum; write " .. key .. " = [15, 20]"
    end
  end }
end

local function is_ranged(weapon) return #weapon.range + #weapon.range_st > 0 end

local SKILL = { doc = "The fighter's level in the skill that uses it.", min = 1, max = 999, check = function(item)
  if not item.skill and item.hands > 0 then
    return ("%s has no skill; give the fighter's level with it, as in { base = \"...\", skill = 12 }"):format(item.name)
  end
end }

local WEIGHT = { doc = "Its weight in pounds.", kind = "number", min = 0, max = 99999 }

item_kind("weapon", {
  doc = "A weapon, or a part of the body that is used as one.",
  keys = {
    natural = { doc = "It is part of the body, and counts as bare-handed (素手).", default = false },
    hands = {
      doc = "The hands that hold it.",
      min = 0,
      max = 2,
      default = function(weapon) return weapon.natural and 0 or 1 end,
      check = function(weapon) return weapon.natural and weapon.hands > 0 and "a natural weapon is not held; remove hands" or nil end,
    },
    skill = SKILL,
    styles = { doc = "The skills that a natural weapon may use.", values = { "karate", "boxing", "brawling" }, list = true, default = { "brawling" } },
    damage = damage_key("damage", "type", "Its damage.", true),
    type = {
      doc = "The type of its damage. It is needed unless it is written after the damage.",
      values = TYPES,
      default = function(weapon) return written_type(weapon.damage) end,
      required = function(weapon) return not written_type(weapon.damage) end,
    },
    range = range_key("range", "Its half-damage and maximum range, in meters."),
    range_st = range_key("range_st", "The same in multiples of ST, if range is left out."),
    reach = reach_key("reach", "Its reach in melee.", function(weapon) return not is_ranged(weapon) and "1" or nil end),
    thrust_damage = damage_key("thrust_damage", "thrust_type", "The damage of a thrust, for a weapon that is also swung."),
    thrust_type = {
      doc = "The type of that thrust.",
      values = TYPES,
      default = function(weapon) return written_type(weapon.thrust_damage) or weapon.type end,
    },
    thrust_reach = reach_key("thrust_reach", "The reach of that thrust.", function(weapon) return weapon.reach or "1" end),
    thrusting = {
      doc = "Its attack is a thrust, which a bare hand parries with no penalty.",
      kind = "boolean",
      default = function(weapon)
        local basic = (damage_text.read(weapon.damage) or {}).basic
        return not weapon.thrust_damage and (basic == "thrust" or not basic and weapon.type == "imp")
      end,
      check = function(weapon)
        return weapon.thrusting and weapon.thrust_damage and "a weapon with thrust_damage is swung first; remove thrusting" or nil
      end,
    },
    divisor = { doc = 'What it divides DR by. It may be written in the damage instead, as in "3d(2)".', kind = "number", min = 0.1, max = 999, default = 1 },
    parry = { doc = "What it adds to Parry.", min = -99, max = 99, default = 0, check = function(weapon)
      return weapon.parry > 5 and "parry is the weapon's modifier, such as 0 or -1, and Parry follows from skill; lower or remove it" or nil
    end },
    fencing = { doc = "It is a fencing weapon (フェンシング武器).", default = false },
    st = { doc = "The least ST that uses it well.", min = 1, max = 999 },
    own_st = { doc = "The ST that gives its damage and range, if not its user's.", min = 1, max = 40 },
    weight = WEIGHT,
    acc = { doc = "Accuracy, which Aim adds.", min = 0, max = 99, default = 0 },
    bulk = { doc = "Its penalty on a Move and Attack.", min = -99, max = 0, default = 0 },
    reload = { doc = "The Ready maneuvers that reload it.", min = 0, max = 999, default = 0 },
    thrown = {
      doc = "Its ranged attack throws it.",
      default = false,
      check = function(weapon)
        if weapon.thrown and (not is_ranged(weapon) or weapon.hands == 0) then
          return "a thrown weapon is held, and needs a range; write range = [10, 15], and remove natural or hands = 0"
        end
      end,
    },
    goats_foot = { doc = "Its user has the lever that cocks a crossbow too strong for the hands.", default = false },
    off_hand = { doc = "It starts ready in the off hand.", default = false },
  },
})

sheet("weapons", {
  doc = "Its weapons. The first starts ready, and loaded.",
  of = "weapon",
  list = true,
  check = function(unit)
    local taken = unit.shield and "the shield" or unit.weapons[1] and unit.weapons[1].hands == 2 and unit.weapons[1].name
    for at, weapon in ipairs(unit.weapons) do
      if weapon.hands > 0 and not unit.hands then
        return ("%s has no hands to hold %s; give it natural = true"):format(unit.name, weapon.name)
      elseif weapon.off_hand and (at == 1 or weapon.hands ~= 1) then
        return ("%s cannot start in the off hand, which takes a second, one-handed weapon; remove off_hand"):format(weapon.name)
      elseif weapon.off_hand and taken then
        return ("%s cannot start in the off hand, which holds %s; remove off_hand"):format(weapon.name, taken)
      end
      taken = taken or weapon.off_hand and weapon.name
    end
  end,
})

-- Shields, armor and traits

item_kind("shield", {
  doc = "A shield, buckler or cloak.",
  ja = "盾",
  keys = {
    hands = { doc = "It takes the off hand.", min = 1, max = 1, default = 1 },
    skill = SKILL,
    db = { doc = "Its defense bonus (防御ボーナス).", min = 0, max = 99, required = true },
    strapped = { doc = "It is fixed to the arm, and so is never dropped.", default = true },
    bash = { doc = "It is hard enough to strike with.", default = true },
    weight = WEIGHT,
  },
})

sheet("shield", {
  doc = "Its shield, which starts ready unless the first weapon takes both hands.",
  of = "shield",
  check = function(unit) return unit.shield and not unit.hands and unit.name .. " has no hands for a shield; remove it" or nil end,
})

sheet("innate", {
  doc = "The attacks that it needs no weapon for.",
  of = "weapon",
  list = true,
  default = function(unit)
    local attacks = unit.hands and { "punch", "kick", "bite" } or { "bite" }
    if unit.shield then table.insert(attacks, "shield_bash") end
    return attacks
  end,
  check = function(unit)
    local held = lists.find(unit.innate, function(weapon) return weapon.hands > 0 end)
    return held and held.name .. " is held in the hand; move it to weapons, or give it natural = true" or nil
  end,
})

item_kind("armor", {
  doc = "A layer of armor.",
  keys = { dr = { doc = "Its damage resistance.", min = 0, max = 999, required = true }, weight = WEIGHT },
})
sheet("armor", { doc = "The armor that it wears. Layers add.", of = "armor", list = true })

item_kind("trait", { doc = "An advantage or disadvantage (特徴).", role = "unit" })
sheet("traits", {
  doc = "Its traits.",
  of = "trait",
  list = true,
  check = function(unit)
    -- The second of two items with one name gets a number.
    local names = lists.pluck(unit.traits, "name")
    local twice = lists.find(names, function(name) return lists.contains(names, name .. " 2") end)
    return twice and twice .. " is listed twice; remove one" or nil
  end,
})
