-- Active defenses (能動防御): choosing one, Dodge (よけ), Block (止め), and All-Out Defense (全力防御).
--
-- A `defense` is the attack, with its target as `unit`, the `kind` ("dodge", "parry" or "block"), the
-- weapon or shield that it is made `with`, and whether it has a `retreat`. A bare-handed parry has no
-- `with`. The second try of a Double Defense has the kind that `failed`, and is `inside` close combat if the first was.
local common = require("common")
local gear = require("gear")
local maneuver = require("maneuver")

local GUARDS = { "dodge", "parry", "block", "double" }

field("guard", {
  doc = "What its maneuver does to its defenses: open allows none, moving no parry or retreat, and the rest are All-Out Defense.",
  values = { "normal", "open", "moving", unpack(GUARDS) },
  reset = "turn",
})

sheet("unaware", { doc = "It starts unaware of its foes, until it is attacked or takes a turn.", default = false })
field("unaware", { doc = "It does not know that an attack is coming.", kind = "boolean" })

field("blocked", { doc = "It has used this turn's block.", default = false, reset = "turn" })

-- What is allowed

rule.define("defense.impossible", { doc = "Why a fighter gets no defense at all.", returns = "reason" }, function(defense)
  local unit = defense.unit
  if not common.active(unit) then return { en = "{unit} is helpless", ja = "{unit}は無防備だ" } end
  if unit.unaware then return { en = "{unit} never saw it coming", ja = "{unit}は攻撃に気づいていない" } end
  if unit.guard == "open" then return { en = "{unit} made an All-Out Attack", ja = "{unit}は全力攻撃の直後だ" } end
  if rule.call("flank.blind", defense) then return { en = "the attack comes from behind", ja = "完全に背後をとられている" } end
end)

rule.define("dodge.refusal", { doc = "Why a fighter cannot dodge.", returns = "reason" }, function(_defense) end)

rule.define("block.refusal", { doc = "Why a fighter cannot block.", returns = "reason" }, function(defense)
  local unit = defense.unit
  if not gear.worn_shield(unit) then return { en = "no block: {unit} holds no shield", ja = "「止め」不可：{unit}は盾を構えていません" } end
  if unit.shield.unready then return { en = "no block: the shield is unready", ja = "「止め」不可：盾が非準備です" } end
  if unit.blocked then return { en = "no block: {unit} has blocked once this turn", ja = "「止め」不可：このターンはすでに使いました" } end
  if rule.call("close.limits", defense) then
    return { en = "no block: only reach C works in close combat", ja = "「止め」不可：近接戦闘では距離Cの武器しか使えず、盾は使えません" }
  end
end)

rule.define("defense.refusal", { doc = "Why a fighter cannot use the `kind` of a defense.", returns = "reason" }, function(defense)
  if defense.kind == defense.failed then
    return { en = "the second defense has to be a different one", ja = "2回目の防御は別の種類でなければなりません" }
  end
  if defense.kind ~= "dodge" and rule.call("flank.dodge_only", defense) then
    return { en = "only a dodge works against an attack from behind", ja = "背面からの攻撃には「よけ」しか使えません" }
  end
  return rule.call(defense.kind .. ".refusal", defense)
end)

-- The target number

rule.define("dodge.base", { doc = "The Dodge on a fighter's sheet.", returns = "modifiers" }, function(defense)
  return modifiers("dodge", defense.unit.dodge):add("encumbrance", -defense.unit.encumbrance)
end)

rule.define("block.base", { doc = "The Block on a fighter's sheet.", returns = "modifiers" }, function(defense)
  return modifiers("block", 3 + math.floor(defense.with.skill / 2))
end)

rule.define("defense.base", { doc = "A defense before its circumstances. Traits add here.", returns = "modifiers" }, function(defense)
  return rule.call(defense.kind .. ".base", defense)
end)

rule.define("defense.shield_bonus", { doc = "The DB that a ready shield adds to every defense.", returns = "integer" }, function(defense)
  local shield = defense.unit.shield
  return shield and gear.ready(shield) and not rule.call("flank.dodge_only", defense) and shield.db or 0
end)

rule.define("defense.skill", { doc = "The target of a defense roll.", returns = "modifiers" }, function(defense)
  local unit, skill = defense.unit, rule.call("defense.base", defense)
  if defense.kind == "dodge" then
    skill:add("minimum", math.max(0, 1 - skill.total))
    -- Taking away half, rounded down, leaves half, rounded up.
    if rule.call("injury.reeling", unit) then skill:add("reeling", -math.floor(skill.total / 2)) end
    if rule.call("fatigue.very_tired", unit) then skill:add("very_tired", -math.floor(skill.total / 2)) end
  elseif defense.kind == "parry" then
    skill:add("repeated_parry", rule.call("parry.repeat_penalty", defense)):add("thrown", rule.call("parry.thrown_penalty", defense))
  end
  return skill
    :add("shield", rule.call("defense.shield_bonus", defense))
    :add("retreat", defense.retreat and rule.call("retreat.bonus", defense) or 0)
    :add("increased", unit.guard == defense.kind and 2 or 0)
    :add(defense.arc == "side" and "from_side" or "from_behind", rule.call("flank.penalty", defense))
    :add("posture", rule.call("posture.defense", unit))
    :add("stunned", rule.call("stun.defense", unit))
    :add("off_balance", rule.call("balance.defense", unit))
    :add("feint", defense.attacker.feinted == unit and -defense.attacker.feint_penalty or 0)
end)

-- The choice

question("defense", {
  doc = "The defense against an attack. A parry is bare-handed if no weapon can make it; hand_parry is so anyway.",
  values = { "dodge", "parry", "hand_parry", "block", "none" },
  en = "How does {unit} defend against {attacker}'s {weapon}?",
  ja = "{unit}は{attacker}の{weapon}をどう防ぎますか？",
})

local function kind_of(answer) return answer == "hand_parry" and "parry" or answer end

rule.define("defense.best", {
  doc = "The `defense` that an `answer` to that question would be, with the best weapon for a parry and no retreat.",
  returns = "table",
}, function(choice)
  local answer = choice.answer
  local defense = common.with(choice, { kind = kind_of(answer) })
  defense.with = answer == "block" and defense.unit.shield or nil
  local weapons = answer == "parry" and rule.call("parry.weapons", defense) or {}
  defense.with = defense.with or #weapons == 1 and weapons[1] or lists.best(weapons, function(weapon)
    return rule.call("defense.skill", common.with(defense, { with = weapon })).total
  end)
  return defense
end)

local function ask_defense(defense)
  local options = { "dodge", "parry", "block", "none" }
  if #rule.call("parry.weapons", defense) > 0 and not rule.call("parry.hand_refusal", defense) then table.insert(options, 3, "hand_parry") end
  return ask("defense", defense.unit, {
    options = options,
    about = defense,
    refusal = function(answer)
      return answer ~= "none" and rule.call("defense.refusal", common.with(defense, { kind = kind_of(answer) })) or nil
    end,
    hint = function(answer)
      if answer == "none" then return end
      local best = rule.call("defense.best", common.with(defense, { answer = answer }))
      local level = rule.call("defense.skill", best).total
      return answer == "parry" and not best.with and { en = "bare-handed {level}", ja = "素手 {level}", level = level } or level
    end,
  })
end

rule.define("defense.choose", "The target of a successful attack picks its defense, and whether to retreat.", function(defense)
  local unit = defense.target
  defense.unit = unit
  local impossible = rule.call("defense.impossible", defense)
  if impossible then emit("no_defense", { unit = unit, reason = impossible }) end
  local answer = impossible and "none" or ask_defense(defense)
  if answer == "none" then return queue("hit.land", rule.call("defense.attack", defense)) end
  defense.kind = kind_of(answer)
  defense.with = answer == "block" and unit.shield or answer == "parry" and rule.call("parry.choose", defense) or nil
  defense.retreat = rule.call("retreat.choose", defense)
  queue("defense.roll", defense)
end)

rule.define("defense.attack", { doc = "The attack that a defense was made against.", returns = "table" }, function(defense)
  local attack = common.with(defense, {})
  attack.unit, attack.kind, attack.with, attack.retreat, attack.failed, attack.inside = nil, nil, nil, nil, nil, nil
  return attack
end)

-- The roll

local SUCCESS = { dodge = "dodged", parry = "parried", block = "blocked" }

rule.define("defense.roll", "Rolls the defense. If it fails, the attack hits, unless a Double Defense has another try.", function(defense)
  local unit, attack = defense.unit, rule.call("defense.attack", defense)
  if not rule.call("consciousness.on_defense", unit) then return queue("hit.land", attack) end
  local skill, inside = rule.call("defense.skill", defense), rule.call("close.limits", defense)
  rule.call("retreat.step", defense)
  if defense.kind == "parry" then rule.call("parry.count", defense) end
  if defense.kind == "block" then unit.blocked = true end
  local result = rule.call("check.roll", {
    unit = unit, purpose = "defense", skill = skill, weapon = defense.kind == "parry" and defense.with or nil, plain = defense.stray,
  })
  if result.success then
    emit(defense.kind == "parry" and not defense.with and "hand_parried" or SUCCESS[defense.kind], { unit = unit, with = defense.with })
  end
  queue("unit.defended", unit)
  if result.grade == "fumble" then queue("fumble.defense", defense) end
  if result.success then
    queue("defense.succeeded", defense)
  elseif unit.guard == "double" and not defense.failed then
    queue("defense.choose", common.with(attack, { failed = defense.kind, inside = inside }))
  else
    queue("hit.land", attack)
  end
  if result.grade == "critical" then queue("critical.defense", defense) end
end)

rule.define("unit.defended", "Follows a fighter's defense roll. Sections add what that spoils.", function(_unit) end)

rule.define("defense.succeeded", "A dodged attack flies on, and a weapon's parry may wound an unarmed attacker.", function(defense)
  if defense.kind == "dodge" then rule.call("close.stray", rule.call("defense.attack", defense)) end
  if defense.kind == "parry" and defense.with and defense.weapon.natural and not gear.ranged(defense.mode) then
    rule.call("parry.wound", defense)
  end
end)

-- All-Out Defense

question("guard", {
  doc = "The option of an All-Out Defense: +2 to one defense, or a second defense when the first fails.",
  values = GUARDS,
  en = "Which All-Out Defense does {unit} make?",
  ja = "{unit}の全力防御のオプションは？",
})

maneuver.define("all_out_defense", {
  doc = "Gives +2 to one defense, or a second try with another. It may step, or with dodge go half Move.",
  doc_ja = "防御1種に+2を得るか、別の防御でもう1回試みる",
  moves = function(act) return { step = true, share = act.guard == "dodge" and 0.5 or nil } end,
  args = { "guard" },
  movement = "none",
  guard = function(act) return act.guard end,
  perform = function(act) emit("all_out_defense", { unit = act.actor, guard = act.guard }) end,
})
