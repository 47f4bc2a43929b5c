-- Attacks (攻撃): declaring an attack, and comparing the scores.
-- 攻撃の宣言と、達成値の比較。
--
-- An `attack` is { attacker, target, weapon, area }. A `clash` is the part of an attack that falls on one target.
-- It also has the `stat`, the attacker's `score`, and the `reflex_dice` and `bond_dice` that the target declared.
local common = require("common")

question("weapon", {
  doc = "The weapon to attack or counter with.",
  doc_ja = "攻撃や突き返しに使う武装",
  kind = "item",
  of = "weapon",
  en = "Which weapon does {unit} use against {target}?",
  ja = "{unit}が{target}に使う武装は？",
})

rule.define("unit.attackable", {
  doc = "Whether a unit can be attacked.",
  doc_ja = "攻撃対象になるか：そのユニットを攻撃できるかどうかを返す。",
  returns = "boolean",
}, function(unit)
  return common.active(unit)
end)

local function attacker_refusal(act)
  local actor = act.actor
  if common.on_foot(actor) then return common.down_refusal(actor) or rule.call("foot.refusal", actor) end
  local refusal = common.down_refusal(actor) or rule.call("unit.unready", actor)
  if refusal then return refusal end
  if #common.equipped_weapons(actor) == 0 then
    return {
      en = "{actor} has no weapon equipped, and there is no unarmed attack; add one to weapons, or swap",
      ja = "{actor}は武装を装備していないため攻撃できません",
    }
  end
end

local function target_refusal(act)
  if act.target == act.actor then
    return { en = "{actor} cannot attack itself; name another target", ja = "自分自身は攻撃できません" }
  end
  if not rule.call("unit.attackable", act.target) then
    return {
      en = "{target} is down and cannot be attacked; name another target",
      ja = "{target}は戦闘不能のため攻撃できません",
    }
  end
end

local function weapon_refusal(act)
  if not act.weapon.equipped then
    return {
      en = "{weapon} is not equipped; swap it in first",
      ja = "{weapon}は装備していません。先に武装交換してください",
    }
  end
  if act.weapon.kind == "melee" and act.target.engagement ~= act.actor.engagement then
    return {
      en = "{actor} is not engaged with {target}, so {weapon} cannot reach; engage first",
      ja = "{actor}は{target}と接敵していないため、{weapon}は届きません。先に接敵してください",
    }
  end
end

action("attack", {
  doc = "Attacks with one equipped weapon, or on foot with Melee or Shooting.",
  doc_ja = "装備中の武装1つで攻撃する（生身戦では白兵か射撃）",
  timing = "major",
  refusal = attacker_refusal,
  args = {
    -- Only foes are offered, but a command may name an ally.
    {
      question = "target",
      options = function(act) return rule.call("attack.foes", act.actor) end,
      refusal = target_refusal,
    },
    {
      question = "weapon",
      optional = true,
      needed = function(act) return not common.on_foot(act.actor) end,
      options = function(act) return common.equipped_weapons(act.actor) end,
      refusal = weapon_refusal,
    },
    {
      question = "stat",
      needed = function(act) return common.on_foot(act.actor) and act.actor.kind ~= "soul" end,
      options = function() return { "melee", "shooting" } end,
      refusal = function(act)
        if act.stat ~= "melee" and act.stat ~= "shooting" then
          return {
            en = "an attack on foot uses melee or shooting; name one of those",
            ja = "生身戦は白兵か射撃で行います",
          }
        end
      end,
    },
  },
  step = function(act)
    local attack = { attacker = act.actor, target = act.target, weapon = act.weapon, stat = act.stat }
    if common.on_foot(act.actor) then
      rule.call("foot.attack", attack)
    else
      rule.call("attack.declare", attack)
    end
  end,
})

rule.define("attack.foes", {
  doc = "The foes that a unit is offered as targets.",
  doc_ja = "攻撃対象の候補：攻撃の対象として選択肢に出す敵を返す。",
  returns = "table",
}, function(unit)
  return lists.filter(fight.units(), function(other)
    return other.side ~= unit.side and rule.call("unit.attackable", other)
  end)
end)

-- Targets

field("targeted", {
  doc = "The attack being declared is aimed at this unit. An art may move the mark to another unit.",
  doc_ja = "宣言中の攻撃の対象になっている。戦技で別のユニットに移ることがある",
  default = false, bookkeeping = true,
})

question("area_target", {
  doc = "Whether an area attack also takes in this unit.",
  doc_ja = "このユニットも範囲攻撃の対象にするかどうか",
  default = false,
  en = "Does {unit}'s area attack also take in {target}?",
  ja = "{unit}の範囲攻撃は{target}も対象にしますか？",
  gather = {
    about = "target",
    en = "Who else is in {unit}'s area attack?",
    ja = "{unit}の範囲攻撃は、ほかに誰を対象にしますか？",
  },
})

rule.define("attack.is_area", {
  doc = "Whether an attack covers an engagement (範囲).",
  doc_ja = "範囲攻撃かどうか：その攻撃が、1つの接敵範囲をまとめて狙うものかどうかを返す。",
  returns = "boolean",
}, function(attack)
  return attack.weapon.area
end)

rule.define("attack.targets", {
  doc = "The target and, for an area attack, whoever else the attacker picks from the target's engagement.",
  doc_ja = "攻撃の対象：選んだ対象と、範囲攻撃なら同じ接敵範囲から攻撃側が加えたユニットを返す。",
  returns = "table",
}, function(attack)
  if not attack.area then return { attack.target } end
  return lists.filter(fight.order(), function(unit)
    if unit == attack.target then return true end
    if unit == attack.attacker or unit.engagement ~= attack.target.engagement then return false end
    if not rule.call("unit.attackable", unit) then return false end
    return ask("area_target", attack.attacker, { about = { target = unit } })
  end)
end)

--- The event that tells of an attack.
local function event_of(attack, targets)
  if #targets > 1 then return "area_attack" end
  if attack.weapon.kind == "melee" then return "strike" end
  return "shot"
end

rule.define("attack.declare", {
  doc = "Names the targets, and lets auto timing interrupt before the dice.",
  doc_ja = "攻撃の宣言：対象を示し、ダイスを振る前にオートタイミングの割り込みを受け付ける。",
}, function(attack)
  attack.stat = common.STAT_OF[attack.weapon.kind]
  attack.area = rule.call("attack.is_area", attack)
  if attack.area then rule.call("attack.begin_area", attack) end
  local targets = rule.call("attack.targets", attack)
  emit(event_of(attack, targets), { attacker = attack.attacker, targets = targets, weapon = attack.weapon })
  for _, target in ipairs(targets) do
    target.targeted = true
    rule.call("auto.open", {
      trigger = "attack", source = attack.attacker, target = target, area = attack.area, stat = attack.stat,
    })
  end
  queue("attack.resolve", attack)
end)

-- The rolls

option.define("area_rolls", {
  doc = "An area attack rolls its attack and base damage once, or again for each target.",
  doc_ja = "範囲攻撃の命中とダメージを1回だけ振るか、対象ごとに振るか",
  values = { "once", "each" },
  default = "once",
})

option.define("see_attack_score", {
  doc = "The defender sees the attack's score before adding dice.",
  doc_ja = "防御側は命中の達成値を見てからダイスを足せる",
  default = true,
})

rule.define("attack.score", {
  doc = "Rolls the attacker's pool.",
  doc_ja = "命中判定の達成値：攻撃側のダイスを振り、達成値を返す。",
  returns = "integer",
}, function(attack)
  return rule.call("check.score", {
    unit = attack.attacker,
    stat = common.rolled_stat(attack.attacker, attack.stat),
    purpose = "attack",
    weapon = attack.weapon,
    opponent = attack.target,
  })
end)

rule.define("attack.resolve", {
  doc = "Sets up a clash with each target, in turn order.",
  doc_ja = "攻撃の解決：対象ごとの対抗判定を、行動順に始める。",
}, function(attack)
  local clashes = {}
  for _, target in ipairs(fight.order()) do
    if target.targeted and common.active(attack.attacker) and rule.call("unit.attackable", target) then
      local clash = {
        attacker = attack.attacker, target = target, weapon = attack.weapon, stat = attack.stat, area = attack.area,
      }
      table.insert(clashes, clash)
      if not option.get("see_attack_score") then rule.call("defense.declare", clash) end
    end
    target.targeted = false
  end
  local shared_score
  if #clashes > 1 and option.get("area_rolls") == "once" then shared_score = rule.call("attack.score", attack) end
  for _, clash in ipairs(clashes) do
    clash.score = shared_score
    queue("attack.roll", clash)
  end
  if attack.area then queue("attack.finish_area", attack) end
end)

rule.define("attack.roll", {
  doc = "The attacker rolls, and then the defender adds any dice that it has not yet declared.",
  doc_ja = "命中判定：攻撃側が振り、防御側は足すダイスをまだ宣言していなければ、その後で宣言する。",
}, function(clash)
  if not common.active(clash.attacker) or not rule.call("unit.attackable", clash.target) then return end
  clash.score = clash.score or rule.call("attack.score", clash)
  if not clash.reflex_dice then rule.call("defense.declare", clash) end
  queue("attack.compare", clash)
end)

rule.define("attack.outcome", {
  doc = "Reads the attacker's `lead` in score as the contest's outcome.",
  doc_ja = "対抗判定の結果：攻撃側と防御側の達成値の差から、命中、互角、防御成功と、クリティカルかどうかを決める。",
  returns = { "critical_hit", "hit", "tie", "counter", "critical_counter" },
}, function(result)
  local winner, margin = contest.opposed(result.lead, 0)
  if winner == "tie" then return "tie" end
  local critical = margin >= rule.call("critical.margin", result)
  if winner == "first" then
    if critical then return "critical_hit" end
    return "hit"
  end
  if critical and option.get("counter_critical") then return "critical_counter" end
  return "counter"
end)

rule.define("attack.compare", {
  doc = "The defender rolls. The higher score wins, and a tie does nothing.",
  doc_ja = "達成値の比較：防御側が振って達成値の高いほうを勝ちとし、同値なら何も起きない。",
}, function(clash)
  local result = { attacker = clash.attacker, target = clash.target, weapon = clash.weapon, area = clash.area }
  result.lead = clash.score - rule.call("defense.score", clash)
  if common.on_foot(clash.attacker) and result.lead ~= 0 then
    local loser = result.lead > 0 and clash.target or clash.attacker
    return rule.call("foot.defeat", loser)
  end
  local outcome = rule.call("attack.outcome", result)
  result.lead = nil
  if outcome == "tie" then return emit("tie", result) end
  result.critical = outcome == "critical_hit" or outcome == "critical_counter"
  if outcome == "hit" or outcome == "critical_hit" then
    emit(outcome, result)
    queue("hit.land", result)
  else
    rule.call("attack.repelled", result)
  end
end)
