-- Active defenses (能動防御): choosing a defense, Dodge (よけ), Block (止め), and All-Out Defense (全力防御).
-- 能動防御の選択と、「よけ」「止め」「全力防御」。
--
-- A `defense` is a copy of the attack, with these entries added:
--   unit     the defender
--   kind     "dodge", "parry" or "block"
--   with     the weapon or shield that is used; a dodge or a bare-handed parry has none
--   retreat  whether the defender retreats
--   failed   in the second try of a Double Defense, the kind that was tried first
--   inside   in that second try, whether the first was made in close combat
local common = require("common")
local gear = require("gear")
local maneuver = require("maneuver")

local GUARDS = { "dodge", "parry", "block", "double" }

field("guard", {
  doc = "How the fighter's maneuver changes its defenses: `open` allows no defense, and `moving` no parry or retreat. "
    .. "The values from `dodge` on are the options of All-Out Defense.",
  doc_ja = "戦闘行動による能動防御の変化。「無防備」は防御できず、「移動攻撃」は受けと後退ができない。「よけ」以降は全力防御のオプション",
  values = { "normal", "open", "moving", unpack(GUARDS) },
  reset = "turn",
})

sheet("unaware", {
  doc = "The fighter starts unaware of its foes, until it is attacked or takes a turn.",
  doc_ja = "攻撃されるか自分のターンが来るまで、敵に気づいていない",
  default = false,
})
field("unaware", {
  doc = "The fighter does not know that an attack is coming.",
  doc_ja = "攻撃が来ることに気づいていない",
  kind = "boolean",
})

field("blocked", {
  doc = "The fighter has used this turn's block.",
  doc_ja = "このターンの「止め」を使った",
  default = false, reset = "turn",
})

-- What is allowed

rule.define("defense.impossible", {
  doc = "Why a fighter gets no defense at all.",
  doc_ja = "防御できない理由：能動防御をまったく行えないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  local unit = defense.unit
  if not common.active(unit) then return { en = "{unit} is helpless", ja = "{unit}は無防備だ" } end
  if unit.unaware then return { en = "{unit} never saw it coming", ja = "{unit}は攻撃に気づいていない" } end
  if unit.guard == "open" then return { en = "{unit} made an All-Out Attack", ja = "{unit}は全力攻撃の直後だ" } end
  if rule.call("flank.blind", defense) then
    return { en = "the attack comes from behind", ja = "完全に背後をとられている" }
  end
end)

rule.define("dodge.refusal", {
  doc = "Why a fighter cannot dodge.",
  doc_ja = "よけられない理由：「よけ」を行えないとき、その理由を返す。",
  returns = "reason",
}, function(_defense) end)

rule.define("block.refusal", {
  doc = "Why a fighter cannot block.",
  doc_ja = "止められない理由：「止め」を行えないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  local unit = defense.unit
  if not gear.worn_shield(unit) then
    return { en = "no block: {unit} holds no shield", ja = "「止め」不可：{unit}は盾を構えていません" }
  end
  if unit.shield.unready then return { en = "no block: the shield is unready", ja = "「止め」不可：盾が非準備です" } end
  if unit.blocked then
    return { en = "no block: {unit} has blocked once this turn", ja = "「止め」不可：このターンはすでに使いました" }
  end
  if rule.call("close.limits", defense) then
    return {
      en = "no block: only reach C works in close combat",
      ja = "「止め」不可：近接戦闘では長さCの武器しか使えず、盾は使えません",
    }
  end
end)

rule.define("defense.refusal", {
  doc = "Why a fighter cannot use the `kind` of a defense.",
  doc_ja = "防御を選べない理由：その種類の能動防御を行えないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  if defense.kind == defense.failed then
    return { en = "the second defense has to be a different one", ja = "2回目の防御は別の種類でなければなりません" }
  end
  if defense.kind ~= "dodge" and rule.call("flank.dodge_only", defense) then
    return { en = "only a dodge works against an attack from behind", ja = "背面からの攻撃には「よけ」しか使えません" }
  end
  return rule.call(defense.kind .. ".refusal", defense)
end)

-- The target number

rule.define("dodge.base", {
  doc = "The Dodge on a fighter's sheet.",
  doc_ja = "「よけ」の基本値：シートの「よけ」に、荷重の修正を加えて返す。",
  returns = "modifiers",
}, function(defense)
  return modifiers("dodge", defense.unit.dodge):add("encumbrance", -defense.unit.encumbrance)
end)

rule.define("block.base", {
  doc = "The Block on a fighter's sheet.",
  doc_ja = "「止め」の基本値：シートから決まる「止め」の値を返す。",
  returns = "modifiers",
}, function(defense)
  return modifiers("block", 3 + math.floor(defense.with.skill / 2))
end)

rule.define("defense.base", {
  doc = "The level of a defense before the situation changes it. Traits add their bonuses here.",
  doc_ja = "能動防御の基本値：状況による修正を加える前の能動防御の値を、特徴のボーナスも含めて返す。",
  returns = "modifiers",
}, function(defense)
  return rule.call(defense.kind .. ".base", defense)
end)

rule.define("defense.shield_bonus", {
  doc = "The DB that a ready shield adds to every defense.",
  doc_ja = "盾の防御ボーナス：準備状態の盾が、すべての能動防御に加える値を返す。",
  returns = "integer",
}, function(defense)
  local shield = defense.unit.shield
  if not shield or not gear.ready(shield) then return 0 end
  if rule.call("flank.dodge_only", defense) then return 0 end
  return shield.db
end)

rule.define("defense.skill", {
  doc = "The target of a defense roll.",
  doc_ja = "能動防御の目標値：能動防御の目標値を、修正の内訳とともに返す。",
  returns = "modifiers",
}, function(defense)
  local unit = defense.unit
  local skill = rule.call("defense.base", defense)
  if defense.kind == "dodge" then
    skill:add("minimum", math.max(0, 1 - skill.total))
    -- Taking away half, rounded down, leaves half, rounded up.
    if rule.call("injury.reeling", unit) then skill:add("reeling", -math.floor(skill.total / 2)) end
    if rule.call("fatigue.very_tired", unit) then skill:add("very_tired", -math.floor(skill.total / 2)) end
  elseif defense.kind == "parry" then
    skill:add("repeated_parry", rule.call("parry.repeat_penalty", defense))
    skill:add("thrown", rule.call("parry.thrown_penalty", defense))
  end
  skill:add("shield", rule.call("defense.shield_bonus", defense))
  if defense.retreat then skill:add("retreat", rule.call("retreat.bonus", defense)) end
  if unit.guard == defense.kind then skill:add("increased", 2) end
  local direction = defense.arc == "side" and "from_side" or "from_behind"
  skill:add(direction, rule.call("flank.penalty", defense))
  skill:add("posture", rule.call("posture.defense", unit))
  skill:add("stunned", rule.call("stun.defense", unit))
  skill:add("off_balance", rule.call("balance.defense", unit))
  if defense.attacker.feinted == unit then skill:add("feint", -defense.attacker.feint_penalty) end
  return skill
end)

-- The choice

question("defense", {
  doc = "The defense against an attack. A parry uses a weapon if one can parry; hand_parry uses a bare hand.",
  doc_ja = "攻撃をどう防ぐか。「受け」は使える武器があればそれで、「素手の受け」は素手で行う",
  values = { "dodge", "parry", "hand_parry", "block", "none" },
  en = "How does {unit} defend against {attacker}'s {weapon}?",
  ja = "{unit}は{attacker}の{weapon}をどう防ぎますか？",
})

--- The kind of defense that an answer to the question "defense" stands for.
local function kind_of(answer)
  if answer == "hand_parry" then return "parry" end
  return answer
end

--- The weapon with the highest Parry against this attack, or nil if no weapon can parry.
local function best_parrying_weapon(defense)
  local weapons = rule.call("parry.weapons", defense)
  if #weapons == 1 then return weapons[1] end
  local best = lists.best(weapons, function(weapon)
    return rule.call("defense.skill", common.with(defense, { with = weapon })).total
  end)
  return best
end

rule.define("defense.best", {
  doc = 'The `defense` that an `answer` to the question "defense" leads to, with the best weapon and no retreat.',
  doc_ja = "選んだ防御の内容：防ぎ方の答えから、最適な武器を使い、後退はしない場合の能動防御を組み立てる。",
  returns = "table",
}, function(choice)
  local defense = common.with(choice, { kind = kind_of(choice.answer) })
  defense.with = nil
  if choice.answer == "block" then defense.with = defense.unit.shield end
  if choice.answer == "parry" then defense.with = best_parrying_weapon(defense) end
  return defense
end)

local function ask_defense(defense)
  local options = { "dodge", "parry", "block", "none" }
  -- A bare hand is a separate choice only when a weapon could parry too.
  if #rule.call("parry.weapons", defense) > 0 and not rule.call("parry.hand_refusal", defense) then
    options = { "dodge", "parry", "hand_parry", "block", "none" }
  end
  return ask("defense", defense.unit, {
    options = options,
    about = defense,
    refusal = function(answer)
      if answer == "none" then return nil end
      return rule.call("defense.refusal", common.with(defense, { kind = kind_of(answer) }))
    end,
    hint = function(answer)
      if answer == "none" then return end
      local best = rule.call("defense.best", common.with(defense, { answer = answer }))
      local level = rule.call("defense.skill", best).total
      if answer == "parry" and not best.with then
        return { en = "bare-handed {level}", ja = "素手 {level}", level = level }
      end
      return level
    end,
  })
end

rule.define("defense.choose", {
  doc = "The target of a successful attack picks its defense, and whether to retreat.",
  doc_ja = "能動防御の選択：命中判定に成功された目標が、防ぎ方と、後退するかどうかを選ぶ。",
}, function(defense)
  local unit = defense.target
  defense.unit = unit
  local impossible = rule.call("defense.impossible", defense)
  local answer = "none"
  if impossible then
    emit("no_defense", { unit = unit, reason = impossible })
  else
    answer = ask_defense(defense)
  end
  if answer == "none" then return queue("hit.land", rule.call("defense.attack", defense)) end

  defense.kind = kind_of(answer)
  local with
  if answer == "block" then with = unit.shield end
  if answer == "parry" then with = rule.call("parry.choose", defense) or nil end
  defense.with = with
  defense.retreat = rule.call("retreat.choose", defense)
  queue("defense.roll", defense)
end)

local ONLY_IN_A_DEFENSE = { "unit", "kind", "with", "retreat", "failed", "inside" }

rule.define("defense.attack", {
  doc = "The attack that a defense was made against.",
  doc_ja = "防御する攻撃：その能動防御が、どの攻撃に対するものかを返す。",
  returns = "table",
}, function(defense)
  local attack = common.with(defense, {})
  for _, key in ipairs(ONLY_IN_A_DEFENSE) do
    attack[key] = nil
  end
  return attack
end)

-- The roll

--- The event that tells of a successful defense.
local function success_event(defense)
  if defense.kind == "dodge" then return "dodged" end
  if defense.kind == "block" then return "blocked" end
  if defense.kind == "parry" and defense.with then return "parried" end
  if defense.kind == "parry" then return "hand_parried" end
end

rule.define("defense.roll", {
  doc = "Rolls the defense. If it fails, the attack hits, unless a Double Defense has another try.",
  doc_ja = "能動防御の判定：能動防御を振り、失敗すると、全力防御の2回目が残っていないかぎり攻撃が命中する。",
}, function(defense)
  local unit = defense.unit
  local attack = rule.call("defense.attack", defense)
  if not rule.call("consciousness.on_defense", unit) then return queue("hit.land", attack) end

  -- These two are settled before a retreat takes the defender out of close combat.
  local skill = rule.call("defense.skill", defense)
  local inside = rule.call("close.limits", defense)
  rule.call("retreat.step", defense)
  if defense.kind == "parry" then rule.call("parry.count", defense) end
  if defense.kind == "block" then unit.blocked = true end

  local check = { unit = unit, purpose = "defense", skill = skill, plain = defense.stray }
  if defense.kind == "parry" then check.weapon = defense.with end
  local result = rule.call("check.roll", check)
  if result.success then emit(success_event(defense), { unit = unit, with = defense.with }) end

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

rule.define("unit.defended", {
  doc = "Runs after a fighter's defense roll. Other sections hook this rule to spoil an aim, for example.",
  doc_ja = "能動防御後の処理：能動防御を振った後に呼ばれる（狙いの中断などは、ここにフックを付けて行う）。",
}, function(_unit) end)

rule.define("defense.succeeded", {
  doc = "A dodged attack flies on, and a weapon's parry may wound an unarmed attacker.",
  doc_ja = "能動防御の成功：よけた攻撃はそれていき、武器での「受け」は素手の攻撃者を傷つけることがある。",
}, function(defense)
  if defense.kind == "dodge" then rule.call("close.stray", rule.call("defense.attack", defense)) end
  local parried_with_weapon = defense.kind == "parry" and defense.with
  if parried_with_weapon and defense.weapon.natural and not gear.ranged(defense.mode) then
    rule.call("parry.wound", defense)
  end
end)

-- All-Out Defense

question("guard", {
  doc = "The option of an All-Out Defense: +2 to one defense, or a second defense when the first fails.",
  doc_ja = "全力防御のオプション。防御1種に+2するか、失敗したときに別の防御を試みる",
  values = GUARDS,
  en = "Which All-Out Defense does {unit} make?",
  ja = "{unit}の全力防御のオプションは？",
})

maneuver.define("all_out_defense", {
  doc = "Gives +2 to one defense, or a second try with another. The fighter may step, or with dodge go half Move.",
  doc_ja = "防御1種に+2を得るか、別の防御でもう1回試みる",
  name_ja = "全力防御",
  moves = function(act)
    if act.guard == "dodge" then return { step = true, share = 0.5 } end
    return { step = true }
  end,
  args = { "guard" },
  movement = "none",
  guard = function(act) return act.guard end,
  perform = function(act) emit("all_out_defense", { unit = act.actor, guard = act.guard }) end,
})
