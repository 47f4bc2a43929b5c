-- The character sheet: a fighter's statistics. Other sections add the keys that only they read.

--- Declares a whole number of the sheet. A number with no default is required.
local function number(name, doc, doc_ja, least, default)
  sheet(name, { doc = doc, doc_ja = doc_ja, min = least, max = 999, default = default, required = default == nil })
end

--- A default that copies another key of the sheet.
local function same_as(name)
  return function(unit) return unit[name] end
end

number("st", "Strength (体力).", "体力。ダメージと、運べる重量を決める", 1)
number("dx", "Dexterity (敏捷力).", "敏捷力。体を使う判定の基準になる", 1)
number("iq", "Intelligence (知力).", "知力。頭を使う判定の基準になる", 1)
number("ht", "Health (生命力).", "生命力。転倒、気絶、死亡に耐える判定に使う", 1)
number("hp", "Hit points.", "HPの最大値。省略すると体力と同じ", 1, same_as("st"))
number("fp", "Fatigue points. A trait's fp_cost and house rules spend them.",
  "疲労点の最大値。省略すると生命力と同じ", 1, same_as("ht"))
number("will", "Will (意志力).", "意志力。省略すると知力と同じ", 1, same_as("iq"))
number("per", "Perception (知覚力).", "知覚力。省略すると知力と同じ", 1, same_as("iq"))
sheet("speed", {
  doc = "Basic Speed.",
  doc_ja = "基本反応速度。行動順を決める",
  kind = "number",
  min = 0,
  max = 999,
  default = function(unit) return (unit.dx + unit.ht) / 4 end,
})
sheet("move", {
  doc = "Basic Move, before encumbrance.",
  doc_ja = "荷重を考える前の移動力",
  min = 1,
  max = 99,
  default = function(unit) return math.max(1, math.min(99, math.floor(unit.speed))) end,
})
number("dodge", "Dodge (よけ), before encumbrance and traits.",
  "荷重や特徴を考える前の「よけ」", 1, function(unit) return math.min(999, math.floor(unit.speed) + 3) end)
number("dr", "Damage resistance (防護点), besides the DR of any listed armor.",
  "防具とは別に持っている防護点", 0, 0)
number("size", "Size modifier, which adds to ranged attacks on the fighter.",
  "サイズ修正。このユニットへの射撃の命中判定に足す", -99, 0)
sheet("hands", {
  doc = "The fighter can hold things, punch, and parry bare-handed. A beast cannot.",
  doc_ja = "物を持ち、パンチをし、素手で受けられる。獣にはできない",
  default = true,
})

for _, skill in ipairs({ "brawling", "boxing", "karate", "judo" }) do
  sheet(skill, {
    doc = "The fighter's level in this unarmed skill, if it has the skill.",
    doc_ja = "この素手戦闘の技能を持っていれば、その技能レベル",
    min = 1, max = 999,
  })
end
