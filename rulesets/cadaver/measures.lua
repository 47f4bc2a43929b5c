-- What the odds report about each unit and each side, up to the moment that the fight is decided.

measure("falls", {
  doc = "The unit goes down or dies, even if it stands up again.",
  doc_ja = "戦闘不能になるか死亡する。あとで復帰した場合も数える",
  en = "falls", ja = "戦闘不能",
  event = { "down", "death" },
})

measure("dies", { doc = "The unit's Soul dies.", doc_ja = "魂魄が死亡する", en = "dies", ja = "死亡", event = "death" })

measure("overdrive", {
  doc = "The unit enters overdrive.",
  doc_ja = "励起する",
  en = "overdrive", ja = "励起", event = "overdrive",
})

measure("damage_dealt", {
  doc = "The damage of the unit's hits and counters, after defense.",
  doc_ja = "攻撃と突き返しで与えた、防御力を引いた後のダメージ",
  en = "damage dealt", ja = "与ダメージ",
  event = "damage", who = "attacker", amount = "dealt",
})

measure("damage_taken", {
  doc = "The damage of the hits and counters on the unit, after defense. Costs and fire are no part of it.",
  doc_ja = "攻撃と突き返しで受けた、防御力を引いた後のダメージ。コストと炎上は含まない",
  en = "damage taken", ja = "被ダメージ",
  event = "damage", who = "target", amount = "dealt",
})

measure("hp_left", {
  doc = "The unit's HP, before any recovery.",
  doc_ja = "戦闘後の修復を行う前のHP",
  en = "HP left", ja = "残りHP", field = "hp",
})

-- The short names of events. In English, an event that has none is called by its id.

for id, ja in pairs {
  delay = "遅延", stand = "復帰", turn = "手番", engage = "接敵", regroup = "合流", move = "移動", withdraw = "離脱",
  swap = "武装交換", draw = "武装を構える", connect = "接続", revive = "回生", art = "戦技", auto_art = "オートの戦技",
  area_attack = "範囲攻撃", attack_roll = "命中判定", defense_roll = "防御判定", check_roll = "判定のロール",
  check = "判定", hit = "命中", critical_hit = "クリティカル命中", tie = "同値", miss = "防御成功", counter = "突き返し",
  critical_counter = "クリティカルの突き返し", damage = "ダメージ決定", no_damage = "ダメージなし",
  heal = "HP回復", no_healing = "回復無効", overdrive = "励起", down = "戦闘不能", death = "死亡",
  overpowered = "無抵抗で敗北", recovery = "修復",
} do
  words { ["event." .. id] = { ja = ja } }
end

words {
  ["event.strike"] = { en = "melee attack", ja = "白兵攻撃" },
  ["event.shot"] = { en = "ranged attack", ja = "射撃攻撃" },
  ["event.foot_attack"] = { en = "attack on foot", ja = "生身の攻撃" },
  ["event.foot_defeat"] = { en = "defeat on foot", ja = "生身戦の敗北" },
  ["event.attack_score"] = { en = "fixed attack", ja = "固定値の命中判定" },
  ["event.defense_score"] = { en = "fixed defense", ja = "固定値の防御判定" },
  ["event.check_score"] = { en = "fixed check", ja = "固定値の判定" },
  ["event.decisive"] = { en = "decisive moment", ja = "決定打" },
  ["event.injury"] = { en = "stat lowered", ja = "能力値の低下" },
  ["event.defense_lost"] = { en = "defense lowered", ja = "防御力の低下" },
  ["event.hp_lost"] = { en = "HP lost", ja = "HP減少" },
  ["event.lp_lost"] = { en = "LP lost", ja = "LP減少" },
  ["event.release"] = { en = "overdrive released", ja = "励起解除" },
  ["event.bare_recovery"] = { en = "recovery to 1 HP", ja = "HP1での修復" },
}
