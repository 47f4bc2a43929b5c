-- Parry (受け), with the supplement's fencing weapons (フェンシング武器). The subject is a `defense`.
local common = require("common")
local gear = require("gear")

option.define("repeated_parries", {
  doc = "Whether only fencing weapons parry more than once a turn, or any weapon or hand at a growing -4.",
  doc_ja = "1ターンに何度も受けられるのはフェンシング武器だけか、どの武器もか",
  values = { "fencing", "any" },
  default = "fencing",
})

field("parries", { doc = "The parries that it has tried this turn.", scope = "weapon", reset = "turn" })
field("hand_parries", { doc = "The bare-handed parries that it has tried this turn.", reset = "turn" })

--- The earlier parries of this turn with the same weapon or hand. Two free hands take turns.
local function earlier(defense)
  if defense.with then return defense.with.parries end
  return math.floor(defense.unit.hand_parries / gear.free_hands(defense.unit))
end

local function fencing(defense) return defense.with ~= nil and defense.with.fencing end

local function used_up(defense) return earlier(defense) > 0 and not fencing(defense) and option.get("repeated_parries") == "fencing" end

rule.define("parry.count", "Counts a parry, whether or not it succeeds.", function(defense)
  if defense.with then
    defense.with.parries = defense.with.parries + 1
  else
    defense.unit.hand_parries = defense.unit.hand_parries + 1
  end
end)

-- What is allowed

local NO_MISSILES = { en = "no parry: a missile cannot be parried", ja = "「受け」不可：射撃は受けられません" }

rule.define("parry.weapon_refusal", { doc = "Why the weapon `with` cannot parry.", returns = "reason" }, function(defense)
  local with = defense.with
  local function no(en, ja) return { en = "no parry: " .. en, ja = "「受け」不可：" .. ja, with = with } end
  if not with.reach then return no("the {with} is not a melee weapon", "{with}は白兵武器ではありません") end
  if with.unready then return no("the {with} is unready", "{with}は非準備です") end
  local near, far = gear.reach(with)
  if defense.mode == "shoot" and (defense.distance > far or defense.distance < near) then return NO_MISSILES end
  if near > 0 and rule.call("close.limits", defense) then
    return no("only reach C works in close combat, and the {with} lacks it", "近接戦闘では距離Cの武器しか使えず、{with}は使えません")
  end
  if used_up(defense) then
    return no("the {with} has parried this turn, and is not a fencing weapon", "{with}はこのターンすでに使いました（フェンシング武器ではありません）")
  end
end)

rule.define("parry.hand_refusal", { doc = "Why a bare hand cannot parry.", returns = "reason" }, function(defense)
  if gear.free_hands(defense.unit) == 0 then
    return { en = "no parry: {unit} has no weapon or free hand", ja = "「受け」不可：{unit}には武器も空いた手もありません" }
  end
  if defense.mode == "shoot" then return NO_MISSILES end
  if used_up({ unit = defense.unit }) then
    return { en = "no parry: each free hand has parried this turn", ja = "「受け」不可：空いた手はこのターンすでに使いました" }
  end
end)

local function weapon_refusal(defense, weapon) return rule.call("parry.weapon_refusal", common.with(defense, { with = weapon })) end

rule.define("parry.weapons", { doc = "The weapons that can parry this attack.", returns = "table" }, function(defense)
  return lists.filter(gear.held_weapons(defense.unit), function(weapon) return not weapon_refusal(defense, weapon) end)
end)

rule.define("parry.refusal", { doc = "Why a fighter cannot parry with anything.", returns = "reason" }, function(defense)
  if defense.unit.guard == "moving" then
    return { en = "no parry: {unit} made a Move and Attack", ja = "「受け」不可：移動攻撃の直後です" }
  end
  if #rule.call("parry.weapons", defense) > 0 then return end
  local by_hand, weapon = rule.call("parry.hand_refusal", defense), gear.held_weapons(defense.unit)[1]
  return by_hand and weapon and weapon_refusal(defense, weapon) or by_hand
end)

question("parry_with", {
  doc = "Which of two weapons parries.",
  kind = "item",
  of = "weapon",
  en = "What does {unit} parry with?",
  ja = "{unit}はどの武器で受けますか？",
})

rule.define("parry.choose", "The weapon that parries, or nothing for a bare hand.", function(defense)
  local weapons = rule.call("parry.weapons", defense)
  if #weapons == 0 then return end
  return ask("parry_with", defense.unit, { options = weapons, about = defense, hint = function(weapon)
    return rule.call("defense.skill", common.with(defense, { with = weapon })).total
  end })
end)

-- The target number

local function half(level) return math.floor(level / 2) end

--- Parry from a `level` of skill and the `penalties` to it, { name, amount }, each of which counts for about half.
local function parry_of(name, level, penalties, defense)
  local parry = modifiers(name, 3 + half(level) + (defense.with and defense.with.parry or 0))
  if option.get("shield_hinders_parry") and rule.call("close.limits", defense) then
    table.insert(penalties, { "shield_in_close", rule.call("close.shield_penalty", defense.unit) })
  end
  for _, penalty in ipairs(penalties) do
    parry:add(penalty[1], half(level + penalty[2]) - half(level))
    level = level + penalty[2]
  end
  return parry
end

rule.define("parry.weapon", { doc = "The Parry of the weapon `with`.", returns = "modifiers" }, function(defense)
  local use = { unit = defense.unit, weapon = defense.with }
  local penalties = { { "off_hand", rule.call("weapon.off_hand", use) }, { "too_weak", rule.call("weapon.too_weak", use) } }
  return parry_of("parry", rule.call("weapon.level", use).total, penalties, defense)
    :add("encumbrance", fencing(defense) and -defense.unit.encumbrance or 0)
end)

local MARTIAL = { karate = true, judo = true }

rule.define("parry.hand", { doc = "The best bare-handed Parry that a fighter has against this attack.", returns = "modifiers" }, function(defense)
  local unit, parries = defense.unit, {}
  local thrust = defense.mode == "thrust" or defense.mode == "throw" and defense.weapon.thrusting
  for _, style in ipairs({ "dx", "brawling", "karate", "judo" }) do
    if unit[style] then
      table.insert(parries, parry_of("hand_parry", unit[style], {}, defense)
        :add("encumbrance", MARTIAL[style] and -unit.encumbrance or 0)
        :add("against_weapon", (MARTIAL[style] or thrust or defense.weapon.natural) and 0 or -3))
    end
  end
  return (lists.best(parries, function(parry) return parry.total end))
end)

rule.define("parry.base", { doc = "The Parry on a fighter's sheet.", returns = "modifiers" }, function(defense)
  return rule.call(defense.with and "parry.weapon" or "parry.hand", defense)
end)

rule.define("parry.repeat_penalty", { doc = "-2 for each earlier parry with a fencing weapon, and -4 with another.", returns = "integer" }, function(defense)
  return earlier(defense) * (fencing(defense) and -2 or -4)
end)

rule.define("parry.thrown_penalty", { doc = "-1 against a thrown weapon, and -2 against one of 1 lb or less.", returns = "integer" }, function(defense)
  if defense.mode ~= "throw" then return 0 end
  return defense.weapon.weight and defense.weapon.weight <= 1 and -2 or -1
end)

-- Parrying an unarmed attack

rule.define("parry.wound", "The weapon that parried gets a free skill roll to deal its damage, with no defense.", function(defense)
  local unit, weapon = defense.unit, defense.with
  local karate = rule.call("unarmed.style", { unit = defense.attacker, weapon = defense.weapon }) == "karate"
  local skill = rule.call("skill.dx_based", { unit = unit, skill = rule.call("weapon.skill", { unit = unit, weapon = weapon }) })
  if rule.call("check.roll", { unit = unit, purpose = "wound_limb", skill = skill:add("against_karate", karate and -4 or 0), plain = true }).success then
    queue("hit.land", { attacker = unit, target = defense.attacker, weapon = weapon, mode = gear.modes(weapon)[1], distance = 0, arc = "front" })
  end
end)
