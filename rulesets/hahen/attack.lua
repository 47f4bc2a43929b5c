-- The attack roll (命中判定).
--
-- An `attack` is { attacker, target, weapon, mode, distance, arc }. It may have an All-Out Attack's
-- `option`, and the flags `moving` (Move and Attack), `enters` (close combat) and `stray`.
local common = require("common")
local gear = require("gear")
local line = require("line")

-- Weapons. The subject of these is { unit, weapon }.

rule.define("weapon.refusal", { doc = "Why a weapon cannot be used now.", returns = "reason" }, function(use)
  local weapon = use.weapon
  if gear.ready(weapon) then return end
  if weapon.dropped then return { en = "the {weapon} is on the ground; pick it up with ready", ja = "{weapon}は落ちています。「準備」で拾ってください" } end
  return { en = "the {weapon} is not ready; use ready first", ja = "{weapon}は非準備です。先に「準備」を行ってください" }
end)

rule.define("weapon.reach", { doc = "The { near, far } meters that { weapon, mode } reaches. Reach C is 0.", returns = "table" }, function(use)
  local near, far = gear.read_reach(gear.stat(use.weapon, use.mode, "reach"))
  return { near = near, far = far }
end)

rule.define("weapon.stays_ready", { doc = "Whether a weapon is still ready after an attack.", returns = "boolean" }, function(_use)
  return true
end)

rule.define("weapon.level", { doc = "A fighter's own level with a weapon.", returns = "modifiers" }, function(use)
  if use.weapon.skill then return modifiers("skill", use.weapon.skill) end
  local style = rule.call("unarmed.style", use)
  return modifiers(style, use.unit[style])
end)

rule.define("weapon.off_hand", { doc = "What the hand that holds a weapon adds to skill.", returns = "integer" }, function(use)
  return use.unit.off_hand == use.weapon and use.weapon.hands == 1 and -4 or 0
end)

rule.define("weapon.too_weak", { doc = "-1 to skill for each point of ST below the weapon's least.", returns = "integer" }, function(use)
  return math.min(0, use.unit.st - (use.weapon.st or 0))
end)

rule.define("weapon.skill", { doc = "The level with those two.", returns = "modifiers" }, function(use)
  return rule.call("weapon.level", use):add("off_hand", rule.call("weapon.off_hand", use)):add("too_weak", rule.call("weapon.too_weak", use))
end)

-- Reach

rule.define("attack.refusal", { doc = "Why an attack cannot be made at its distance.", returns = "reason" }, function(attack)
  if gear.ranged(attack.mode) then return rule.call("range.refusal", attack) end
  local distance, near, far = attack.distance, gear.reach(attack.weapon, attack.mode)
  -- One who is out of the fight needs no closing with.
  if distance == 1 and near == 0 and not common.active(attack.target) then return end
  if distance == 0 and near > 0 then
    return {
      en = "only reach C works in close combat, and the {weapon} lacks it; add the movement leave",
      ja = "近接戦闘では距離Cの武器しか使えません。{weapon}を使うには離脱してください（leave）",
    }
  elseif distance > 0 and attack.attacker.posture == "crawling" then
    return { en = "a crawling fighter can attack only in close combat", ja = "這っている間は距離Cでしか攻撃できません" }
  elseif distance > far then
    return {
      en = "{target} is {distance} m away, and the {weapon} reaches {far}; get closer, as with the movement forward",
      ja = "{target}は{distance}m先にいて、{weapon}（距離{far}）は届きません。前進してください（forward）",
      distance = distance, far = far == 0 and "C" or far,
    }
  elseif distance < near then
    return {
      en = "{target} is too near for the {weapon}, which needs {near} m; add the movement back",
      ja = "{target}が近すぎます。{weapon}には{near}m必要です（back）",
      near = near,
    }
  end
end)

-- The target number

rule.define("melee.skill", {
  doc = "The target of a melee attack or feint, before the maneuver's own modifiers.",
  returns = "modifiers",
}, function(attack)
  local unit = attack.attacker
  local skill = rule.call("weapon.skill", { unit = unit, weapon = attack.weapon })
    :add("encumbrance", attack.weapon.fencing and -unit.encumbrance or 0)
    :add("posture", rule.call("posture.attack", unit))
    :add("evaluate", rule.call("evaluate.bonus", attack))
  return rule.call("skill.dx_based", { unit = unit, skill = skill })
end)

rule.define("attack.skill", { doc = "The target of an attack roll, before any cap.", returns = "modifiers" }, function(attack)
  local skill
  if gear.ranged(attack.mode) then
    skill = rule.call("ranged.skill", attack)
  else
    skill = rule.call("melee.skill", attack):add("determined", attack.option == "determined" and 4 or 0):add("moving", attack.moving and -4 or 0)
  end
  return skill:add("into_close_combat", rule.call("close.outside_penalty", attack))
end)

rule.define("attack.cap", "The most that an attack's target can be, or nothing.", function(attack)
  if attack.moving and not gear.ranged(attack.mode) or attack.stray and option.get("stray_roll") == "capped" then return 9 end
end)

-- The roll

rule.define("attack.declare", "Names the attack, and who else it could hit.", function(attack)
  local other = line.partner(attack.target)
  attack.bystander = other ~= attack.attacker and other or nil
  emit(attack.weapon.hands == 0 and not gear.ranged(attack.mode) and "strike" or attack.mode, {
    attacker = attack.attacker, target = attack.target, weapon = attack.weapon, distance = attack.distance,
  })
  queue("attack.roll", attack)
end)

rule.define("attack.roll", "Rolls to hit. A critical hit allows no defense.", function(attack)
  local skill = rule.call("attack.skill", attack):add("gm_modifier", take_modifier(attack.attacker))
  local cap = rule.call("attack.cap", attack)
  if cap then skill:add("cap", math.min(0, cap - skill.total)) end
  local result = rule.call("check.roll", {
    unit = attack.attacker, purpose = "attack", skill = skill, weapon = attack.weapon, ranged = gear.ranged(attack.mode), plain = attack.stray,
  })
  if not result.rolled then return end
  if result.grade == "critical" then
    attack.critical, attack.rolled = true, result.rolled
    emit("critical_hit", { attacker = attack.attacker, target = attack.target })
    queue("critical.hit", attack)
  elseif result.success then
    queue("defense.choose", attack)
  else
    emit(result.grade == "fumble" and "fumble" or "miss", { attacker = attack.attacker, target = attack.target })
    queue("close.stray", attack)
    if result.grade == "fumble" then queue("fumble.table", attack) end
    queue("attack.missed", attack)
  end
  queue("attack.finish", attack)
end)

rule.define("attack.missed", "Follows an attack roll that failed.", function(_attack) end)

rule.define("attack.finish", "Follows an attack and all that came of it: the weapon is spent, and the target is alert.", function(attack)
  local weapon = attack.weapon
  attack.target.unaware = false
  if attack.stray then return end
  if gear.ranged(attack.mode) then
    rule.call("ranged.spend", attack)
  elseif gear.held(weapon) and not rule.call("weapon.stays_ready", { unit = attack.attacker, weapon = weapon }) then
    rule.call("item.unready", { item = weapon })
  end
end)
