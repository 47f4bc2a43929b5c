-- A table of our own for critical hits, in place of the most damage on a 3.
-- クリティカル表：命中判定のクリティカルで振る、独自の表。
local gear = require("gear")

rule.replace("critical.table", dice_table("2d6", {
  { 2, { en = "a terrible blow, for double damage", ja = "痛恨の一撃。ダメージ2倍" }, function(hit)
    -- A hit may carry entries of our own to the later rules.
    hit.doubled = true
  end },
  { "3-4", { en = "it finds a chink, and DR counts half", ja = "鎧の隙間を突く。防護点は半分" }, function(hit)
    hit.through_chink = true
  end },
  { "5-8", { en = "a clean hit", ja = "きれいな命中" } },
  { "9-10", { en = "the target is knocked off balance", ja = "目標はバランスを崩す" }, function(hit)
    rule.call("balance.lose", hit.target)
  end },
  { 11, { en = "the target's weapon flies from its hand", ja = "目標の武器が弾き飛ばされる" }, function(hit)
    local weapon = gear.held_weapons(hit.target)[1]
    if weapon then rule.call("item.drop", { item = weapon }) end
  end },
  { 12, { en = "full force, for the most damage", ja = "渾身の一撃。最大ダメージ" }, function(hit)
    hit.maximum = true
  end },
}))

rule.adjust("damage.multiplier", function(multiplier, hit)
  if hit.doubled then return 2 * multiplier end
  return multiplier
end)

rule.adjust("damage.dr", function(dr, hit)
  if hit.through_chink then return math.floor(dr / 2) end
  return dr
end)
