-- Rolls that need no fight. `typed.unit` and `typed.other` are stand-ins with no sheet.
-- 戦闘の外でも振れるダイスコマンド。

local function score(unit, purpose, count, opponent)
  return rule.call("pool.score", {
    unit = unit, opponent = opponent, stat = "melee", purpose = purpose, pool = modifiers("dice", count),
  })
end

notation("contest", {
  doc = "An attack of so many dice against a defense of so many.",
  doc_ja = "命中判定と防御判定のダイス数で対抗判定を行う",
  patterns = { "{attack} vs {defense}", "{attack}対{defense}" },
  example = "5 vs 4",
  roll = function(typed)
    local attack = score(typed.unit, "attack", typed.attack, typed.other)
    local defense = score(typed.other, "defense", typed.defense, typed.unit)
    local lead = attack - defense
    local outcome = rule.call("attack.outcome", { attacker = typed.unit, target = typed.other, lead = lead })
    return { outcome = outcome, total = lead, margin = math.abs(lead), success = lead > 0 }
  end,
})

notation("check", {
  doc = "A plain check of so many dice, and the successes that it needs if more than 1.",
  doc_ja = "ダイス数と目標値（省略すると1）で判定を行う",
  patterns = { "check {count}", "check {count}>={difficulty}", "判定 {count}", "判定 {count}>={difficulty}" },
  example = "check 5>=2",
  roll = function(typed)
    local check = { unit = typed.unit, stat = "melee", purpose = "check", difficulty = typed.difficulty or 1 }
    check.score = score(typed.unit, "check", typed.count)
    local grade = rule.call("check.grade", check)
    return {
      outcome = grade, total = check.score, margin = check.score - check.difficulty, success = grade ~= "failure",
    }
  end,
})
