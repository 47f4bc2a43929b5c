-- Rolls that need no fight. `typed.unit` and `typed.other` are stand-ins with no sheet.
-- 戦闘の外でも振れるダイスコマンド。
local damage_text = require("damage_text")

local function check(unit, purpose, level, dice_modifier)
  return rule.call("check.roll", {
    unit = unit, purpose = purpose, skill = modifiers("skill", level), dice_modifier = dice_modifier,
  })
end

local GRADED = { en = "{outcome}, margin {margin}", ja = "{outcome}（目標値との差 {margin}）" }
local TOO_LOW = { en = "failure: a target below 3 cannot be tried", ja = "失敗（目標値が3未満のため判定できない）" }

notation("check", {
  doc = "A success roll, with its margin, criticals and fumbles.",
  doc_ja = "成功判定を行い、目標値との差、クリティカル、ファンブルも示す",
  patterns = { "3D6{modifier:signed}<={level}", "check {level}", "判定 {level}" },
  aliases = { ["{level}-3D6{modifier:signed}"] = "3D6{modifier:signed}<={level}" },
  example = "3d6<=12",
  roll = function(typed)
    local modifier = typed.modifier
    if modifier == 0 then modifier = nil end
    local result = check(typed.unit, "check", typed.level, modifier)
    local verdict = { outcome = result.grade, margin = result.margin, success = result.success }
    if result.rolled then
      verdict.total = result.rolled + (modifier or 0)
      verdict.text = GRADED
    else
      verdict.total = 0
      verdict.text = TOO_LOW
    end
    return verdict
  end,
})

local WINNERS = {
  first = { outcome = "win", text = { en = "the first wins, by {margin}", ja = "仕掛けた側の勝ち（勝利度{margin}）" } },
  second = {
    outcome = "loss", text = { en = "the second wins, by {margin}", ja = "受けた側の勝ち（勝利度{margin}）" },
  },
  tie = { outcome = "tie", text = { en = "a tie", ja = "引き分け" } },
}

notation("contest", {
  doc = "A quick contest between two levels.",
  doc_ja = "2つの目標値で即決勝負を行う",
  patterns = { "{first} vs {second}", "{first}対{second}" },
  example = "12 vs 10",
  roll = function(typed)
    local first = check(typed.unit, "contest", typed.first)
    local second = check(typed.other, "resist", typed.second)
    local winner, margin = contest.quick(first, second)
    return {
      outcome = WINNERS[winner].outcome,
      text = WINNERS[winner].text,
      total = winner == "second" and -margin or margin,
      margin = margin,
      success = winner == "first",
    }
  end,
})

notation("damage", {
  doc = "Damage with a multiplier, an armor divisor in brackets, or both.",
  doc_ja = "倍率や、かっこ書きの徹甲除数が付いたダメージを振る",
  example = "6dx2(3)",
  expand = function(text)
    local damage, rest = damage_text.read_start(text)
    if not damage or not (damage.multiplier or damage.divisor) then return nil end
    -- Something like dx12 is about DX, and 2d*1d4 multiplies by dice.
    if text:match("^dx") or rest:match("^d") then return nil end
    -- Plain notation already reads 6d*2 and (2d+1)*2 as they are meant.
    local plain_product = text:match("^%d*d%d* *%*") or text:match("^%b() *%*")
    if plain_product and not damage.divisor then return nil end

    local refusal = damage_text.refusal(damage)
    if refusal then return { refusal = refusal } end

    local note
    if damage.divisor then
      note = { en = "armor divisor {divisor}", ja = "徹甲除数{divisor}", divisor = tostring(damage.divisor) }
    end
    return { sum = damage_text.write(damage), rest = rest, note = note }
  end,
})
