-- Rolls that need no fight. `typed.unit` and `typed.other` are stand-ins with no sheet.

local function check(unit, purpose, level)
  return rule.call("check.roll", { unit = unit, purpose = purpose, skill = modifiers("skill", level) })
end

local GRADED = { en = "{outcome}, margin {margin}", ja = "{outcome}（目標値との差 {margin}）" }
local TOO_LOW = { en = "failure: a target below 3 cannot be tried", ja = "失敗（目標値が3未満のため判定できない）" }

notation("check", {
  doc = "A success roll, with its margin, criticals and fumbles.",
  doc_ja = "成功判定を行い、目標値との差、クリティカル、ファンブルも示す",
  patterns = { "3D6<={level}", "check {level}", "判定 {level}" },
  example = "3d6<=12",
  roll = function(typed)
    local result = check(typed.unit, "check", typed.level)
    return {
      outcome = result.grade, total = result.rolled or 0, margin = result.margin, success = result.success,
      text = result.rolled and GRADED or TOO_LOW,
    }
  end,
})

local WINNERS = {
  first = { outcome = "win", text = { en = "the first wins, by {margin}", ja = "仕掛けた側の勝ち（勝利度{margin}）" } },
  second = { outcome = "loss", text = { en = "the second wins, by {margin}", ja = "受けた側の勝ち（勝利度{margin}）" } },
  tie = { outcome = "tie", text = { en = "a tie", ja = "引き分け" } },
}

notation("contest", {
  doc = "A quick contest between two levels.",
  doc_ja = "2つの目標値で即決勝負を行う",
  patterns = { "{first} vs {second}", "{first}対{second}" },
  example = "12 vs 10",
  roll = function(typed)
    local winner, margin = contest.quick(check(typed.unit, "contest", typed.first), check(typed.other, "resist", typed.second))
    return {
      outcome = WINNERS[winner].outcome, text = WINNERS[winner].text,
      total = winner == "second" and -margin or margin, margin = margin, success = winner == "first",
    }
  end,
})
