-- Rolls and contests that the GM calls for. They take no maneuver.
-- GMが求める判定と勝負。
local common = require("common")

local STATS = { "st", "dx", "iq", "ht", "will", "per", "brawling", "boxing", "karate", "judo", "skill" }

question("stat", {
  doc = "What to roll against.",
  doc_ja = "判定に使う能力値や技能",
  values = STATS,
  skills = true,
  en = "What does {unit} roll against?",
  ja = "{unit}は何で判定しますか？",
})

question("opposing_stat", {
  doc = "What the other side of a contest rolls against.",
  doc_ja = "勝負の相手が使う能力値や技能",
  values = STATS,
  skills = true,
  en = "What does {target} roll against?",
  ja = "{target}は何で判定しますか？",
})

question("level", {
  doc = "The level to roll against, for a skill that is not on the sheet.",
  doc_ja = "シートにない技能で判定するときの技能レベル",
  min = 1,
  default = 10,
  en = "What is {unit}'s level?",
  ja = "{unit}の技能レベルは？",
})
question("opposing_level", {
  doc = "The level that the other side rolls against, for a skill that is not on its sheet.",
  doc_ja = "勝負の相手がシートにない技能を使うときの技能レベル",
  min = 1,
  default = 10,
  en = "What is {target}'s level?",
  ja = "{target}の技能レベルは？",
})

question("modifier", {
  doc = "The GM's modifier to the actor's target.",
  doc_ja = "GMが目標値に加える修正",
  min = -10,
  default = 0,
  en = "What modifier does {unit} have?",
  ja = "{unit}の判定への修正は？",
})

question("contest", {
  doc = "The kind of contest. In a resistance, the actor must both succeed and win.",
  doc_ja = "勝負の種類。抵抗判定では、仕掛けた側は成功したうえで勝つ必要がある",
  values = { "quick", "regular", "resistance" },
  en = "What kind of contest?",
  ja = "勝負の種類は？",
})

--- An argument that names a stat. `whose` is "actor" or "target", the fighter who must have that stat.
local function stat_argument(id, whose, default)
  return {
    question = id,
    default = default,
    options = function(act)
      local options = { unpack(STATS) }
      for name in pairs(act[whose].skill_levels) do table.insert(options, name) end
      return options
    end,
    refusal = function(act)
      local unit, stat = act[whose], act[id]
      if stat == "skill" or unit.skill_levels[stat] or (lists.contains(STATS, stat) and unit[stat]) then return end
      return {
        en = "{who} has no {skill}; name another stat",
        ja = "{who}は{skill}を持っていません",
        who = unit,
        skill = stat,
      }
    end,
  }
end

--- An argument that offers the numbers from `first` to `last`, and accepts others. `more` holds its further keys.
local function number_argument(id, first, last, more)
  return common.with({
    question = id,
    options = function()
      local options = {}
      for number = first, last do table.insert(options, number) end
      return options
    end,
    refusal = function(act)
      if math.abs(act[id]) > 999 then
        return { en = "keep the number within 999", ja = "数値は±999以内にしてください" }
      end
    end,
  }, more)
end

local function level_argument(id, stat)
  return number_argument(id, 3, 20, { needed = function(act) return act[stat] == "skill" end })
end

local MODIFIER = number_argument("modifier", -5, 5, { default = 0 })

local function skill_of(unit, stat, level)
  if stat == "skill" then return modifiers("skill", level) end
  -- The sheet does not say which attribute a skill rests on, so any shock is for the GM to apply.
  if unit.skill_levels[stat] then return modifiers(stat, unit.skill_levels[stat]) end
  return rule.call("skill.stat", { unit = unit, stat = stat })
end

local function actors_skill(act) return skill_of(act.actor, act.stat, act.level):add("modifier", act.modifier) end

action("check", {
  doc = "Makes a plain success roll. It takes no maneuver.",
  doc_ja = "成功判定を行う（戦闘行動を使わない）",
  args = { stat_argument("stat", "actor"), level_argument("level", "stat"), MODIFIER },
  step = function(act) rule.call("check.roll", { unit = act.actor, purpose = "check", skill = actors_skill(act) }) end,
})

action("contest", {
  doc = "Makes a quick or regular contest, or a resistance roll, against another fighter. It takes no maneuver.",
  doc_ja = "即決勝負、通常の勝負、抵抗判定を行う（戦闘行動を使わない）",
  args = {
    stat_argument("stat", "actor"),
    level_argument("level", "stat"),
    { question = "target", refusal = common.self_refusal },
    stat_argument("opposing_stat", "target", function(act) return act.stat end),
    level_argument("opposing_level", "opposing_stat"),
    { question = "contest", default = "quick" },
    MODIFIER,
  },
  step = function(act) rule.call("contest.round", act) end,
})

rule.define("contest.even_out", {
  doc = "What a regular contest adds to the targets { first, second }, so that it does not drag on.",
  doc_ja = "勝負の目標値の調整：通常の勝負が長引かないよう、双方の目標値に加える値を返す。",
  returns = "table",
}, function(levels)
  local first, second = levels.first, levels.second
  local low, high = math.min(first, second), math.max(first, second)
  -- Very high targets are scaled down together, so that the lower becomes 10.
  if low > 20 then
    return { first = math.floor(first * 10 / low) - first, second = math.floor(second * 10 / low) - second }
  end
  -- Two low or two high targets move by the same amount, so that the lower becomes 10.
  local shift = 0
  if high <= 6 or low >= 14 then shift = 10 - low end
  return { first = shift, second = shift }
end)

rule.define("contest.round", {
  doc = "Both sides roll once. A regular contest goes on until just one succeeds.",
  doc_ja = "勝負の判定：双方が1回ずつ振り、通常の勝負なら片方だけが成功するまで繰り返す。",
}, function(act)
  local first_skill = actors_skill(act)
  local second_skill = skill_of(act.target, act.opposing_stat, act.opposing_level)
  local judge = contest.quick
  if act.contest == "regular" then
    judge = contest.regular
    local shift = rule.call("contest.even_out", { first = first_skill.total, second = second_skill.total })
    first_skill:add("evened_out", shift.first)
    second_skill:add("evened_out", shift.second)
  end
  local first = rule.call("check.roll", { unit = act.actor, purpose = "contest", skill = first_skill })
  local second = rule.call("check.roll", { unit = act.target, purpose = "resist", skill = second_skill })
  local winner, margin = judge(first, second)
  local overcomes = first.success and winner == "first"
  if act.contest == "resistance" and not overcomes then
    emit("resisted", { unit = act.target })
  elseif winner == "first" then
    emit("contest_won", { unit = act.actor, margin = margin })
  elseif winner == "second" then
    emit("contest_won", { unit = act.target, margin = margin })
  elseif act.contest == "regular" then
    queue("contest.round", act)
  else
    emit("contest_tied")
  end
end)
