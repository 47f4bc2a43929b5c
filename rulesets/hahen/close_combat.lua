-- Close combat (簡易近接戦闘ルール): two fighters pressed together on one meter.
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
  returns = "boolean",
}, function(act)
  if not act.mode or gear.ranged(act.mode) then return false end
  local _, far = gear.reach(act.weapon, act.mode)
  return far == 0 or act.actor.posture == "crawling"
end)

rule.define("close.refusal", {
  doc = "Why { unit } cannot enter close combat with a `target`. Close combat is one against one.",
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

rule.define("close.enter", "{ unit } steps into the meter of its `target`. There is no roll.", function(entry)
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

rule.define("close.end", "Ends any close combat that a fighter is in.", function(unit)
  local other = unit.close_with
  if other and other.close_with == unit then other.close_with = nil end
  unit.close_with = nil
end)

rule.define("close.leave", "A fighter leaves close combat (離脱). There is no roll.", function(unit)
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
  returns = "integer",
}, function(unit)
  local shield = gear.worn_shield(unit)
  if shield and line.partner(unit) then return -shield.db end
  return 0
end)

rule.define("close.discards_shield", {
  doc = "Rolls to be rid of a shield in close combat.",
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
  returns = "integer",
}, function(attack)
  if attack.bystander or attack.stray then return -2 end
  return 0
end)

rule.define("close.stray", {
  doc = "An attack that missed or was dodged is rolled against the other fighter, once.",
}, function(attack)
  if not attack.bystander then return end
  local stray = common.with(attack, { target = attack.bystander, stray = true, arc = "front" })
  stray.bystander = nil
  emit("stray", { attacker = stray.attacker, target = stray.target })
  queue("attack.roll", stray)
end)
