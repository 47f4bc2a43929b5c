-- The rows of a GCS sheet: its traits, skills and equipment. Each list nests, and its keys differ between versions.
-- This file reads foreign data.
local rows = {}

--- A part of the file that should be a table, or an empty one.
---@return table
function rows.table(value)
  return type(value) == "table" and value or {}
end

--- A part of the file that should be text, on one line.
---@return string
function rows.text(value)
  if type(value) ~= "string" and type(value) ~= "number" then return "" end
  return (tostring(value):gsub("%c", " "):match("^ *(.-) *$"))
end

--- The first number in a value such as "-1U" or "1,200 lb".
---@return number?
function rows.number(value)
  return tonumber((rows.text(value):gsub(",", ""):match("[-+]?%d*%.?%d+")) or "")
end

--- The numbers that GCS has worked out for a row.
---@return table
function rows.calc(row)
  return rows.table(row.calc)
end

--- The rows of a list and all that they contain, without those that are switched off.
---@return table[]
function rows.all(list, found)
  found = found or {}
  for _, row in ipairs(rows.table(list)) do
    if type(row) == "table" and not row.disabled then
      table.insert(found, row)
      rows.all(row.children, found)
    end
  end
  return found
end

local function filled_in(text, row)
  return (text:gsub("@([^@]+)@", function(key) return rows.text(rows.table(row.replacements)[key] or key) end))
end

--- A row's name, with its specialization, and with each @placeholder@ filled in.
---@return string
function rows.name(row)
  local name = rows.text(row.name or row.description)
  if rows.text(row.specialization) ~= "" then name = ("%s (%s)"):format(name, rows.text(row.specialization)) end
  return filled_in(name, row)
end

--- The modifiers of a row that are switched on, each as a text such as "Limited (Fire)".
---@param row table
---@return string[]
function rows.modifiers(row)
  local texts = {}
  for _, modifier in ipairs(rows.all(row.modifiers)) do
    local text, notes = rows.text(modifier.name), rows.text(modifier.local_notes or modifier.notes)
    if notes ~= "" then text = ("%s (%s)"):format(text, notes) end
    if text ~= "" and not modifier.children then table.insert(texts, filled_in(text, row)) end
  end
  return texts
end

--- Whether a text begins with one of the patterns, in any case. The patterns are in lower case.
---@param text string
---@param patterns string[]
---@return boolean
function rows.begins(text, patterns)
  return lists.find(patterns, function(pattern) return text:lower():find("^" .. pattern) ~= nil end) ~= nil
end

--- The sum of the features that `counts` picks, on a row and on its modifiers.
---@param counts fun(feature: table): any
---@return number
function rows.bonus(row, counts)
  local total = 0
  for _, owner in ipairs(rows.all(row.modifiers, { row })) do
    for _, feature in ipairs(rows.all(owner.features)) do
      if counts(feature) then
        local levels = feature.per_level and rows.number(owner.levels or row.levels) or 1
        total = total + levels * (rows.number(feature.amount) or 0)
      end
    end
  end
  return total
end

local POUNDS = { oz = 1 / 16, kg = 2, g = 0.002, tn = 2000, t = 2000 }

--- A weight such as "3 lb" or "1.5 kg", in pounds. The game takes a kilogram as 2 lb.
---@return number?
function rows.pounds(weight)
  local amount = rows.number(weight)
  return amount and amount * (POUNDS[rows.text(weight):match("%a+$") or ""] or 1)
end

return rows
