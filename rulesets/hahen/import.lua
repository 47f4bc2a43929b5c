-- Characters from other programs. The folder gcs/ reads the sheets of GURPS Character Sheet.
local character = require("gcs.character")
local gear = require("gear")

importer("gcs", {
  doc = "Reads a sheet of GURPS Character Sheet (GCS), of file version 2 to 5.",
  doc_ja = "GURPS Character Sheet（GCS）のシート（ファイルの版2〜5）を読み込む",
  en = "a GCS sheet",
  ja = "GCS のシート",
  suffix = ".gcs",
  read = character.read,
})

-- Spreadsheets and ココフォリア

--- The name, the signs after it and the level in a text such as "broadsword (14)".
local function split_level(text)
  local name, signs, level = text:gsub("（", "("):gsub("）", ")"):gsub("　", " "):match("^(.-)([ :(-]*)(%d+)%)?$")
  if name and name ~= "" then return name, signs, tonumber(level) end
end

--- An item with any level that follows its name. One that has its own damage or DB is none of the ruleset's.
local function with_level(item)
  local keys = type(item) == "string" and { name = item } or item
  if type(keys) ~= "table" or type(keys.name) ~= "string" or keys.skill or keys.base or keys.natural then return item end
  local name, signs, level = split_level(keys.name)
  local is_own = keys.damage or keys.db
  -- The number may be part of the name, as in "M16".
  if not name or (is_own and signs ~= " " and not signs:find("(", 1, true)) then return item end
  keys.skill = level
  if is_own then
    keys.name = name
  else
    keys.name, keys.base = nil, name
  end
  return keys
end

importer("item_levels", {
  doc = 'Gives a weapon or shield of a spreadsheet its skill, from "broadsword 14".',
  doc_ja = "表の武器や盾に、「ブロードソード 14」という書き方から技能レベルを与える",
  amend = function(unit)
    for at, weapon in ipairs(unit.weapons or {}) do unit.weapons[at] = with_level(weapon) end
    unit.shield = with_level(unit.shield)
  end,
})

local FOLLOWS_FROM_SKILL = {
  parry = { en = "Parry %d, since the rules work it out from the weapon's skill", ja = "「受け」%d（武器の技能レベルから計算します）" },
  block = { en = "Block %d, since the rules work it out from the shield's skill", ja = "「止め」%d（盾の技能レベルから計算します）" },
}
local DEFENSE_OF = { parry = "parry", ["受け"] = "parry", block = "block", ["止め"] = "block" }

local function leave_out(report, defense, level)
  local reason = FOLLOWS_FROM_SKILL[defense]
  table.insert(report.skipped, { en = reason.en:format(level), ja = reason.ja:format(level) })
end

--- Takes Parry and Block out of the skills. A palette that refers to one keeps its number.
local function drop_defense_skills(unit, report)
  if type(unit.skills) ~= "table" then return end
  local kept = {}
  for name, level in pairs(unit.skills) do
    local defense = DEFENSE_OF[name:lower()]
    if defense then
      leave_out(report, defense, level)
      local is_used = lists.find(unit.palette or {}, function(line) return line:find("{" .. name .. "}", 1, true) end)
      if is_used then table.insert(unit.palette, ("//%s=%d"):format(name, level)) end
    else
      kept[name] = level
    end
  end
  unit.skills = next(kept) and kept or nil
end

--- A column beside a weapon may hold the whole Parry, where the weapon's key is a modifier.
local function drop_weapon_parries(unit, report)
  for _, weapon in ipairs(unit.weapons or {}) do
    if type(weapon) == "table" and type(weapon.parry) == "number" and weapon.parry > gear.MOST_PARRY_MODIFIER then
      leave_out(report, "parry", weapon.parry)
      weapon.parry = nil
    end
  end
end

local function query_dodge(unit, report)
  local has_reflexes = lists.find(unit.traits or {}, function(trait)
    return trait == "combat_reflexes" or (type(trait) == "table" and trait.base == "combat_reflexes")
  end)
  if not has_reflexes or type(unit.dodge) ~= "number" then return end
  table.insert(report.missing, {
    en = ("whether Dodge %d already counts Combat Reflexes; the rules add its +1 on top, so if it does, write %d"):format(
      unit.dodge, unit.dodge - 1),
    ja = ("「よけ」%d が戦闘即応込みかどうか（戦闘ではさらに+1します。込みの値なら %d に直してください）"):format(
      unit.dodge, unit.dodge - 1),
  })
end

importer("defenses", {
  doc = "Leaves out a spreadsheet's Parry and Block, and asks whether its Dodge counts Combat Reflexes.",
  doc_ja = "表の「受け」と「止め」を省き、「よけ」が戦闘即応込みかどうかの確認を求める",
  amend = function(unit, report)
    drop_defense_skills(unit, report)
    drop_weapon_parries(unit, report)
    query_dodge(unit, report)
  end,
})
