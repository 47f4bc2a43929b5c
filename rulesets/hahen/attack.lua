-- The attack roll (命中判定).
-- 攻撃の命中判定。
--
-- An `attack` is { attacker, target, weapon, mode, distance, arc }. It may have an All-Out Attack's
-- `option`, and the flags `moving` (Move and Attack), `enters` (close combat) and `stray`.
local common = require("common")
local gear = require("gear")
local line = require("line")

-- Reach

rule.define("attack.refusal", {
  doc = "Why an attack cannot be made at its distance.",
  doc_ja = "攻撃できない理由：その距離では攻撃できないとき、その理由を返す。",
  returns = "reason",
}, function(attack)
  if gear.ranged(attack.mode) then return rule.call("range.refusal", attack) end
  local distance = attack.distance
  local near, far = gear.reach(attack.weapon, attack.mode)
  -- Reach C can strike a helpless target from 1 m away, without entering close combat.
  if distance == 1 and near == 0 and not common.active(attack.target) then return end
  if distance == 0 and near > 0 then
    return {
      en = "only reach C works in close combat, and the {weapon} lacks it; add the movement leave",
      ja = "近接戦闘では長さCの武器しか使えません。{weapon}を使うには「離脱」を選んでください",
    }
  elseif distance > 0 and attack.attacker.posture == "crawling" then
    return { en = "a crawling fighter can attack only in close combat", ja = "這っている間は長さCでしか攻撃できません" }
  elseif distance > far then
    return {
      en = "{target} is {distance} m away, and the {weapon} reaches {far}; get closer, as with the movement forward",
      ja = "{target}は{distance}m先にいて、{weapon}（長さ{far}）は届きません。「前進」を選んでください",
      distance = distance,
      far = far == 0 and "C" or far,
    }
  elseif distance < near then
    return {
      en = "{target} is too near for the {weapon}, which needs {near} m; add the movement back",
      ja = "{target}が近すぎます。{weapon}には{near}m必要です。「後方へ」を選んでください",
      near = near,
    }
  end
end)

-- The target number

rule.define("melee.skill", {
  doc = "The target of a melee attack or feint, before the maneuver's own modifiers.",
  doc_ja = "白兵攻撃の目標値：戦闘行動による修正を加える前の、白兵攻撃やフェイントの目標値を返す。",
  returns = "modifiers",
}, function(attack)
  local unit = attack.attacker
  local skill = rule.call("weapon.skill", { unit = unit, weapon = attack.weapon })
  if attack.weapon.fencing then skill:add("encumbrance", -unit.encumbrance) end
  skill:add("posture", rule.call("posture.attack", unit))
  skill:add("evaluate", rule.call("evaluate.bonus", attack))
  return rule.call("skill.dx_based", { unit = unit, skill = skill })
end)

rule.define("attack.skill", {
  doc = "The target of an attack roll, before any cap.",
  doc_ja = "命中の目標値：上限を適用する前の命中判定の目標値を、修正の内訳とともに返す。",
  returns = "modifiers",
}, function(attack)
  local skill
  if gear.ranged(attack.mode) then
    skill = rule.call("ranged.skill", attack)
  else
    skill = rule.call("melee.skill", attack)
    if attack.option == "determined" then skill:add("determined", 4) end
    if attack.moving then skill:add("moving", -4) end
  end
  return skill:add("into_close_combat", rule.call("close.outside_penalty", attack))
end)

rule.define("attack.cap", {
  doc = "The highest that the target of an attack roll can be, if there is a limit.",
  doc_ja = "命中の目標値の上限：命中判定の目標値に上限があれば、その値を返す。",
}, function(attack)
  local moving_melee = attack.moving and not gear.ranged(attack.mode)
  if moving_melee then return 9 end
  if attack.stray and option.get("stray_roll") == "capped" then return 9 end
end)

-- The roll

--- The event that tells of an attack. It is named for the mode, unless the blow is struck with no weapon in hand.
local function event_of(attack)
  if attack.weapon.hands == 0 and not gear.ranged(attack.mode) then return "strike" end
  return attack.mode
end

rule.define("attack.declare", {
  doc = "Announces the attack, and notes any bystander whom it could hit instead.",
  doc_ja = "攻撃の宣言：攻撃を告げ、巻き添えになりうるユニットを控えておく。",
}, function(attack)
  local bystander = line.partner(attack.target)
  if bystander == attack.attacker then bystander = nil end
  attack.bystander = bystander
  emit(event_of(attack), {
    attacker = attack.attacker, target = attack.target, weapon = attack.weapon, distance = attack.distance,
  })
  queue("attack.roll", attack)
end)

rule.define("attack.roll", {
  doc = "Rolls to hit. A critical hit allows no defense.",
  doc_ja = "命中判定：命中判定を行い、クリティカルなら目標に能動防御をさせない。",
}, function(attack)
  local skill = rule.call("attack.skill", attack):add("gm_modifier", take_modifier(attack.attacker))
  local cap = rule.call("attack.cap", attack)
  if cap then skill:add("cap", math.min(0, cap - skill.total)) end
  local result = rule.call("check.roll", {
    unit = attack.attacker,
    purpose = "attack",
    skill = skill,
    weapon = attack.weapon,
    ranged = gear.ranged(attack.mode),
    plain = attack.stray,
  })
  if not result.rolled then return end
  if result.grade == "critical" then
    attack.critical = true
    attack.rolled = result.rolled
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

rule.define("attack.missed", {
  doc = "Runs after an attack roll that failed.",
  doc_ja = "命中失敗の処理：命中判定に失敗した後に呼ばれる。",
}, function(_attack) end)

rule.define("attack.finish", {
  doc = "Runs when an attack is over. The target is alert, and the weapon may be empty or unready.",
  doc_ja = "攻撃の終了：目標は敵に気づき、武器は場合により未装填や非準備になる。",
}, function(attack)
  local weapon = attack.weapon
  attack.target.unaware = false
  if attack.stray then return end
  if gear.ranged(attack.mode) then
    rule.call("ranged.spend", attack)
  elseif gear.held(weapon) and not rule.call("weapon.stays_ready", { unit = attack.attacker, weapon = weapon }) then
    rule.call("item.unready", { item = weapon })
  end
end)
