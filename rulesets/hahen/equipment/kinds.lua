-- What a sheet can say about weapons, shields, armor and traits.
local damage_text = require("damage_text")
local gear = require("gear")
local lasting = require("lasting")

local TYPES = damage_text.TYPES

--- The type that is written after a weapon's damage, as in "2d cut", or nil.
local function written_type(text)
  local damage = text and damage_text.read(text)
  return damage and damage.type
end

--- A key that holds damage. `type_key` names the key that holds the type of that damage.
local function damage_key(key, type_key, doc, required)
  local function check(weapon)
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
  end
  return { doc = doc, kind = "text", required = required, check = check }
end

--- A key that holds a reach.
local function reach_key(key, doc, default)
  local function check(weapon)
    if weapon[key] and not gear.read_reach(weapon[key]) then
      return ('%s %q cannot be read; write "C", "1", "C,1" or "1-2" '
        .. '(for a starred reach, add effects = ["awkward"])'):format(key, weapon[key])
    end
  end
  return { doc = doc, kind = "text", default = default, check = check }
end

--- A key that holds a half-damage range and a maximum range.
local function range_key(key, doc)
  local function check(weapon)
    local range = weapon[key]
    if #range == 0 then return nil end
    if #range ~= 2 or range[1] > range[2] then
      return key .. " needs the half-damage range and then the maximum; write " .. key .. " = [15, 20]"
    end
  end
  return { doc = doc, kind = "number", list = true, min = 0, max = 99999, check = check }
end

local function is_ranged(weapon) return #weapon.range + #weapon.range_st > 0 end

local SKILL = {
  doc = "The fighter's level in the skill that uses this item.",
  min = 1,
  max = 999,
  check = function(item)
    if not item.skill and item.hands > 0 then
      return item.name .. " has no skill; give the fighter's level with it, as in { base = \"...\", skill = 12 }"
    end
  end,
}

local WEIGHT = { doc = "The item's weight in pounds.", kind = "number", min = 0, max = 99999 }

item_kind("weapon", {
  doc = "A weapon, or a part of the body that is used as one.",
  check = lasting.fault,
  keys = {
    natural = { doc = "The weapon is part of the body, and counts as bare-handed (素手).", default = false },
    hands = {
      doc = "How many hands hold the weapon.",
      min = 0,
      max = 2,
      default = function(weapon) return weapon.natural and 0 or 1 end,
      check = function(weapon)
        if weapon.natural and weapon.hands > 0 then return "a natural weapon is not held; remove hands" end
      end,
    },
    skill = SKILL,
    styles = {
      doc = "The skills that a natural weapon may use.",
      values = { "karate", "boxing", "brawling" },
      list = true,
      default = { "brawling" },
    },
    damage = damage_key("damage", "type", "The weapon's damage.", true),
    type = {
      doc = "The type of the weapon's damage. It may be written after the damage instead.",
      values = TYPES,
      default = function(weapon) return written_type(weapon.damage) end,
      required = function(weapon) return not written_type(weapon.damage) end,
    },
    range = range_key("range", "The weapon's half-damage range and maximum range, in meters."),
    range_st = range_key("range_st", "The two ranges in multiples of ST, for a weapon that has no range."),
    reach = reach_key("reach", "The weapon's reach in melee.", function(weapon)
      if not is_ranged(weapon) then return "1" end
    end),
    thrust_damage = damage_key("thrust_damage", "thrust_type", "The damage of a thrust, if the weapon is also swung."),
    thrust_type = {
      doc = "The type of the thrust's damage.",
      values = TYPES,
      default = function(weapon) return written_type(weapon.thrust_damage) or weapon.type end,
    },
    thrust_reach = reach_key("thrust_reach", "The reach of the thrust.", function(weapon)
      return weapon.reach or "1"
    end),
    thrusting = {
      doc = "The weapon's attack is a thrust, which a bare hand parries with no penalty.",
      kind = "boolean",
      default = function(weapon)
        local damage = damage_text.read(weapon.damage)
        if weapon.thrust_damage then return false end
        if damage and damage.basic then return damage.basic == "thrust" end
        return weapon.type == "imp"
      end,
      check = function(weapon)
        if weapon.thrusting and weapon.thrust_damage then
          return "a weapon with thrust_damage is swung first; remove thrusting"
        end
      end,
    },
    divisor = {
      doc = 'What the weapon divides DR by. It may be written in the damage instead, as in "3d(2)".',
      kind = "number",
      min = 0.1,
      max = 999,
      default = 1,
    },
    parry = {
      doc = "What the weapon adds to Parry.",
      min = -99,
      max = 99,
      default = 0,
      check = function(weapon)
        if weapon.parry > 5 then
          return "parry is the weapon's modifier, such as 0 or -1, and Parry follows from skill; lower or remove it"
        end
      end,
    },
    fencing = { doc = "The weapon is a fencing weapon (フェンシング武器).", default = false },
    st = { doc = "The least ST that can use the weapon with no penalty.", min = 1, max = 999 },
    own_st = { doc = "The ST that gives the weapon's damage and range, in place of its user's ST.", min = 1, max = 40 },
    weight = WEIGHT,
    acc = { doc = "Accuracy, which Aim adds.", min = 0, max = 99, default = 0 },
    bulk = { doc = "The weapon's penalty on a Move and Attack.", min = -99, max = 0, default = 0 },
    reload = { doc = "How many Ready maneuvers it takes to reload the weapon.", min = 0, max = 999, default = 0 },
    thrown = {
      doc = "The weapon's ranged attack is a throw.",
      default = false,
      check = function(weapon)
        if weapon.thrown and (not is_ranged(weapon) or weapon.hands == 0) then
          return "a thrown weapon is held, and needs a range; write range = [10, 15], and remove natural or hands = 0"
        end
      end,
    },
    goats_foot = { doc = "The user has the lever that cocks a crossbow too strong for the hands.", default = false },
    off_hand = { doc = "The weapon starts ready in the off hand.", default = false },
  },
})

--- The name of what fills the off hand at the start, before any second weapon is taken.
local function in_off_hand(unit)
  if unit.shield then return "the shield" end
  local first = unit.weapons[1]
  if first and first.hands == 2 then return first.name end
end

sheet("weapons", {
  doc = "The fighter's weapons. The first starts ready and loaded.",
  of = "weapon",
  list = true,
  check = function(unit)
    local taken = in_off_hand(unit)
    for at, weapon in ipairs(unit.weapons) do
      if weapon.hands > 0 and not unit.hands then
        return ("%s has no hands to hold %s; give it natural = true"):format(unit.name, weapon.name)
      elseif weapon.off_hand and (at == 1 or weapon.hands ~= 1) then
        return weapon.name .. " cannot start in the off hand, which takes a second, one-handed weapon; remove off_hand"
      elseif weapon.off_hand and taken then
        return ("%s cannot start in the off hand, which holds %s; remove off_hand"):format(weapon.name, taken)
      end
      if weapon.off_hand then taken = weapon.name end
    end
  end,
})

-- Shields, armor and traits

item_kind("shield", {
  doc = "A shield, buckler or cloak.",
  check = lasting.fault,
  ja = "盾",
  keys = {
    hands = { doc = "A shield takes one hand, the off hand.", min = 1, max = 1, default = 1 },
    skill = SKILL,
    db = { doc = "The shield's defense bonus (防御ボーナス).", min = 0, max = 99, required = true },
    strapped = { doc = "The shield is fixed to the arm, and so is never dropped.", default = true },
    bash = { doc = "The shield is hard enough to strike with.", default = true },
    weight = WEIGHT,
  },
})

sheet("shield", {
  doc = "The fighter's shield, which starts ready unless the first weapon takes both hands.",
  of = "shield",
  check = function(unit)
    if unit.shield and not unit.hands then return unit.name .. " has no hands for a shield; remove it" end
  end,
})

sheet("innate", {
  doc = "The attacks that the fighter can make with no weapon.",
  of = "weapon",
  list = true,
  default = function(unit)
    local attacks = unit.hands and { "punch", "kick", "bite" } or { "bite" }
    if unit.shield then table.insert(attacks, "shield_bash") end
    return attacks
  end,
  check = function(unit)
    local held = lists.find(unit.innate, function(weapon) return weapon.hands > 0 end)
    if held then return held.name .. " is held in the hand; move it to weapons, or give it natural = true" end
  end,
})

item_kind("armor", {
  doc = "A layer of armor.",
  check = lasting.fault,
  keys = { dr = { doc = "The armor's damage resistance.", min = 0, max = 999, required = true }, weight = WEIGHT },
})
sheet("armor", {
  doc = "The armor that the fighter wears. The DR of the layers is added up.",
  of = "armor",
  list = true,
})

item_kind("trait", {
  doc = "An advantage or disadvantage (特徴). One that is not defined is kept, and has no effect.",
  role = "unit",
  open = true,
  check = lasting.fault,
  keys = { fp_cost = { doc = "The FP that each use of the trait's effects costs.", min = 0, max = 999, default = 0 } },
})
sheet("traits", {
  doc = "The fighter's traits.",
  of = "trait",
  list = true,
  check = function(unit)
    -- The second of two items with one name gets a number.
    local names = lists.pluck(unit.traits, "name")
    local twice = lists.find(names, function(name) return lists.contains(names, name .. " 2") end)
    if twice then return twice .. " is listed twice; remove one" end
  end,
})
