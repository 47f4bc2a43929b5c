-- Major wounds (大怪我), knockdown and stun (朦朧).
-- 大怪我と、転倒判定、朦朧状態。
local common = require("common")

local STUNS = { "none", "physical", "mental" }

sheet("stun", {
  doc = "The stun that the fighter starts with. Surprise is mental stun.",
  doc_ja = "開始時の朦朧状態。不意を打たれた場合は「精神的」",
  values = STUNS,
  default = "none",
})
field("stun", {
  doc = "The kind of stun that the fighter suffers. A stunned fighter can only Do Nothing.",
  doc_ja = "朦朧状態の種類。朦朧としている間は「何もしない」しか選べない",
  values = STUNS,
})
field("dazed", {
  doc = "The fighter shook off stun in this turn, and still defends as if stunned.",
  doc_ja = "このターンに朦朧状態から回復したが、能動防御のペナルティは残っている",
  default = false,
  reset = "turn",
})

rule.define("injury.major", {
  doc = "Whether { unit, amount } is a major wound: more than half of the fighter's HP.",
  doc_ja = "大怪我かどうか：その負傷が、HPの最大値の半分を超える大怪我かどうかを返す。",
  returns = "boolean",
}, function(wound)
  return 2 * wound.amount > wound.unit.sheet.hp
end)

rule.define("knockdown.skill", {
  doc = "The target of a fighter's roll against a major wound.",
  doc_ja = "転倒判定の目標値：大怪我に耐える判定の目標値を返す。",
  returns = "modifiers",
}, function(unit)
  return rule.call("skill.stat", { unit = unit, stat = "ht" })
end)

rule.define("knockdown.roll", {
  doc = "A failed roll stuns and fells the fighter. A failure by 5 or more, or a fumble, knocks it out.",
  doc_ja = "転倒判定：失敗すると朦朧状態になって転倒し、5以上の差の失敗かファンブルなら気絶する。",
}, function(unit)
  if not common.active(unit) then return end
  emit("major_wound", { unit = unit })
  local skill = rule.call("knockdown.skill", unit)
  local result = rule.call("check.roll", { unit = unit, purpose = "knockdown", skill = skill })
  if result.success then return end
  if result.margin <= -5 or result.grade == "fumble" then return rule.call("consciousness.lose", unit) end
  unit.stun = "physical"
  emit("stunned", { unit = unit })
  rule.call("unit.fall", unit)
end)

rule.define("stun.defense", {
  doc = "What stun adds to every defense.",
  doc_ja = "朦朧状態の防御修正：朦朧状態によって、すべての能動防御に加わる修正を返す。",
  returns = "integer",
}, function(unit)
  if unit.stun ~= "none" or unit.dazed then return -4 end
  return 0
end)

rule.define("stun.skill", {
  doc = "The target of a fighter's roll to shake off stun.",
  doc_ja = "朦朧回復の目標値：朦朧状態から回復する判定の目標値を返す。",
  returns = "modifiers",
}, function(unit)
  local stat = unit.stun == "mental" and "iq" or "ht"
  return rule.call("skill.stat", { unit = unit, stat = stat })
end)

rule.define("stun.recover", {
  doc = "A stunned fighter rolls at the end of its turn, to act again in the next.",
  doc_ja = "朦朧からの回復判定：自分のターンの終わりに判定し、成功すれば次のターンから行動できる。",
}, function(unit)
  local result = rule.call("check.roll", { unit = unit, purpose = "stun", skill = rule.call("stun.skill", unit) })
  if not result.success then return emit("still_stunned", { unit = unit }) end
  unit.stun = "none"
  unit.dazed = true
  emit("stun_over", { unit = unit })
end)

rule.after("maneuver.do_nothing", function(act)
  if act.actor.stun ~= "none" then queue("stun.recover", act.actor) end
end)
