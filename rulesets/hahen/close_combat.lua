-- Close combat (簡易近接戦闘ルール): two fighters pressed together on one meter.
local common = require("common")
local gear = require("gear")
local line = require("line")

field("close_with", { doc = "The fighter that it is in close combat with.", kind = "unit" })

rule.define("close.needed", {
  doc = "Whether an act's weapon has only reach C, so that using it means entering close combat (挑む).",
  returns = "boolean",
}, function(act)
  if not act.mode or gear.ranged(act.mode) then return false end
  local _, far = gear.reach(act.weapon, act.mode)
  return far == 0 or act.actor.posture == "crawling"
end)

rule.define("close.refusal", {
  doc = "Why { unit } cannot enter close combat with a `target`. It is one against one.",
  returns = "reason",
}, function(entry)
  local own, theirs = line.partner(entry.unit), line.partner(entry.target)
  if own and not entry.leaves then
    return { en = "{actor} is in close combat with {other} already", ja = "{actor}はすでに{other}と近接戦闘中です", other = own }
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
  local sharing = lists.filter(fight.units(), function(other) return other.position == target.position and other ~= unit end)
  local outermost = lists.best(sharing, function(other) return -way * other.edge end)
  rule.call("movement.shift", { unit = unit, to = target.position })
  unit.edge = outermost.edge - way
  unit.close_with, target.close_with = target, unit
  emit("close_enter", entry)
end)

rule.define("close.end", "Any close combat of this fighter is over.", function(unit)
  local other = unit.close_with
  if other and other.close_with == unit then other.close_with = nil end
  unit.close_with = nil
end)

rule.define("close.leave", "A fighter declares that it leaves (離脱). There is no roll.", function(unit)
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

rule.define("close.limits", { doc = "Whether a `defense` may use only reach C.", returns = "boolean" }, function(defense)
  return (defense.inside or line.partner(defense.unit) ~= nil) and not (defense.enters and option.get("entry_defenses") == "full")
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
  return shield and line.partner(unit) and -shield.db or 0
end)

rule.define("close.discards_shield", { doc = "Rolls to be rid of a shield in close combat.", returns = "boolean" }, function(unit)
  return rule.call("check.stat", { unit = unit, stat = "dx", purpose = "discard_shield" }).success
end)

-- From outside. Such an attack has a `bystander`, the other fighter, and the roll against that one is a `stray`.

option.define("stray_roll", {
  doc = "Whether the roll against the other fighter is a normal one, or capped at 9.",
  doc_ja = "それた攻撃の判定を通常どおり行うか、上限9にするか",
  values = { "normal", "capped" },
  default = "normal",
})

rule.define("close.outside_penalty", { doc = "What an attack into close combat adds.", returns = "integer" }, function(attack)
  return (attack.bystander or attack.stray) and -2 or 0
end)

rule.define("close.stray", "An attack that missed or was dodged is rolled against the other fighter, once.", function(attack)
  if not attack.bystander then return end
  local stray = common.with(attack, { target = attack.bystander, stray = true, arc = "front" })
  stray.bystander = nil
  emit("stray", { attacker = stray.attacker, target = stray.target })
  queue("attack.roll", stray)
end)
