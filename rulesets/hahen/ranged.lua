-- Ranged attacks (長射程攻撃ルール).
local gear = require("gear")

-- Range. The subject of the first two is anything with a `distance` in meters.

option.define("long_range", {
  doc = "Beyond 10 m, distances go up to the next row of the book's table, or down to the one before.",
  doc_ja = "10mを超える距離を、表の次の行に切り上げるか、前の行に切り下げるか",
  values = { "round_up", "round_down" },
  default = "round_up",
})

-- The book's rows repeat at ten times the distance, 6 lower.
local ROWS = { 2, 3, 5, 7, 10, 15 }

local function meters_of(row) return ROWS[row % 6 + 1] * 10 ^ math.floor(row / 6) end

rule.define("range.table", { doc = "The book's range modifier: that of the first row that is far enough.", returns = "integer" }, function(shot)
  local row = 0
  while meters_of(row) < shot.distance do row = row + 1 end
  return 0 - row
end)

rule.define("range.modifier", { doc = "The modifier for distance: the supplement's bands, up to 10 m.", returns = "integer" }, function(shot)
  local meters = math.floor(shot.distance)
  if meters <= 10 then return meters <= 2 and 0 or meters <= 4 and -1 or meters <= 6 and -2 or meters <= 9 and -3 or -4 end
  if option.get("long_range") == "round_up" then return rule.call("range.table", { distance = meters }) end
  return rule.call("range.table", { distance = meters + 1 }) + 1
end)

rule.define("range.limits", { doc = "The { half, max } range of an attack's weapon, in meters.", returns = "table" }, function(attack)
  local weapon = attack.weapon
  if weapon.range[1] then return { half = weapon.range[1], max = weapon.range[2] } end
  local st = weapon.own_st or attack.attacker.st
  -- In hundredths, so that 15 times 0.8 is exactly 12.
  local function times(multiple) return math.floor(st * multiple * 100 + 0.5) / 100 end
  return { half = times(weapon.range_st[1]), max = times(weapon.range_st[2]) }
end)

rule.define("range.refusal", { doc = "Why a ranged attack cannot be made at its distance.", returns = "reason" }, function(attack)
  if attack.distance == 0 then
    return { en = "no ranged weapon works in close combat; add the movement leave", ja = "近接戦闘中は射撃武器を使えません。離脱してください（leave）" }
  end
  local most = rule.call("range.limits", attack).max
  if attack.distance <= most then return end
  return {
    en = "{target} is {distance} m away, and the {weapon} carries {most}; get closer",
    ja = "{target}は{distance}m先にいて、{weapon}の最大射程{most}mを超えています",
    distance = attack.distance, most = most,
  }
end)

-- The shot

field("loaded", { doc = "It can shoot. A weapon with no reload always can.", scope = "weapon", default = false })

rule.define("ranged.refusal", { doc = "Why { unit, weapon, mode } cannot be shot or thrown.", returns = "reason" }, function(use)
  if use.mode == "shoot" and gear.empty(use.weapon) then
    return { en = "the {weapon} is not loaded; reload it with ready", ja = "{weapon}は装填されていません。「準備」で装填してください" }
  end
end)

rule.define("ranged.skill", { doc = "The target of a ranged attack.", returns = "modifiers" }, function(attack)
  local unit, target, weapon = attack.attacker, attack.target, attack.weapon
  local skill = rule.call("weapon.skill", { unit = unit, weapon = weapon })
    :add("aim", rule.call("aim.bonus", attack))
    :add("range", rule.call("range.modifier", attack))
    :add("size", target.size)
    :add("low_target", rule.call("posture.target", target))
    :add("determined", attack.option == "determined" and 1 or 0)
    :add("moving", attack.moving and math.min(-2, weapon.bulk) or 0)
  return rule.call("skill.dx_based", { unit = unit, skill = skill })
end)

rule.define("ranged.spend", "A bow is empty after its shot, and a thrown weapon lies by the target.", function(attack)
  if attack.mode == "shoot" then
    attack.weapon.loaded = false
  elseif gear.held(attack.weapon) then
    rule.call("item.drop", { item = attack.weapon, at = attack.target.position })
  end
end)
