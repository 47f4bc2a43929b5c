-- A table of our own for fumbled attacks, in place of always dropping the weapon.
-- ファンブル表：命中判定のファンブルで振る、独自の表。
local gear = require("gear")

rule.replace("fumble.table", dice_table("1d6", {
  { 1, { en = "the attacker trips and falls", ja = "足がもつれて転倒する" }, function(attack)
    rule.call("unit.fall", attack.attacker)
  end },
  { 2, { en = "a wrenched shoulder, for 1 HP", ja = "肩を痛め、1点の負傷" }, function(attack)
    rule.call("injury.take", { unit = attack.attacker, amount = 1 })
  end },
  { "3-4", { en = "the attacker's grip or footing fails", ja = "手元か足元が狂う" }, function(attack)
    rule.call("attack.mishap", attack)
  end },
  { 5, { en = "the weapon twists in the hand", ja = "武器が手の中でねじれる" }, function(attack)
    if attack.mode ~= "throw" and gear.held(attack.weapon) then rule.call("item.unready", { item = attack.weapon }) end
  end },
  { 6, { en = "only pride is hurt", ja = "恥をかいただけで済む" } },
}))
