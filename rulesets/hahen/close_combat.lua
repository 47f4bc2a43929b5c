-- Close combat (簡易近接戦闘ルール): two fighters pressed together on one meter.
-- 近接戦闘：2人が同じ位置で密着して戦う。
local common = require("common")
local gear = require("gear")
local line = require("line")

field("close_with", {
  doc = "The foe that the fighter is in close combat with.",
  doc_ja = "近接戦闘の相手",
  kind = "unit",
})

rule.define("close.needed", {
  doc = "Whether an act's weapon has only reach C, so that using it means entering close combat (挑む).",
  doc_ja = "近接戦闘が必要か：武器の長さがCだけで、使うには近接戦闘を挑む必要があるかどうかを返す。",
  returns = "boolean",
}, function(act)
  if not act.mode or gear.ranged(act.mode) then return false end
  local _, far = gear.reach(act.weapon, act.mode)
  return far == 0 or act.actor.posture == "crawling"
end)

rule.define("close.refusal", {
  doc = "Why { unit } cannot enter close combat with a `target`. Close combat is one against one.",
  doc_ja = "挑めない理由：目標に近接戦闘を挑めない理由を返す（近接戦闘は1対1に限る）。",
  returns = "reason",
}, function(entry)
  local own, theirs = line.partner(entry.unit), line.partner(entry.target)
  if own and not entry.leaves then
    return {
      en = "{actor} is in close combat with {other} already",
      ja = "{actor}はすでに{other}と近接戦闘中です",
      other = own,
    }
  end
  if theirs and theirs ~= entry.unit then
    return {
      en = "{target} is in close combat with {other}, and it is one against one; use a longer weapon",
      ja = "{target}は{other}と近接戦闘中です。近接戦闘は1対1でしか行えません",
      other = theirs,
    }
  end
end)

rule.define("close.enter", {
  doc = "{ unit } steps into the meter of its `target`. There is no roll.",
  doc_ja = "近接戦闘の開始：判定なしで、目標のいる位置へ踏み込む。",
}, function(entry)
  local unit, target = entry.unit, entry.target
  local way = line.direction(unit, target)
  -- The fighter takes its place at the near end of the meter, outside everyone who is there already.
  local sharing = lists.filter(fight.units(), function(other)
    return other.position == target.position and other ~= unit
  end)
  local outermost = lists.best(sharing, function(other) return -way * other.edge end)
  rule.call("movement.shift", { unit = unit, to = target.position })
  unit.edge = outermost.edge - way
  unit.close_with = target
  target.close_with = unit
  emit("close_enter", entry)
end)

rule.define("close.end", {
  doc = "Ends any close combat that a fighter is in.",
  doc_ja = "近接戦闘の終了：そのユニットが近接戦闘中なら、それを終わらせる。",
}, function(unit)
  local other = unit.close_with
  if other and other.close_with == unit then other.close_with = nil end
  unit.close_with = nil
end)

rule.define("close.leave", {
  doc = "A fighter leaves close combat (離脱). There is no roll.",
  doc_ja = "近接戦闘からの離脱：判定なしで、近接戦闘から抜ける。",
}, function(unit)
  emit("close_leave", { unit = unit, target = unit.close_with })
  rule.call("close.end", unit)
end)

-- Inside

option.define("entry_defenses", {
  doc = "Whether the limits of close combat apply to the attack that enters it.",
  doc_ja = "近接戦闘に入るときの攻撃にも、近接戦闘の制限をかけるか",
  values = { "limited", "full" },
  default = "limited",
})

rule.define("close.limits", {
  doc = "Whether a `defense` may use only reach C.",
  doc_ja = "長さCに限られるか：その能動防御に、長さCの武器しか使えないかどうかを返す。",
  returns = "boolean",
}, function(defense)
  if not defense.inside and not line.partner(defense.unit) then return false end
  if defense.enters and option.get("entry_defenses") == "full" then return false end
  return true
end)

option.define("shield_hinders_parry", {
  doc = "The shield's penalty in close combat also lowers the skill behind a Parry.",
  doc_ja = "近接戦闘での盾のペナルティを、受けの元になる技能にもかける",
  default = false,
})

rule.define("close.shield_penalty", {
  doc = "What a worn shield adds to a fighter's rolls on DX and its skills in close combat.",
  doc_ja = "近接戦闘中の盾の修正：近接戦闘中、着けている盾のせいで敏捷力とそれが基準の技能に加わる修正を返す。",
  returns = "integer",
}, function(unit)
  local shield = gear.worn_shield(unit)
  if shield and line.partner(unit) then return -shield.db end
  return 0
end)

rule.define("close.discards_shield", {
  doc = "Rolls to be rid of a shield in close combat.",
  doc_ja = "盾を捨てる判定：近接戦闘中に盾を捨てられるかどうかを判定する。",
  returns = "boolean",
}, function(unit)
  return rule.call("check.stat", { unit = unit, stat = "dx", purpose = "discard_shield" }).success
end)

-- Attacks from outside
--
-- The target's partner in close combat is the attack's `bystander`. An attack that is rolled again, against the
-- bystander, has the flag `stray`.

option.define("stray_roll", {
  doc = "Whether the roll against the other fighter is a normal one, or capped at 9.",
  doc_ja = "それた攻撃の判定を通常どおり行うか、上限9にするか",
  values = { "normal", "capped" },
  default = "normal",
})

rule.define("close.outside_penalty", {
  doc = "The penalty for attacking into a close combat from outside.",
  doc_ja = "外からの攻撃の修正：近接戦闘中の目標を、外から攻撃するときのペナルティを返す。",
  returns = "integer",
}, function(attack)
  if attack.bystander or attack.stray then return -2 end
  return 0
end)

rule.define("close.stray", {
  doc = "An attack that missed or was dodged is rolled against the other fighter, once.",
  doc_ja = "それた攻撃：外れるかよけられた攻撃で、近接戦闘のもう一方に1回だけ命中判定を行う。",
}, function(attack)
  if not attack.bystander then return end
  local stray = common.with(attack, { target = attack.bystander, stray = true, arc = "front" })
  stray.bystander = nil
  emit("stray", { attacker = stray.attacker, target = stray.target })
  queue("attack.roll", stray)
end)
