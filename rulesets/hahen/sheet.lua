-- The character sheet: a fighter's statistics. Other sections add the keys that only they read.

--- Declares a whole number of the sheet. A number with no default is required.
local function number(name, doc, least, default)
  sheet(name, { doc = doc, min = least, max = 999, default = default, required = default == nil })
end

--- A default that copies another key of the sheet.
local function same_as(name)
  return function(unit) return unit[name] end
end

number("st", "Strength (体力).", 1)
number("dx", "Dexterity (敏捷力).", 1)
number("iq", "Intelligence (知力).", 1)
number("ht", "Health (生命力).", 1)
number("hp", "Hit points.", 1, same_as("st"))
number("fp", "Fatigue points. Only house rules spend them.", 1, same_as("ht"))
number("will", "Will (意志力).", 1, same_as("iq"))
number("per", "Perception (知覚力).", 1, same_as("iq"))
sheet("speed", {
  doc = "Basic Speed.",
  kind = "number",
  min = 0,
  max = 999,
  default = function(unit) return (unit.dx + unit.ht) / 4 end,
})
sheet("move", {
  doc = "Basic Move, before encumbrance.",
  min = 1,
  max = 99,
  default = function(unit) return math.max(1, math.min(99, math.floor(unit.speed))) end,
})
number("dodge", "Dodge (よけ), before encumbrance and traits.", 1, function(unit)
  return math.min(999, math.floor(unit.speed) + 3)
end)
number("dr", "Damage resistance (防護点), besides the DR of any listed armor.", 0, 0)
number("size", "Size modifier, which adds to ranged attacks on the fighter.", -99, 0)
sheet("hands", { doc = "The fighter can hold things, punch, and parry bare-handed. A beast cannot.", default = true })

for _, skill in ipairs({ "brawling", "boxing", "karate", "judo" }) do
  sheet(skill, { doc = "The fighter's level in this unarmed skill, if it has the skill.", min = 1, max = 999 })
end
