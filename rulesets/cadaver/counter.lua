-- The counter (突き返し): a defender who wins against a melee attack may strike back.
-- 白兵攻撃を防いだ側の突き返し。
local common = require("common")

option.define("counter_critical", {
  doc = "A defender who wins by 3 or more scores a critical.",
  doc_ja = "3以上の差で防御に勝つとクリティカルになる",
  default = true,
})

field("counter_due", {
  doc = "The counter that the unit has earned against an area attack. It waits until the hits are dealt.",
  doc_ja = "範囲攻撃に対して得た突き返し。攻撃のダメージ決定が済むまで待つ",
  values = { "none", "plain", "critical" },
})

question("counter", {
  doc = "Whether to strike back after winning a melee defense.",
  doc_ja = "白兵の防御判定に勝ったとき、突き返すかどうか",
  default = true,
  en = "Does {unit} counter {target}?",
  ja = "{unit}は{target}に突き返しますか？",
})

rule.define("counter.weapons", {
  doc = "The weapons that a unit can counter with.",
  doc_ja = "突き返しの武装：突き返しに使える武装を返す。",
  returns = "table",
}, function(unit)
  if rule.call("unit.unready", unit) then return {} end
  return lists.filter(common.equipped_weapons(unit), function(weapon) return weapon.kind == "melee" end)
end)

rule.define("attack.repelled", {
  doc = "The defender has won. It takes no damage, and may counter a melee attack.",
  doc_ja = "防御成功：勝った防御側はダメージを受けず、白兵攻撃に対しては突き返しができる。",
}, function(result)
  local defender, critical = result.target, result.critical
  emit("miss", { attacker = result.attacker, target = defender })
  local can_counter = result.weapon.kind == "melee" and #rule.call("counter.weapons", defender) > 0
  if not can_counter then
    if critical then queue("critical.without_damage", { attacker = defender, target = result.attacker }) end
  elseif result.area then
    defender.counter_due = critical and "critical" or "plain"
  else
    queue("counter.strike", { attacker = defender, target = result.attacker, critical = critical })
  end
end)

rule.define("attack.begin_area", {
  doc = "Begins an area attack afresh, even if its odds are asked for in the middle of another.",
  doc_ja = "範囲攻撃の開始：別の範囲攻撃の途中で確率を調べるときも含め、前の記録を消して範囲攻撃を始める。",
}, function(_attack)
  fight.area_rolled = false
  for _, unit in ipairs(fight.units()) do unit.counter_due = "none" end
end)

rule.define("attack.finish_area", {
  doc = "Ends an area attack. Its counters come after all of its hits, in turn order.",
  doc_ja = "範囲攻撃の終了：命中をすべて処理した後で、突き返しを行動順に行う。",
}, function(attack)
  fight.area_rolled = false
  fight.area_damage = 0
  fight.area_boosted = false
  for _, unit in ipairs(fight.order()) do
    if unit.counter_due ~= "none" then
      local critical = unit.counter_due == "critical"
      queue("counter.strike", { attacker = unit, target = attack.attacker, critical = critical })
      unit.counter_due = "none"
    end
  end
end)

rule.define("counter.strike", {
  doc = "Offers a counter. A counter deals its damage outright, with no new attack roll.",
  doc_ja = "突き返し：突き返すかどうかを尋ね、突き返すなら命中判定なしでダメージを与える。",
}, function(hit)
  local unit = hit.attacker
  local weapons = rule.call("counter.weapons", unit)
  if not common.active(unit) or not common.active(hit.target) or #weapons == 0 then return end
  if not ask("counter", unit, { about = hit }) then
    if hit.critical then queue("critical.without_damage", { attacker = unit, target = hit.target }) end
    return
  end
  hit.counter = true
  hit.weapon = ask("weapon", unit, { options = weapons, about = hit })
  emit(hit.critical and "critical_counter" or "counter", hit)
  queue("hit.land", hit)
end)
