-- Rolls and contests that the GM calls for. They take no maneuver.
local common = require("common")

local STATS = { "st", "dx", "iq", "ht", "will", "per", "brawling", "boxing", "karate", "judo", "skill" }

question("stat", { doc = "What to roll against.", values = STATS, en = "What does {unit} roll against?", ja = "{unit}は何で判定しますか？" })

question("opposing_stat", {
  doc = "What the other side of a contest rolls against.",
  values = STATS,
  en = "What does {target} roll against?",
  ja = "{target}は何で判定しますか？",
})

question("level", { doc = "The level of any other skill.", min = 1, default = 10, en = "What is {unit}'s level?", ja = "{unit}の技能レベルは？" })
question("opposing_level", { doc = "The same for the other side.", min = 1, default = 10, en = "What is {target}'s level?", ja = "{target}の技能レベルは？" })

question("modifier", {
  doc = "The GM's modifier to the actor's target.",
  min = -10,
  default = 0,
  en = "What modifier does {unit} have?",
  ja = "{unit}の判定への修正は？",
})

question("contest", {
  doc = "The kind of contest. In a resistance, the actor must both succeed and win.",
  values = { "quick", "regular", "resistance" },
  en = "What kind of contest?",
  ja = "勝負の種類は？",
})

local function stat_argument(id, whose, default)
  return { question = id, default = default, refusal = function(act)
    if act[id] == "skill" or act[whose][act[id]] then return end
    return { en = "{who} has no {skill}; name another stat", ja = "{who}は{skill}を持っていません", who = act[whose], skill = act[id] }
  end }
end

local function number_argument(id, first, last, more)
  return common.with({
    question = id,
    options = function()
      local options = {}
      for number = first, last do table.insert(options, number) end
      return options
    end,
    refusal = function(act)
      if math.abs(act[id]) > 999 then return { en = "keep the number within 999", ja = "数値は±999以内にしてください" } end
    end,
  }, more)
end

local function level_argument(id, stat)
  return number_argument(id, 3, 20, { needed = function(act) return act[stat] == "skill" end })
end

local MODIFIER = number_argument("modifier", -5, 5, { default = 0 })

local function skill_of(unit, stat, level)
  return stat == "skill" and modifiers("skill", level) or rule.call("skill.stat", { unit = unit, stat = stat })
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
  returns = "table",
}, function(levels)
  local first, second = levels.first, levels.second
  local low, high = math.min(first, second), math.max(first, second)
  if low > 20 then return { first = math.floor(first * 10 / low) - first, second = math.floor(second * 10 / low) - second } end
  local shift = (high <= 6 or low >= 14) and 10 - low or 0
  return { first = shift, second = shift }
end)

rule.define("contest.round", "Both sides roll once. A regular contest goes on until just one succeeds.", function(act)
  local first, second = actors_skill(act), skill_of(act.target, act.opposing_stat, act.opposing_level)
  if act.contest == "regular" then
    local shift = rule.call("contest.even_out", { first = first.total, second = second.total })
    first:add("evened_out", shift.first)
    second:add("evened_out", shift.second)
  end
  first = rule.call("check.roll", { unit = act.actor, purpose = "contest", skill = first })
  second = rule.call("check.roll", { unit = act.target, purpose = "resist", skill = second })
  local winner, margin = (act.contest == "regular" and contest.regular or contest.quick)(first, second)
  if act.contest == "resistance" and not (first.success and winner == "first") then
    emit("resisted", { unit = act.target })
  elseif winner ~= "tie" then
    emit("contest_won", { unit = winner == "first" and act.actor or act.target, margin = margin })
  elseif act.contest == "regular" then
    queue("contest.round", act)
  else
    emit("contest_tied")
  end
end)
