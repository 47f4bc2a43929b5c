-- A sheet of GURPS Character Sheet (GCS) as a unit. It reads the numbers that GCS has worked out, and does not
-- build the character again. weapons.lua explains the `job`.
-- This file reads foreign data.
local dr = require("gcs.dr")
local rows = require("gcs.rows")
local weapons = require("gcs.weapons")

local character = {}

-- Attributes

-- Each is the id in GCS, the key here, and the least and the most that the key takes.
local ATTRIBUTES = {
  { "st", "st", 1, 999 }, { "dx", "dx", 1, 999 }, { "iq", "iq", 1, 999 }, { "ht", "ht", 1, 999 },
  { "hp", "hp", 1, 999 }, { "fp", "fp", 1, 999 }, { "will", "will", 1, 999 }, { "per", "per", 1, 999 },
  { "basic_speed", "speed", 0, 999 }, { "basic_move", "move", 1, 99 },
}

local function give_attributes(job, data)
  local calcs = {}
  for _, row in ipairs(rows.all(data.attributes)) do calcs[rows.text(row.attr_id)] = rows.calc(row) end
  for _, attribute in ipairs(ATTRIBUTES) do
    local id, key, least, most = unpack(attribute)
    local calc, title = calcs[id] or {}, id:upper():gsub("_", " ")
    local value, current = rows.number(calc.value), rows.number(calc.current)
    if value then
      local kept = math.max(least, math.min(most, key == "speed" and value or math.floor(value)))
      job.unit[key] = kept
      if kept ~= value then job.skip("%s %g, which counts as %g", "%s %g（%g として扱います）", title, value, kept) end
      if current and current < value then
        job.skip("that %s is now %g; the unit starts with all %g", "%s の現在値 %g（最大の %g で始まります）", title, current, kept)
        job.is_worn_out = job.is_worn_out or 3 * current <= value
      end
    end
  end
end

local LOAD_LIMITS = { 1, 2, 3, 6 }

--- The level of encumbrance, which the file does not hold.
local function encumbrance(job, data)
  local lift = rows.pounds(rows.calc(data).basic_lift) or job.unit.st * job.unit.st / 5
  local weight = 0
  for _, row in ipairs(rows.table(data.equipment)) do
    row = rows.table(row)
    local own = (rows.pounds(row.base_weight or row.weight) or 0) * (rows.number(row.quantity) or 1)
    weight = weight + (rows.pounds(rows.calc(row).extended_weight) or own)
  end
  for level, limit in ipairs(LOAD_LIMITS) do
    if weight <= limit * lift + 1e-6 then return level - 1 end
  end
  return 4
end

-- Defenses

local function give_dodge(job, data)
  local calc = rows.calc(data)
  local dodge = rows.number(rows.table(calc.dodge)[1])
  -- GCS halves the Dodge of a character who is badly hurt or tired.
  if job.is_worn_out and job.unit.speed then
    dodge = math.floor(job.unit.speed) + 3 + (rows.number(calc.dodge_bonus) or 0)
  end
  if dodge then job.unit.dodge = math.max(1, dodge - job.reflexes - job.counted.dodge) end
end

--- Makes the bare-handed Parry of the rules equal the best one of the sheet's natural attacks.
local function give_hand_parry(job, parry)
  local unit = job.unit
  if not unit.hands then
    return job.skip("the Parry of %d, for want of hands", "「受け」%d（手がありません）", parry)
  end
  local plain = 3 + math.floor(math.max(unit.dx, unit.brawling or 0) / 2)
  local trained = 3 + math.floor(math.max(unit.karate or 0, unit.judo or 0) / 2) - unit.encumbrance
  -- The natural attacks of GCS do not know Judo, so a better Parry from it is left as it is.
  local bonus = parry - job.reflexes - job.counted.parry - math.max(plain, trained)
  if bonus > 0 then unit.hand_parry_bonus = bonus end
end

-- Skills, traits and notes

local UNARMED = { Brawling = "brawling", Boxing = "boxing", Karate = "karate", Judo = "judo" }

local function give_skills(job, data)
  local skills = {}
  for _, row in ipairs(rows.all(data.spells, rows.all(data.skills))) do
    local name, level = rows.name(row), math.floor(rows.number(rows.calc(row).level) or 0)
    if level >= 1 and UNARMED[name] then
      job.unit[UNARMED[name]] = level
    elseif level >= 1 and name ~= "" then
      skills[name] = math.max(level, skills[name] or 0)
      job.unit.skills = skills
    end
    if row.weapons then job.skip("the attack of the spell %s", "呪文「%s」による攻撃", name) end
  end
end

-- Traits that would decide a fight, and that the rules do not play.
local UNPLAYED = {
  "affliction", "altered time rate", "binding", "blindness", "constriction attack", "diffuse", "extra attack", "flight",
  "fragile", "hard to kill", "hard to subdue", "homogene?ous", "injury tolerance", "insubstantiality", "invisibility",
  "leech", "regeneration", "supernatural durability", "unkillable", "unliving", "vulnerability",
}

--- Gives the traits by name, and tells whether Combat Reflexes is among them.
local function give_traits(job, traits)
  local names, seen = {}, { [""] = true, naturalattacks = true }
  for _, row in ipairs(traits) do
    local name, levels = rows.name(row), rows.number(row.levels)
    if levels and levels > 0 then name = ("%s (%g)"):format(name, levels) end
    local folded = name:lower():gsub("[ _]", "")
    if not row.children and not seen[folded] then table.insert(names, name) end
    seen[folded] = seen[folded] or not row.children
  end
  if #names > 0 then job.unit.traits = names end
  local unplayed = lists.filter(names, function(name) return rows.begins(name, UNPLAYED) end)
  if #unplayed > 0 then job.skip("the effect of %s", "特徴の効果（%s）", table.concat(unplayed, ", ")) end
  return lists.find(names, function(name) return name:lower() == "combat reflexes" end) ~= nil
end

local function give_notes(job, data)
  local notes = {}
  for _, row in ipairs(rows.all(data.notes)) do
    local text = row.markdown or row.text
    if type(text) == "string" then table.insert(notes, text) end
  end
  if #notes > 0 then job.unit.notes = table.concat(notes, "\n") end
end

local HANDLESS = { "no fine manipulators", "no manipulators", "quadruped", "vermiform", "ichthyoid" }

local function give_equipment(job, data, traits, equipped)
  local unit = job.unit
  local bash = weapons.shield(job, equipped)
  local held = weapons.held(job, equipped)
  local is_handless = lists.find(traits, function(row) return rows.begins(rows.name(row), HANDLESS) end)
  unit.hands = #held > 0 or unit.shield ~= nil or not is_handless
  if #held > 0 then unit.weapons = held end

  local natural, parry = weapons.natural(job, traits)
  if parry then give_hand_parry(job, parry) end
  if #natural > 0 then
    natural[#natural + 1] = bash
    unit.innate = natural
  else
    job.lack("a natural attack, so it has the usual ones", "生来の攻撃（標準のものを使います）")
  end

  for _, row in ipairs(rows.all(data.equipment)) do
    if row.weapons and not lists.contains(equipped, row) then
      job.skip("%s, which is not equipped", "「%s」（装備していません）", rows.name(row))
    end
  end
  if data.equipment or data.other_equipment then
    job.skip("other equipment, but for its DR and its weight", "そのほかの装備品（防護点と重さだけを反映します）")
  end
end

-- The whole sheet

local function refusal(data)
  local version = rows.number(data.version)
  if not version or version < 2 or version > 5 then
    return {
      en = ("this is a GCS file of version %s, and sunaba reads 2 to 5; open it in GCS 5 and save it"):format(version or "?"),
      ja = ("版が %s の GCS のファイルです。読めるのは 2〜5 なので、GCS 5 で開いて保存し直してください"):format(version or "?"),
    }
  end
  if not data.attributes then
    return {
      en = "this GCS file is a template or a list, and no character; give a character's sheet",
      ja = "この GCS のファイルはテンプレートかリストです。キャラクターのシートを指定してください",
    }
  end
end

local function reporter(list)
  return function(en, ja, ...) table.insert(list, { en = en:format(...), ja = ja:format(...) }) end
end

--- The `read` of the importer.
function character.read(data)
  local is_gcs = data.version and (data.profile or data.attributes or data.rows or data.traits or data.advantages)
  if not is_gcs then return nil end
  if refusal(data) then return { refusal = refusal(data) } end

  local profile, calc = rows.table(data.profile), rows.calc(data)
  local unit, skipped, missing = { name = rows.text(profile.name), size = rows.number(profile.SM) }, {}, {}
  if unit.name == "" then unit.name = rows.text(profile.title) end
  local job = {
    unit = unit, counted = { dodge = 0, parry = 0, block = 0 }, skip = reporter(skipped), lack = reporter(missing),
  }
  give_attributes(job, data)
  if not (unit.st and unit.dx) then
    return { refusal = {
      en = "the sheet holds no worked-out ST and DX; open it in GCS 5 and save it",
      ja = "シートに計算済みの体力と敏捷力がありません。GCS 5 で開いて保存し直してください",
    } }
  end
  unit.thrust, unit.swing, unit.encumbrance = calc.thrust, calc.swing, encumbrance(job, data)

  local traits = rows.all(data.traits or data.advantages)
  local equipped = lists.filter(rows.all(data.equipment), function(row)
    return row.equipped == true and row.quantity ~= 0
  end)
  local has_reflexes = give_traits(job, traits)
  -- The earliest files of version 2 have no totals, and their other numbers may leave out every bonus.
  job.reflexes = has_reflexes and data.calc and 1 or 0
  job.has_bonuses = data.calc ~= nil
  if not data.calc then
    job.lack("the bonuses to skills and damage, which this early file may leave out; save it again in GCS 5",
      "技能やダメージへのボーナス（初期の版のファイルには入っていないことがあります。GCS 5 で保存し直してください）")
  end
  give_skills(job, data)
  give_equipment(job, data, traits, equipped)
  give_dodge(job, data)
  dr.give(job, data, traits, equipped)
  give_notes(job, data)
  if profile.portrait then job.skip("the portrait", "肖像画") end
  return { unit = unit, skipped = skipped, missing = missing }
end

return character
