-- Encumbrance (荷重): what a fighter carries, against its Basic Lift.
-- 持ち物の重量と荷重。
local gear = require("gear")

-- The most that a fighter carries at each level of encumbrance from 0 to 4, in multiples of Basic Lift.
local LOAD_LIMITS = { 1, 2, 3, 6, 10 }

sheet("encumbrance", {
  doc = "The fighter's level of encumbrance. If it is left out, it follows from the load.",
  doc_ja = "荷重のレベル。省略すると、持ち物の重量から決まる",
  min = 0,
  max = 4,
})
sheet("load", {
  doc = "The pounds that the fighter carries besides its listed weapons, shield and armor.",
  doc_ja = "武器、盾、防具のほかに運んでいる重量（ポンド）",
  kind = "number",
  min = 0,
  max = 9999999,
  default = 0,
  check = function(unit)
    if unit.sheet.encumbrance then
      if unit.load > 0 then
        return {
          en = "load is not used when encumbrance is given; remove one of the two",
          ja = "「荷重」を書くと「荷物」は使われません。どちらかを消してください",
        }
      end
      return nil
    end
    local weight = rule.call("load.weight", unit)
    local most = LOAD_LIMITS[#LOAD_LIMITS] * rule.call("load.basic_lift", unit)
    if weight > most then
      local message = "%s carries %g lb, and ST %d can carry %g; carry less, or give encumbrance = 4"
      return {
        en = message:format(unit.name, weight, unit.st, most),
        ja = ("%gポンドを運んでいますが、体力%dで運べるのは%gポンドまでです。減らすか、荷重 = 4 と書いてください"):format(
          weight, unit.st, most),
      }
    end
  end,
})

field("encumbrance", {
  doc = "The fighter's level of encumbrance, from 0 to 4.",
  doc_ja = "荷重のレベル（0〜4）",
  max = 4,
})

rule.define("load.basic_lift", {
  doc = "Basic Lift, in pounds.",
  doc_ja = "基本荷重：荷重の基準になる重量を、ポンドで返す。",
  returns = "number",
}, function(unit)
  local lift = unit.st * unit.st / 5
  if lift < 10 then return lift end
  return math.floor(lift + 0.5)
end)

rule.define("load.weight", {
  doc = "The pounds that a fighter brings to the fight.",
  doc_ja = "持ち物の重量：戦闘に持ち込む物の重量を、ポンドで返す。",
  returns = "number",
}, function(unit)
  local weight = unit.load
  for _, items in ipairs({ gear.equipment(unit), unit.armor }) do
    for _, item in ipairs(items) do weight = weight + (item.weight or 0) end
  end
  return weight
end)

rule.define("load.level", {
  doc = "The level of encumbrance that a fighter starts with.",
  doc_ja = "荷重のレベル：戦闘を始めるときの荷重のレベルを返す。",
  returns = "integer",
}, function(unit)
  if unit.sheet.encumbrance then return unit.sheet.encumbrance end
  local weight = rule.call("load.weight", unit)
  local lift = rule.call("load.basic_lift", unit)
  for level = 0, 3 do
    if weight <= LOAD_LIMITS[level + 1] * lift then return level end
  end
  return 4
end)

rule.after("unit.join", function(unit) unit.encumbrance = rule.call("load.level", unit) end)
