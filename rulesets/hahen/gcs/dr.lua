-- The DR of a GCS sheet. GCS adds a trait's DR to the total whatever its limitations, so those are read here.
-- weapons.lua explains the `job`.
-- This file reads foreign data.
local damage_text = require("damage_text")
local rows = require("gcs.rows")
local weapons = require("gcs.weapons")

local dr = {}

local GROUPS = {
  piercing = { "pi-", "pi", "pi+", "pi++" },
  physical = { "cr", "cut", "imp", "pi-", "pi", "pi+", "pi++" },
}
local FILLERS = { "and", "or", "only", "vs", "against", "attack", "attacks", "damage" }

--- The set of types in a text such as "Crushing and cutting". It is nil unless every word is understood.
local function read_types(text)
  local found = {}
  for word in text:lower():gmatch("[^ ,;/&.]+") do
    local kind = weapons.TYPES[word] or word
    if GROUPS[word] or lists.contains(damage_text.TYPES, kind) then
      for _, each in ipairs(GROUPS[word] or { kind }) do found[each] = true end
    elseif not lists.contains(FILLERS, word) then
      return nil
    end
  end
  return next(found) and found or nil
end

local function skip_against(job, amount, text)
  job.skip('DR %g against "%s"', "防護点 %g（「%s」に対するもの）", amount, text)
end

local function give_against(job, amount, text)
  local kinds = read_types(text)
  if not kinds then return skip_against(job, amount, text) end
  local against = job.unit.dr_against or {}
  for kind in pairs(kinds) do against[kind] = (against[kind] or 0) + amount end
  job.unit.dr_against = against
end

--- What a row adds to the DR of a hit location against every type.
local function row_dr(row, id)
  return rows.bonus(row, function(feature)
    local places = feature.locations or { feature.location }
    local is_there = lists.contains(rows.table(places), id) or lists.contains(rows.table(places), "all")
    local kind = rows.text(feature.specialization):lower()
    return feature.type == "dr_bonus" and is_there and (kind == "" or kind == "all")
  end)
end

--- What a modifier such as "Limited (Fire)" or "Limited Defense, Fire" limits DR to, or nil.
local function limit_of(text)
  if not rows.begins(text, { "limited" }) or rows.begins(text, { "limited use" }) then return nil end
  return (text:sub(#"limited" + 1):gsub("^ [Dd]efenses?", ""):match("^[ ,:(]*(.-)%)?$"))
end

-- Modifiers with which DR still stops most attacks.
local IGNORED = { "semi%-ablative", "directional", "partial", "bane", "limited use", "hardened" }

--- Reads the limitations of a trait's DR, and tells how much of it does not always count.
local function limited_dr(job, row, id)
  local amount, modifiers = row_dr(row, id), rows.modifiers(row)
  local limit = lists.find(modifiers, limit_of)
  if amount == 0 then
    -- Some authors keep limited DR out of the total by giving it no feature.
    local is_bare = not row.features and rows.begins(rows.name(row), { "damage resistance" })
    if limit and is_bare then skip_against(job, rows.number(row.levels) or 0, limit_of(limit)) end
    return 0
  end
  if lists.find(modifiers, function(text) return rows.begins(text, { "ablative" }) end) then
    job.skip("DR %g that is ablative", "防護点 %g（攻撃を受けると減るもの）", amount)
    return amount
  end
  for _, text in ipairs(modifiers) do
    if rows.begins(text, IGNORED) then job.skip('"%s" on DR %g', "「%s」（防護点 %g の増強や限定）", text, amount) end
  end
  if not limit then return 0 end
  give_against(job, amount, limit_of(limit))
  return amount
end

--- The torso, or else the hit location that is struck most often. Nil if the sheet has none.
local function main_location(data)
  local settings = rows.table(data.settings)
  local locations = rows.all(rows.table(settings.body_type or settings.hit_locations).locations)
  return lists.find(locations, function(location) return location.id == "torso" end)
    or (lists.best(locations, function(location) return rows.number(location.slots) or 0 end))
end

--- Gives the unit its `dr` and `dr_against`.
---@param job table
---@param data table The whole sheet.
---@param traits table[]
---@param equipped table[]
function dr.give(job, data, traits, equipped)
  local location = main_location(data)
  local id = location and rows.text(location.id) or "torso"
  local totals = location and rows.calc(location).dr
  if not data.calc or not totals then
    totals = location and rows.number(location.dr_bonus) or 0
    for _, list in ipairs({ traits, equipped }) do
      for _, row in ipairs(list) do totals = totals + row_dr(row, id) end
    end
  end
  if type(totals) ~= "table" then totals = { all = totals } end
  local all = rows.number(totals.all) or 0
  for _, row in ipairs(traits) do all = all - limited_dr(job, row, id) end
  job.unit.dr = math.max(0, math.floor(all))
  if not location or id ~= "torso" then job.lack("a torso, so DR counts as %g", "胴体（防護点は %g とします）", job.unit.dr) end
  -- Every other entry is added to `all`.
  for name, amount in pairs(totals) do
    amount = rows.number(amount) or 0
    if name ~= "all" and amount ~= 0 then give_against(job, amount, rows.text(name)) end
  end
end

return dr
