-- Ranged attacks (長射程攻撃ルール).
-- 射撃と投擲。
local gear = require("gear")

-- Range. The subject of range.table and range.modifier is anything with a `distance` in meters.

option.define("long_range", {
  doc = "Beyond 10 m, distances go up to the next row of the book's table, or down to the one before.",
  doc_ja = "10mを超える距離を、表の次の行に切り上げるか、前の行に切り下げるか",
  values = { "round_up", "round_down" },
  default = "round_up",
})

-- The meters of the first rows of the book's table. Each row is 1 worse than the row before, and the rows
-- repeat at ten times the distance: 20, 30, 50 and so on.
local ROWS = { 2, 3, 5, 7, 10, 15 }

--- The meters of a row of the table. The first row is row 0.
local function meters_of(row)
  local repeats = math.floor(row / #ROWS)
  return ROWS[row % #ROWS + 1] * 10 ^ repeats
end

rule.define("range.table", {
  doc = "The book's range modifier, from the first row of its table that is far enough.",
  doc_ja = "距離修正の表：ベーシックの表から、その距離に届く最初の行の修正を返す。",
  returns = "integer",
}, function(shot)
  local row = 0
  while meters_of(row) < shot.distance do row = row + 1 end
  return 0 - row
end)

rule.define("range.modifier", {
  doc = "The modifier for distance: the supplement's bands, up to 10 m.",
  doc_ja = "距離の修正：距離による修正を返す（10mまではサプリメントの区分に従う）。",
  returns = "integer",
}, function(shot)
  local meters = math.floor(shot.distance)
  if meters <= 2 then return 0 end
  if meters <= 4 then return -1 end
  if meters <= 6 then return -2 end
  if meters <= 9 then return -3 end
  if meters <= 10 then return -4 end
  if option.get("long_range") == "round_up" then return rule.call("range.table", { distance = meters }) end
  -- Rounding down takes the row before the first row that lies beyond this distance.
  return rule.call("range.table", { distance = meters + 1 }) + 1
end)

rule.define("range.limits", {
  doc = "The { half, max } range of an attack's weapon, in meters.",
  doc_ja = "武器の射程：武器の半致傷距離と最大射程（m）を返す。",
  returns = "table",
}, function(attack)
  local weapon = attack.weapon
  if weapon.range[1] then return { half = weapon.range[1], max = weapon.range[2] } end
  local st = weapon.own_st or attack.attacker.st
  -- The range is rounded to hundredths, so that 15 times 0.8 is exactly 12.
  local function times(multiple) return math.floor(st * multiple * 100 + 0.5) / 100 end
  return { half = times(weapon.range_st[1]), max = times(weapon.range_st[2]) }
end)

rule.define("range.refusal", {
  doc = "Why a ranged attack cannot be made at its distance.",
  doc_ja = "射程が合わない理由：その距離では射撃できないとき、その理由を返す。",
  returns = "reason",
}, function(attack)
  if attack.distance == 0 then
    return {
      en = "no ranged weapon works in close combat; add the movement leave",
      ja = "近接戦闘中は射撃武器を使えません。「離脱」を選んでください",
    }
  end
  local most = rule.call("range.limits", attack).max
  if attack.distance <= most then return end
  return {
    en = "{target} is {distance} m away, and the {weapon} carries {most}; get closer",
    ja = "{target}は{distance}m先にいて、{weapon}の最大射程{most}mを超えています",
    distance = attack.distance,
    most = most,
  }
end)

-- The shot

field("loaded", {
  doc = "The weapon is loaded. A weapon that needs no reloading can shoot without this.",
  doc_ja = "装填してある。装填のいらない武器は、これがなくても撃てる",
  scope = "weapon",
  default = false,
})

rule.define("ranged.refusal", {
  doc = "Why { unit, weapon, mode } cannot be shot or thrown.",
  doc_ja = "撃てない理由：その武器を撃つことも投げることもできないとき、その理由を返す。",
  returns = "reason",
}, function(use)
  if use.mode == "shoot" and gear.empty(use.weapon) then
    return {
      en = "the {weapon} is not loaded; reload it with ready",
      ja = "{weapon}は装填されていません。「準備」で装填してください",
    }
  end
end)

rule.define("ranged.skill", {
  doc = "The target of a ranged attack.",
  doc_ja = "射撃の目標値：射撃や投擲の目標値を、修正の内訳とともに返す。",
  returns = "modifiers",
}, function(attack)
  local unit, target, weapon = attack.attacker, attack.target, attack.weapon
  local skill = rule.call("weapon.skill", { unit = unit, weapon = weapon })
    :add("aim", rule.call("aim.bonus", attack))
    :add("range", rule.call("range.modifier", attack))
    :add("size", target.size)
    :add("low_target", rule.call("posture.target", target))
  if attack.option == "determined" then skill:add("determined", 1) end
  if attack.moving then skill:add("moving", math.min(-2, weapon.bulk)) end
  return rule.call("skill.dx_based", { unit = unit, skill = skill })
end)

rule.define("ranged.spend", {
  doc = "A bow is empty after its shot, and a thrown weapon lies by the target.",
  doc_ja = "射撃後の武器：撃った弓は未装填になり、投げた武器は目標のそばに落ちる。",
}, function(attack)
  if attack.mode == "shoot" then
    attack.weapon.loaded = false
  elseif gear.held(attack.weapon) then
    rule.call("item.drop", { item = attack.weapon, at = attack.target.position })
  end
end)
