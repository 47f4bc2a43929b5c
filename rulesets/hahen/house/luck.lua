-- Once a session, a fighter may roll a failed check again, and must keep the second roll.
-- 幸運：セッションに1回、失敗した判定を振り直せる。結果は2回目に従う。

sheet("luck", { doc = "How many rerolls the fighter has each session.", doc_ja = "1セッションに振り直せる回数", default = 1, min = 0, max = 9 })
field("luck", { doc = "How many rerolls the fighter has left.", doc_ja = "振り直せる残りの回数", reset = "session" })

question("use_luck", {
  doc = "Whether to spend luck on a failed roll.",
  doc_ja = "失敗した判定に幸運を使うかどうか",
  default = false,
  en = "{unit} rolled {rolled} against {level} ({purpose}). Spend luck?",
  ja = "{unit}の{purpose}は目標値{level}に対して{rolled}でした。幸運を使いますか？",
})
words { luck = { ja = "幸運" }, use_luck = { ja = "幸運の使用" } }
event("luck", {
  name = { en = "lucky reroll", ja = "幸運の振り直し" },
  en = "{unit} would fail {dice}, and trusts to luck.",
  ja = "{unit}は失敗しかけたが {dice}、幸運に賭けた。",
})

rule.adjust("check.dice", function(rolled, check)
  if check.unit.luck == 0 then return rolled end
  check.rolled = rolled
  local grade = rule.call("check.grade", check)
  if grade == "success" or grade == "critical" then return rolled end
  if not ask("use_luck", check.unit, { about = check }) then return rolled end
  check.unit.luck = check.unit.luck - 1
  emit("luck", { unit = check.unit })
  return roll.sum(check.purpose, "3d6")
end)

local VITAL = { "defense", "knockdown", "consciousness", "death" }

rule.define("tactics.use_luck", {
  doc = "Saves luck for a roll that keeps the fighter in the fight and is likely to succeed.",
  doc_ja = "幸運の方針：戦い続けるのに欠かせず、成功も見込める判定のために幸運を取っておく。",
}, function(q)
  return lists.contains(VITAL, q.about.purpose) and q.about.level >= 10
end)
