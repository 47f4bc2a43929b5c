-- Characters from other programs. The folder gcs/ reads the sheets of GURPS Character Sheet.
local character = require("gcs.character")

importer("gcs", {
  doc = "Reads a sheet of GURPS Character Sheet (GCS), of file version 2 to 5.",
  doc_ja = "GURPS Character Sheet（GCS）のシート（ファイルの版2〜5）を読み込む",
  en = "a GCS sheet",
  ja = "GCS のシート",
  suffix = ".gcs",
  read = character.read,
})

--- An item that is only named, with the level that follows its name or that a skill of its name has.
local function with_level(item, skills)
  if type(item) ~= "string" then return item end
  local name, level = item:gsub("（", "("):gsub("）", ")"):gsub("　", " "):match("^(.-)[ :(-]*(%d+)%)?$")
  if name and name ~= "" then return { base = name, skill = tonumber(level) } end
  if skills[item] then return { base = item, skill = skills[item] } end
  return item
end

importer("item_levels", {
  doc = 'Gives a weapon or shield of a spreadsheet its skill, from "broadsword 14" or from a column with its name.',
  doc_ja = "表の武器や盾に、「ブロードソード 14」という書き方や同じ名前の列から技能レベルを与える",
  amend = function(unit)
    local skills = unit.skills or {}
    for at, weapon in ipairs(unit.weapons or {}) do unit.weapons[at] = with_level(weapon, skills) end
    unit.shield = with_level(unit.shield, skills)
  end,
})
