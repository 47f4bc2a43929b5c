-- What comes of criticals and fumbles (クリティカルとファンブルに関する補追). check.lua has their thresholds.
-- クリティカルとファンブルの結果。
--
-- A house rule can put a dice_table in place of critical.table or fumble.table.
local common = require("common")
local gear = require("gear")

-- Attacks. The subject is the `attack`; a critical hit has `critical`, and the total `rolled`.

rule.define("critical.table", {
  doc = "What a critical hit does besides allowing no defense: on a 3, the most damage.",
  doc_ja = "クリティカル表：能動防御をさせないこと以外の、クリティカルの効果を決める（標準では、出目3なら最大ダメージ）。",
}, function(hit)
  hit.maximum = nil
  if hit.rolled == 3 then hit.maximum = true end
end)

rule.define("critical.hit", {
  doc = "Applies the table, and goes on to the damage.",
  doc_ja = "クリティカルの処理：クリティカル表を適用してから、ダメージ決定に進む。",
}, function(hit)
  rule.call("critical.table", hit)
  hit.rolled = nil
  queue("hit.land", hit)
end)

rule.define("fumble.table", {
  doc = "What a fumbled attack does.",
  doc_ja = "ファンブル表：命中判定のファンブルで起きることを決める。",
}, function(attack)
  rule.call("attack.mishap", attack)
end)

rule.define("attack.mishap", {
  doc = "The attacker drops the weapon that it used, or if unarmed loses its balance.",
  doc_ja = "攻撃者のしくじり：攻撃者は使った武器を落とし、素手ならバランスを崩す。",
}, function(attack)
  if attack.weapon.hands == 0 then return rule.call("balance.lose", attack.attacker) end
  if attack.mode ~= "throw" and gear.held(attack.weapon) then rule.call("item.drop", { item = attack.weapon }) end
end)

-- Defenses. The subject is the `defense`.

option.define("critical_defense", {
  doc = "Which attackers lose their weapon or balance to a critical defense: all, or only melee attackers.",
  doc_ja = "防御のクリティカルで武器やバランスを失うのは、どの攻撃者か",
  values = { "any", "melee" },
  default = "any",
})

rule.define("critical.defense", {
  doc = "A critical defense is a mishap for the attacker.",
  doc_ja = "防御のクリティカル：能動防御がクリティカルなら、攻撃者は武器を落とすかバランスを崩す。",
}, function(defense)
  if option.get("critical_defense") == "any" or not gear.ranged(defense.mode) then
    rule.call("attack.mishap", rule.call("defense.attack", defense))
  end
end)

rule.define("shield.mishap", {
  doc = "A fighter's strapped shield is unready, and any other is dropped.",
  doc_ja = "盾のしくじり：腕に固定した盾は非準備になり、それ以外の盾は落とす。",
}, function(unit)
  local shield = gear.worn_shield(unit)
  if not shield then return end
  if shield.strapped then
    rule.call("item.unready", { item = shield })
  else
    rule.call("item.drop", { item = shield })
  end
end)

rule.define("fumble.defense", {
  doc = "A fumbled dodge is a fall, and a fumbled parry or block costs what it was made with.",
  doc_ja = "防御のファンブル：「よけ」なら転倒し、「受け」や「止め」なら使った装備を落とすか非準備にする。",
}, function(defense)
  if defense.kind == "dodge" then
    rule.call("unit.fall", defense.unit)
  elseif defense.kind == "block" then
    rule.call("shield.mishap", defense.unit)
  elseif defense.with then
    rule.call("item.drop", { item = defense.with })
  end
end)

-- Lost balance

field("off_balance", {
  doc = "The fighter defends worse, until it next chooses a maneuver freely.",
  doc_ja = "次に戦闘行動を自由に選ぶまで、能動防御にペナルティを受ける",
  default = false,
})
field("loses_turn", {
  doc = "The fighter must Do Nothing in its next turn.",
  doc_ja = "次のターンは「何もしない」しか選べない",
  default = false,
})

rule.define("balance.lose", {
  doc = "A fighter is off balance, and loses its next turn.",
  doc_ja = "バランス喪失：バランスを崩し、次のターンは何もできなくなる。",
}, function(unit)
  if not common.active(unit) then return end
  unit.off_balance = true
  unit.loses_turn = true
  emit("off_balance", { unit = unit })
end)

rule.define("balance.defense", {
  doc = "What being off balance adds to every defense.",
  doc_ja = "バランス喪失の修正：バランスを崩している間、すべての能動防御に加わる修正を返す。",
  returns = "integer",
}, function(unit)
  if unit.off_balance then return -2 end
  return 0
end)

rule.after("maneuver.begin", function(act)
  if not act.actor.loses_turn then act.actor.off_balance = false end
end)

rule.after("maneuver.do_nothing", function(act)
  if act.actor.loses_turn then emit("turn_lost", { unit = act.actor }) end
  act.actor.loses_turn = false
end)
