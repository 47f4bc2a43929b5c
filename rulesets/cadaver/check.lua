-- Dice pools, and the plain check (判定).
-- 判定のダイス数と、通常の判定。
--
-- The subject of these rules is a `check`: { unit, stat, purpose, weapon, opponent }. Its purpose is
-- "attack", "defense" or "check". In a defense, `weapon` is the attacker's. In a check on one of the
-- sheet's skills, `stat` is the skill's name and `level` is its dice.
local common = require("common")

rule.define("pool.base", {
  doc = "The dice of a check before the focus penalty, reflex dice and bond dice. Gear and arts add dice here.",
  doc_ja = "基本のダイス数：連続ターゲット補正、反射ダイス、絆ダイスを入れる前のダイス数を、装備や戦技の分も含めて返す。",
  returns = "modifiers",
}, function(check)
  return modifiers(check.stat, check.level or check.unit[check.stat])
end)

rule.define("pool.hit_on", {
  doc = "The lowest face that counts as a success.",
  doc_ja = "成功になる出目：成功に数える、いちばん小さい出目を返す。",
  returns = "integer",
}, function(_check)
  return 5
end)

rule.define("pool.roll", {
  doc = "Rolls check.count dice and counts the successes.",
  doc_ja = "成功の数：決まった個数のダイスを振り、成功した個数を返す。",
  returns = "integer",
}, function(check)
  return roll.hits(check.purpose, check.count, 6, rule.call("pool.hit_on", check))
end)

rule.define("pool.score", {
  doc = "The score (達成値) of check.pool, with any modifier from the GM. A minion's score is its pool, unrolled.",
  doc_ja = "達成値：ダイス数にGMの修正を加えて達成値を出す（エネミーは振らず、ダイス数がそのまま達成値になる）。",
  returns = "integer",
}, function(check)
  check.pool:add("gm_modifier", take_modifier(check.unit))
  check.count = math.max(0, check.pool.total)
  if check.unit.kind == "minion" then
    emit(check.purpose .. "_score", { unit = check.unit, pool = check.pool, score = check.count })
    return check.count
  end
  local score = rule.call("pool.roll", check)
  emit(check.purpose .. "_roll", { unit = check.unit, pool = check.pool, score = score })
  return score
end)

-- Bond dice (絆ダイス)

option.define("bond_dice", {
  doc = "Which rolls bond dice may be added to.",
  doc_ja = "絆ダイスを足せる判定",
  values = { "defense", "any" },
  default = "defense",
})

field("bond", {
  doc = "Bond dice left. They do not come back by themselves.",
  doc_ja = "残りの絆ダイス。自然には戻らない",
  reset = "session",
})

question("bond_dice", {
  doc = "How many bond dice to add to the coming roll.",
  doc_ja = "この判定に足す絆ダイスの数",
  default = 0,
  en = "How many bond dice does {unit} add ({purpose})?",
  ja = "{unit}は絆ダイスをいくつ使いますか？（{purpose}）",
})

rule.define("bond.spend", {
  doc = "Asks for bond dice before a roll, and takes them.",
  doc_ja = "使う絆ダイス：判定の前に絆ダイスをいくつ足すかを尋ね、その分を消費する。",
  returns = "integer",
}, function(check)
  local unit = check.unit
  local allowed = check.purpose == "defense" or option.get("bond_dice") == "any"
  if not allowed or common.on_foot(unit) or unit.bond == 0 then return 0 end
  local spent = ask("bond_dice", unit, { max = math.min(unit.bond, 999), about = check })
  unit.bond = unit.bond - spent
  return spent
end)

rule.define("check.score", {
  doc = "Rolls an attack or a plain check.",
  doc_ja = "判定の達成値：命中判定や通常の判定を、絆ダイスも足して振る。",
  returns = "integer",
}, function(check)
  check.pool = rule.call("pool.base", check):add("bond_dice", rule.call("bond.spend", check))
  return rule.call("pool.score", check)
end)

-- Plain checks

local STATS = { "melee", "shooting", "reflex", "body", "technique", "magic", "will" }

question("stat", {
  doc = "The stat of a plain check, or of an attack on foot.",
  doc_ja = "判定や生身戦の攻撃に使う能力値",
  values = STATS,
  skills = true,
  en = "Which stat does {unit} use?",
  ja = "{unit}が使う能力値は？",
})

question("difficulty", {
  doc = "The successes that a plain check needs: 1, or 2 if hard, or 3 if extremely hard.",
  doc_ja = "判定に必要な達成値。ふつうは1、難しければ2、きわめて難しければ3",
  min = 1,
  default = 1,
  en = "How many successes does {unit} need?",
  ja = "{unit}の判定の目標値は？",
})

rule.define("check.grade", {
  doc = "Grades { score, difficulty }. A score 3 or more over the difficulty is a critical.",
  doc_ja = "判定の成否：達成値を目標値と比べて成否を決め、3以上上回ればクリティカルとする。",
  returns = { "failure", "success", "critical" },
}, function(check)
  if check.score < check.difficulty then return "failure" end
  if check.score - check.difficulty >= 3 then return "critical" end
  return "success"
end)

action("check", {
  doc = "Makes a plain check with a stat or a skill. It uses no action.",
  doc_ja = "能力値か技能で判定を行う（アクションを使わない）",
  refusal = function(act) return common.down_refusal(act.actor) end,
  args = {
    {
      question = "stat",
      options = function(act)
        local options = { unpack(STATS) }
        for name in pairs(act.actor.skill_levels) do table.insert(options, name) end
        return options
      end,
      refusal = function(act)
        if not lists.contains(STATS, act.stat) and not act.actor.skill_levels[act.stat] then
          return { en = "{actor} has no {stat}; name another stat", ja = "{actor}は{stat}を持っていません" }
        end
      end,
    },
    {
      question = "difficulty",
      optional = true,
      options = function() return { 1, 2, 3 } end,
      refusal = function(act)
        if act.difficulty < 1 then
          return { en = "a check needs at least 1 success", ja = "目標値は1以上にしてください" }
        end
      end,
    },
  },
  step = function(act)
    local check = { unit = act.actor, stat = act.stat, purpose = "check", difficulty = act.difficulty }
    check.level = act.actor.skill_levels[act.stat]
    check.score = rule.call("check.score", check)
    local grade = rule.call("check.grade", check)
    emit("check", { unit = act.actor, score = check.score, difficulty = act.difficulty, grade = grade })
  end,
})
