-- The weapons, natural attacks and shield of a GCS sheet.
--
-- GCS gives final numbers, and sunaba's rules add their own modifiers in a fight. So each modifier that the rules
-- will add is taken out here, and the fight comes to the sheet's numbers again.
--
-- A `job` is one import: { unit, has_bonuses, reflexes, counted, skip, lack }. `reflexes` is how much of Combat Reflexes
-- the sheet's numbers include, and `counted` how much of a shield's DB, for each defense. `skip` and `lack` take
-- a format in English, one in Japanese, and their values, and tell the user what is left out or missing.
-- This file reads foreign data.
local damage_text = require("damage_text")
local rows = require("gcs.rows")

local weapons = {}

weapons.TYPES = {
  crushing = "cr", cutting = "cut", impaling = "imp", piercing = "pi", burning = "burn", toxic = "tox",
  corrosion = "cor", fatigue = "fat",
}

local function half(level) return math.floor(level / 2) end

--- The type in a name such as "Innate Attack (Burn)", or nil.
local function named_type(name)
  local word = name:lower():match("^innate attack %((%a+)%)")
  return word and (weapons.TYPES[word] or weapons.TYPES[word .. "ing"] or word)
end

--- Parts a text such as "2d+1(2) cut follow-up" into its amount, type and mean, and whatever follows.
local function read_damage(text, usual_type)
  text = text:gsub("×", "x"):lower()
  local damage, rest = damage_text.read_start(text)
  if not damage or damage.basic or damage_text.refusal(damage) then return nil end
  local written, more = rest:match("^ *(%a+[+-]*)[ ,;]*(.*)$")
  if rest == "" then written, more = usual_type, "" end
  local kind = weapons.TYPES[written or ""] or written
  if not lists.contains(damage_text.TYPES, kind) then return nil end
  local mean = (damage.count * (damage.sides + 1) / 2 + damage.adds) * (damage.multiplier or 1)
  return { amount = text:sub(1, #text - #rest), type = kind, mean = mean, more = more }
end

--- Makes "1,2" or "C-3" of a reach such as "1-2*" or "C,1,2,3".
local function read_reach(text, usual)
  local near, far
  for part in text:upper():gsub("C", "0"):gmatch("%d+") do
    near, far = math.min(near or 9, tonumber(part)), math.max(far or 0, math.min(99, tonumber(part)))
  end
  if not near then return usual end
  local first = near == 0 and "C" or tostring(near)
  return near == far and first or first .. (far == near + 1 and "," or "-") .. far
end

--- Gives the key and the two values for a range such as "100/150", "x10/x15" or "20".
local function read_range(text)
  local half_damage, most = text:match("^([^/]*)/(.*)$")
  half_damage, most = rows.number(half_damage), rows.number(most or text)
  if not most or most <= 0 then return nil end
  if text:find("x") or text:find("×") then return "range_st", { half_damage or most, most } end
  if text:find("mi") then most = most * 1760 end
  most = math.min(most, 99998)
  -- Damage is halved from the first value on, so a weapon with one range gets both just past its last meter.
  if not half_damage or half_damage <= 0 then return "range", { most + 0.5, most + 0.5 } end
  return "range", { math.min(half_damage, most), most }
end

--- One way to use a row as a weapon. A `calc` text that equals its input is left out of the file.
local function read_usage(row, written)
  local calc, strength = rows.calc(written), rows.text(written.strength)
  local usage = {
    written = written,
    mode = rows.text(written.usage),
    level = math.floor(rows.number(calc.level) or 0),
    damage_text = rows.text(calc.damage),
    is_thrust = rows.text(rows.table(written.damage).st):find("^thr") ~= nil,
    is_ranged = written.type == "ranged_weapon" or not written.type and rows.text(written.id):find("^W") ~= nil,
    parry = rows.text(calc.parry),
    block = rows.number(calc.block),
    st = rows.number(strength),
    is_heavy = strength:find("‡") ~= nil,
    hands = (strength:find("†") or strength:find("‡")) and 2 or 1,
    title = rows.name(row),
  }
  local is_named = usage.mode == usage.title or usage.title:find("(" .. usage.mode .. ")", 1, true)
  if usage.mode ~= "" and not is_named then usage.title = ("%s (%s)"):format(usage.title, usage.mode) end
  usage.damage = read_damage(usage.damage_text, named_type(rows.name(row)))
  usage.is_thrown = usage.is_ranged and rows.text(written.shots):find("^T") ~= nil
  usage.range_key, usage.range = read_range(rows.text(calc.range or written.range))
  return usage
end

local function usages_of(row)
  local usages = {}
  for _, written in ipairs(rows.all(row.weapons)) do table.insert(usages, read_usage(row, written)) end
  return usages
end

--- Whether the rules can play a usage. If not, the job is told why.
local function is_playable(job, usage)
  if not usage.damage then
    job.skip('the attack %s, whose damage "%s" is not dice and a type',
      "攻撃「%s」（ダメージ「%s」がダイスと型の形ではありません）", usage.title, usage.damage_text)
  elseif usage.level < 1 then
    job.skip("the attack %s, which has no skill level", "攻撃「%s」（技能レベルがありません）", usage.title)
  elseif usage.is_ranged and not usage.range then
    job.skip("the attack %s, which has no range", "攻撃「%s」（射程がありません）", usage.title)
  else
    return true
  end
  return false
end

--- Whether a usage's own skill matches. The skills that it merely defaults to have a penalty.
local function uses_skill(usage, pattern)
  return lists.find(rows.all(usage.written.defaults), function(default)
    local name = rows.text(rows.table(default.name).qualifier or default.name)
    return name:find(pattern) ~= nil and (rows.number(default.modifier) or 0) == 0
  end) ~= nil
end

local function add_effect(weapon, name)
  weapon.effects = weapon.effects or {}
  table.insert(weapon.effects, name)
end

local function give_range(job, weapon, usage)
  local written = usage.written
  weapon[usage.range_key] = usage.range
  weapon.acc = rows.number(written.accuracy)
  local bulk = rows.number(written.bulk)
  weapon.bulk = bulk and -math.abs(bulk)
  weapon.thrown = usage.is_thrown and not weapon.natural or nil
  local shots, turns = rows.text(written.shots):match("^(%d+)[^(]*%((%d+)")
  if shots == "1" then
    weapon.reload = tonumber(turns)
  elseif shots then
    job.skip("that %s holds %s shots; it never needs reloading", "「%s」の装弾数 %s（再装填なしで撃てます）", usage.title, shots)
  end
  if (rows.number(written.rate_of_fire) or 1) > 1 then
    job.skip("the rate of fire of %s; it shoots once a turn", "「%s」の連射（1ターンに1発です）", usage.title)
  end
  if uses_skill(usage, "^Guns") or uses_skill(usage, "^Beam Weapons") then add_effect(weapon, "bullet") end
end

local function give_damage(job, weapon, usage, prefix)
  weapon[prefix .. "damage"], weapon[prefix .. "type"] = usage.damage.amount, usage.damage.type
  local notes = rows.text(usage.written.usage_notes)
  if notes ~= "" then
    weapon.notes = notes
    job.skip('the effect of the note on %s, "%s"', "「%s」の注記の効果（%s）", usage.title, notes)
  end
  if usage.damage.more ~= "" then
    job.skip('"%s" in the damage of %s', "「%s」（%s のダメージの付記）", usage.damage.more, usage.title)
  end
end

local function reach_of(usage, usual) return read_reach(rows.text(usage.written.reach), usual) end

-- Natural attacks

local OWN_ATTACKS = { Punch = "punch", Kick = "kick", Bite = "bite" }
local KICK_PENALTY = 2

local function natural_attack(job, row, usage)
  -- With no styles, the rules add nothing for Brawling or Karate, which the sheet's damage includes.
  local weapon = { skill = usage.level, styles = {} }
  if rows.name(row) == "Natural Attacks" and OWN_ATTACKS[usage.mode] and not usage.is_ranged then
    weapon.base = OWN_ATTACKS[usage.mode]
  else
    weapon.name, weapon.natural = usage.title:gsub("^Natural Attacks %((.*)%)$", "%1"), true
    if usage.mode == "Kick" then add_effect(weapon, "kick") end
  end
  if usage.mode == "Kick" then weapon.skill = weapon.skill + KICK_PENALTY end
  give_damage(job, weapon, usage, "")
  if usage.is_ranged then
    give_range(job, weapon, usage)
  else
    weapon.reach, weapon.thrusting = reach_of(usage, "C"), usage.is_thrust or nil
  end
  return weapon
end

-- Modifiers that a usage's own numbers show, or that only say where a power comes from.
local SHOWN = {
  "accurate", "inaccurate", "increased range", "increased 1/2d", "reduced range", "long%f[%A]", "melee attack", "magical",
}

local function report_modifiers(job, row, usage)
  local has_divisor = usage.damage.amount:find("%(") ~= nil
  local left = lists.filter(rows.modifiers(row), function(text)
    return not (rows.begins(text, SHOWN) or has_divisor and rows.begins(text, { "armor divisor" }))
  end)
  if #left > 0 then
    job.skip("the modifiers of %s: %s", "「%s」の増強と限定（%s）", usage.title, table.concat(left, ", "))
  end
end

--- The attacks of the traits. Also gives the best Parry among them, or nil.
function weapons.natural(job, traits)
  local attacks, parry = {}, nil
  for _, row in ipairs(traits) do
    for _, usage in ipairs(usages_of(row)) do
      -- A beast's claws are also listed as a Punch, and need no hand.
      if usage.mode == "Punch" and rows.name(row) == "Natural Attacks" and not job.unit.hands then
        job.skip("the attack %s, for want of hands", "攻撃「%s」（手がありません）", usage.title)
      elseif is_playable(job, usage) then
        table.insert(attacks, natural_attack(job, row, usage))
        report_modifiers(job, row, usage)
        if rows.number(usage.parry) then parry = math.max(parry or 0, rows.number(usage.parry)) end
      end
    end
  end
  return attacks, parry
end

-- Held weapons

local function give_melee(job, weapon, usage)
  local parry = rows.number(usage.parry)
  weapon.reach, weapon.thrusting = reach_of(usage, "1"), usage.is_thrust or nil
  if rows.text(usage.written.reach):find("%*") and weapon.reach:find("[,-]") then add_effect(weapon, "awkward") end
  if uses_skill(usage, "Flail$") then add_effect(weapon, "flail") end
  if not parry then return add_effect(weapon, "no_parry") end
  local level, burden = usage.level, 0
  if usage.parry:find("F") then
    weapon.fencing, burden = true, job.unit.encumbrance
    level, weapon.skill = level + burden, weapon.skill + burden
  end
  if usage.parry:find("U") then add_effect(weapon, "unbalanced") end
  local modifier = parry - job.reflexes - job.counted.parry - (3 + half(level) - burden)
  if modifier ~= 0 then weapon.parry = modifier end
end

--- The usage that makes the weapon: a shot before a blow, and a blow before a throw. Skill, and then a swing, decide ties.
local function main_usage(job, usages)
  local best = lists.best(usages, function(usage)
    local rank = usage.is_thrown and 0 or usage.is_ranged and 2 or 1
    local leaves_shield = job.unit.shield and usage.hands == 1 and 1 or 0
    return 10000 * rank + 2000 * leaves_shield + 2 * usage.level + (usage.is_thrust and 0 or 1)
  end)
  return best
end

--- Adds a usage to the weapon that `main` made, if the rules have room for it. A weapon has only one skill.
local function join_usage(job, weapon, main, usage)
  if main.is_ranged or usage.level ~= main.level or usage.hands ~= main.hands then return false end
  if usage.is_thrown and not weapon.thrown and usage.damage_text == main.damage_text then
    give_range(job, weapon, usage)
  elseif usage.is_thrust and not (usage.is_ranged or main.is_thrust or weapon.thrust_damage) then
    give_damage(job, weapon, usage, "thrust_")
    weapon.thrust_reach = reach_of(usage, "1")
  else
    return false
  end
  return true
end

--- Gives a weapon, and how well it suits the start of a fight.
local function held_weapon(job, row, usages)
  local main = main_usage(job, usages)
  local weapon = { name = rows.name(row), skill = main.level, weight = rows.pounds(row.base_weight or row.weight) }
  if main.hands == 2 then weapon.hands = 2 end
  if main.st and main.st >= 1 then
    weapon.st = main.st
    weapon.skill = weapon.skill + math.max(0, main.st - job.unit.st)
    if main.is_heavy then add_effect(weapon, "heavy") end
  end
  give_damage(job, weapon, main, "")
  if main.is_ranged then give_range(job, weapon, main) else give_melee(job, weapon, main) end
  for _, usage in ipairs(usages) do
    if usage ~= main and not join_usage(job, weapon, main, usage) then
      job.skip("the usage %s, at skill %d and %s", "別の使い方「%s」（技能%d、%s）", usage.title, usage.level, usage.damage_text)
    end
  end
  local worth = math.max(1, main.damage.mean) * math.min(main.level, 16) ^ 2 / (1 + (weapon.reload or 0))
  if main.is_thrown or job.unit.shield and main.hands == 2 then worth = worth / 1000 end
  return weapon, worth
end

--- The usage that makes a row a shield, or nil. Something that also parries is a weapon, unless its name says otherwise.
local function blocking_usage(row)
  return lists.find(usages_of(row), function(usage)
    return usage.block ~= nil and (not rows.number(usage.parry) or rows.name(row):find("Shield") ~= nil)
  end)
end

--- The weapons among the equipment. The best comes first, since that one starts ready.
function weapons.held(job, equipment)
  local held, best_worth = {}, 0
  for _, row in ipairs(equipment) do
    local usages = blocking_usage(row) and {} or lists.filter(usages_of(row), function(usage)
      return is_playable(job, usage)
    end)
    if #usages > 0 then
      local weapon, worth = held_weapon(job, row, usages)
      table.insert(held, worth > best_worth and 1 or #held + 1, weapon)
      best_worth = math.max(best_worth, worth)
    end
  end
  return held
end

-- The shield

--- What a row adds to a defense in every number of the sheet.
local function counted_bonus(row, defense)
  return rows.bonus(row, function(feature)
    return feature.type == "attribute_bonus" and feature.attribute == defense
  end)
end

--- A shield's DB is a bonus to Dodge, or a modifier that the sheet only mentions, or a remark in its name or notes.
local function shield_db(row)
  local db = counted_bonus(row, "dodge")
  if db > 0 then return db end
  for _, feature in ipairs(rows.all(row.features)) do
    local situation = rows.text(feature.situation):lower()
    local is_db = situation:find("dodge") or situation:find("defen") or situation:find("%f[%a]db%f[%A]")
    if feature.type == "conditional_modifier" and is_db then db = math.max(db, rows.number(feature.amount) or 0) end
  end
  if db > 0 then return db end
  return tonumber((rows.name(row) .. " " .. rows.text(row.local_notes or row.notes)):match("DB[ :+]*(%d+)") or "")
end

--- Gives the unit the first shield among the equipment, fills `job.counted`, and returns the shield's bash or nil.
function weapons.shield(job, equipment)
  local shields = lists.filter(equipment, blocking_usage)
  for at, row in ipairs(shields) do
    for defense, sum in pairs(job.has_bonuses and job.counted or {}) do
      job.counted[defense] = sum + counted_bonus(row, defense)
    end
    if at > 1 then job.skip("a second shield, %s", "2つ目の盾「%s」", rows.name(row)) end
  end
  local row = shields[1]
  if not row then return nil end
  local usage, db = blocking_usage(row), shield_db(row)
  if not db then job.lack("the DB of %s, so it counts as 0", "「%s」の防御ボーナス（0 とします）", rows.name(row)) end
  local skill = math.max(1, usage.level)
  job.unit.shield = { name = rows.name(row), skill = skill, db = db or 0 }
  if rows.name(row):find("Buckler") or rows.name(row):find("Cloak") then job.unit.shield.strapped = false end
  local bonus = usage.block - job.reflexes - job.counted.block - (3 + half(skill))
  if bonus ~= 0 then job.unit.block_bonus = bonus end
  if usage.damage then return { base = "shield_bash", damage = usage.damage.amount, type = usage.damage.type } end
end

return weapons
