-- Criticals (クリティカル), and the critical table (痛打表).
-- クリティカルと痛打表。
--
-- The subject is a `hit` (see damage.lua), whose `target` is the contest's loser: on a counter, that
-- is the unit that attacked.
local common = require("common")

option.define("critical", {
  doc = "What a critical does: 2d6 more damage, a roll on the table instead, or what the GM picks each time.",
  doc_ja = "クリティカルの効果：ダメージ+2D6、痛打表、そのつどGMが選ぶ",
  values = { "bonus", "table", "gm" },
  default = "bonus",
})

question("critical", {
  doc = "The GM's choice for a critical. It is put to the winner, so that a sheet can pin it.",
  doc_ja = "GMが選ぶクリティカルの処理。シートで答えを固定できるよう、勝った側に質問する",
  values = { "bonus", "table", "narrate", "none" },
  default = "bonus",
  en = "GM: what does {unit}'s critical against {target} do?",
  ja = "GM：{unit}から{target}へのクリティカルをどう処理しますか？",
})

rule.define("critical.margin", {
  doc = "The lead that makes a win a critical.",
  doc_ja = "クリティカルに必要な差：勝ちがクリティカルになる、達成値の差を返す。",
  returns = "integer",
}, function(_result)
  return 3
end)

rule.define("critical.bonus", {
  doc = "Rolls a critical's extra damage.",
  doc_ja = "クリティカルの追加分：クリティカルで増えるダメージを振る。",
  returns = "integer",
}, function(_hit)
  return roll.sum("damage", "2d6")
end)

rule.define("critical.resolve", {
  doc = "Applies a critical before the damage is rolled.",
  doc_ja = "クリティカルの処理：ダメージを振る前に、クリティカルの効果を適用する。",
}, function(hit)
  local mode = option.get("critical")
  if mode == "gm" then
    mode = ask("critical", hit.attacker, { options = { "bonus", "table", "narrate" }, about = hit })
  end
  if mode == "bonus" then
    hit.bonus = true
  elseif mode == "table" then
    rule.call("critical.table", hit)
  else
    hit.no_damage = true
    emit("decisive", { attacker = hit.attacker, target = hit.target })
  end
end)

rule.define("critical.without_damage", {
  doc = "A critical defense with no counter does nothing, unless the GM says so.",
  doc_ja = "防御だけのクリティカル：突き返しのない防御のクリティカルでは、GMが描写を選ばないかぎり何も起きない。",
}, function(hit)
  if option.get("critical") ~= "gm" then return end
  if ask("critical", hit.attacker, { options = { "none", "narrate" }, about = hit }) == "narrate" then
    emit("decisive", hit)
  end
end)

rule.define("stat.injure", {
  doc = "Lowers { unit, stat } by 1 for the rest of the fight, but not below 1.",
  doc_ja = "能力値の減少：能力値1つを、戦闘終了まで1減らす（1未満にはならない）。",
}, function(injury)
  local unit, stat = injury.unit, injury.stat
  if unit[stat] <= 1 then return end
  unit[stat] = unit[stat] - 1
  emit("injury", { unit = unit, stat = stat, value = unit[stat] })
end)

rule.define("critical.table", {
  doc = "The critical table, which the winner rolls on.",
  doc_ja = "痛打表：クリティカルで勝った側が振り、起きることを決める。",
}, dice_table("1d6", {
  { 1, { en = "a blow for the ages, doubled before defense", ja = "語り継がれる一撃。軽減前のダメージが2倍" }, function(hit)
    hit.multiplier = 2
  end },
  { 2, { en = "the link to the mech wavers", ja = "機体との接続が揺らぐ" }, function(hit)
    local target, attribute = hit.target, hit.weapon.attribute
    if target.defense[attribute] == 0 then return end
    target.defense[attribute] = target.defense[attribute] - 1
    emit("defense_lost", { unit = target, attribute = attribute, value = target.defense[attribute] })
  end },
  { 3, { en = "the Driver is hurt", ja = "御者が傷を負う" }, function(hit)
    rule.call("stat.injure", { unit = hit.target, stat = common.STAT_OF[hit.weapon.kind] })
  end },
  { 4, { en = "the mech's limbs seize up", ja = "機体の動きが鈍る" }, function(hit)
    rule.call("stat.injure", { unit = hit.target, stat = "reflex" })
  end },
  { 5, { en = "the strain eats into the Soul", ja = "負荷が魂魄の命を削る" }, function(hit)
    rule.call("lp.lose", { unit = hit.target, amount = 1 })
  end },
  { 6, { en = "straight through the Soul's seat", ja = "一撃が心座を貫く" }, function(hit)
    hit.no_damage = true
    if hit.target.overdrive then
      rule.call("soul.die", hit.target)
    else
      rule.call("hp.lose", { unit = hit.target, amount = hit.target.hp })
    end
  end },
}))
