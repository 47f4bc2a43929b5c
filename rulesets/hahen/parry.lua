-- Parry (受け), with the supplement's fencing weapons (フェンシング武器). The subject is a `defense`.
-- 「受け」とフェンシング武器。
local common = require("common")
local gear = require("gear")

option.define("repeated_parries", {
  doc = "Whether only fencing weapons parry more than once a turn, or any weapon or hand at a growing -4.",
  doc_ja = "1ターンに何度も受けられるのはフェンシング武器だけか、どの武器もか",
  values = { "fencing", "any" },
  default = "fencing",
})

field("parries", {
  doc = "How many parries the weapon has tried this turn.",
  doc_ja = "このターンにこの武器で受けを試みた回数",
  scope = "weapon", reset = "turn",
})
field("hand_parries", {
  doc = "How many bare-handed parries the fighter has tried this turn.",
  doc_ja = "このターンに素手で受けを試みた回数",
  reset = "turn",
})

--- How many parries the same weapon or hand has made this turn. Two free hands take turns.
local function earlier_parries(defense)
  if defense.with then return defense.with.parries end
  return math.floor(defense.unit.hand_parries / gear.free_hands(defense.unit))
end

local function is_fencing(defense)
  return defense.with ~= nil and defense.with.fencing
end

--- Whether the weapon or hand has made all the parries that it may make this turn.
local function used_up(defense)
  if earlier_parries(defense) <= 0 or is_fencing(defense) then return false end
  return option.get("repeated_parries") == "fencing"
end

rule.define("parry.count", {
  doc = "Counts a parry, whether or not it succeeds.",
  doc_ja = "「受け」の回数：成否にかかわらず、「受け」を1回と数える。",
}, function(defense)
  if defense.with then
    defense.with.parries = defense.with.parries + 1
  else
    defense.unit.hand_parries = defense.unit.hand_parries + 1
  end
end)

-- What is allowed

local NO_MISSILES = { en = "no parry: a missile cannot be parried", ja = "「受け」不可：射撃は受けられません" }

rule.define("parry.weapon_refusal", {
  doc = "Why the weapon `with` cannot parry.",
  doc_ja = "武器で受けられない理由：その武器で「受け」を行えないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  local with = defense.with
  local function no(en, ja) return { en = "no parry: " .. en, ja = "「受け」不可：" .. ja, with = with } end
  if not with.reach then return no("the {with} is not a melee weapon", "{with}は白兵武器ではありません") end
  if with.unready then return no("the {with} is unready", "{with}は非準備です") end
  local near, far = gear.reach(with)
  -- A shot can be parried only if the shooter is within the weapon's reach.
  if defense.mode == "shoot" and (defense.distance > far or defense.distance < near) then return NO_MISSILES end
  if near > 0 and rule.call("close.limits", defense) then
    return no("only reach C works in close combat, and the {with} lacks it",
      "近接戦闘では長さCの武器しか使えず、{with}は使えません")
  end
  if used_up(defense) then
    return no("the {with} has parried this turn, and is not a fencing weapon",
      "{with}はこのターンすでに使いました（フェンシング武器ではありません）")
  end
end)

rule.define("parry.hand_refusal", {
  doc = "Why a bare hand cannot parry.",
  doc_ja = "素手で受けられない理由：素手で「受け」を行えないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  if gear.free_hands(defense.unit) == 0 then
    return {
      en = "no parry: {unit} has no weapon or free hand",
      ja = "「受け」不可：{unit}には武器も空いた手もありません",
    }
  end
  if defense.mode == "shoot" then return NO_MISSILES end
  if used_up({ unit = defense.unit }) then
    return {
      en = "no parry: each free hand has parried this turn",
      ja = "「受け」不可：空いた手はこのターンすでに使いました",
    }
  end
end)

local function weapon_refusal(defense, weapon)
  return rule.call("parry.weapon_refusal", common.with(defense, { with = weapon }))
end

rule.define("parry.weapons", {
  doc = "The weapons that can parry this attack.",
  doc_ja = "「受け」に使える武器：この攻撃を受けられる武器を返す。",
  returns = "table",
}, function(defense)
  return lists.filter(gear.held_weapons(defense.unit), function(weapon)
    return not weapon_refusal(defense, weapon)
  end)
end)

rule.define("parry.refusal", {
  doc = "Why a fighter cannot parry with anything.",
  doc_ja = "受けられない理由：武器でも素手でも「受け」を行えないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  if defense.unit.guard == "moving" then
    return { en = "no parry: {unit} made a Move and Attack", ja = "「受け」不可：移動攻撃の直後です" }
  end
  if #rule.call("parry.weapons", defense) > 0 then return end
  local hand_refusal = rule.call("parry.hand_refusal", defense)
  if not hand_refusal then return end
  -- Nothing can parry. If the fighter holds a weapon, the weapon's reason is the more useful to hear.
  local weapon = gear.held_weapons(defense.unit)[1]
  if not weapon then return hand_refusal end
  return weapon_refusal(defense, weapon) or hand_refusal
end)

question("parry_with", {
  doc = "Which of two weapons parries.",
  doc_ja = "2つの武器のどちらで受けるか",
  kind = "item",
  of = "weapon",
  en = "What does {unit} parry with?",
  ja = "{unit}はどの武器で受けますか？",
})

rule.define("parry.choose", {
  doc = "The weapon that parries, or nothing for a bare hand.",
  doc_ja = "受ける武器の選択：「受け」に使う武器を返す（素手なら何も返さない）。",
}, function(defense)
  local weapons = rule.call("parry.weapons", defense)
  if #weapons == 0 then return end
  return ask("parry_with", defense.unit, {
    options = weapons,
    about = defense,
    hint = function(weapon) return rule.call("defense.skill", common.with(defense, { with = weapon })).total end,
  })
end)

-- The target number

local function half(level) return math.floor(level / 2) end

--- Parry is 3 plus half the `level` of skill. Each of the `penalties`, { name, amount }, lowers the skill before
--- it is halved, so the log shows how much of the penalty is left in the Parry.
local function parry_of(name, level, penalties, defense)
  local weapon_bonus = defense.with and defense.with.parry or 0
  local parry = modifiers(name, 3 + half(level) + weapon_bonus)
  if option.get("shield_hinders_parry") and rule.call("close.limits", defense) then
    table.insert(penalties, { name = "shield_in_close", amount = rule.call("close.shield_penalty", defense.unit) })
  end
  for _, penalty in ipairs(penalties) do
    local lowered = level + penalty.amount
    parry:add(penalty.name, half(lowered) - half(level))
    level = lowered
  end
  return parry
end

rule.define("parry.weapon", {
  doc = "The Parry of the weapon `with`.",
  doc_ja = "武器の「受け」：その武器で受けるときの「受け」の値を返す。",
  returns = "modifiers",
}, function(defense)
  local use = { unit = defense.unit, weapon = defense.with }
  local penalties = {
    { name = "off_hand", amount = rule.call("weapon.off_hand", use) },
    { name = "too_weak", amount = rule.call("weapon.too_weak", use) },
  }
  local parry = parry_of("parry", rule.call("weapon.level", use).total, penalties, defense)
  if is_fencing(defense) then parry:add("encumbrance", -defense.unit.encumbrance) end
  return parry
end)

rule.define("parry.hand", {
  doc = "The best bare-handed Parry that a fighter has against this attack.",
  doc_ja = "素手の「受け」：この攻撃に対して使える、いちばん高い素手の「受け」の値を返す。",
  returns = "modifiers",
}, function(defense)
  local unit = defense.unit
  local is_thrust = defense.mode == "thrust" or (defense.mode == "throw" and defense.weapon.thrusting)
  local parries = {}
  for _, style in ipairs({ "dx", "brawling", "karate", "judo" }) do
    if unit[style] then
      local parry = parry_of("hand_parry", unit[style], {}, defense)
      if style == "karate" or style == "judo" then
        parry:add("encumbrance", -unit.encumbrance)
      elseif not is_thrust and not defense.weapon.natural then
        parry:add("against_weapon", -3)
      end
      table.insert(parries, parry)
    end
  end
  local best = lists.best(parries, function(parry) return parry.total end)
  return best
end)

rule.define("parry.base", {
  doc = "The Parry on a fighter's sheet.",
  doc_ja = "「受け」の基本値：シートから決まる「受け」の値を返す。",
  returns = "modifiers",
}, function(defense)
  if defense.with then return rule.call("parry.weapon", defense) end
  return rule.call("parry.hand", defense)
end)

rule.define("parry.repeat_penalty", {
  doc = "The penalty for each earlier parry this turn: -2 with a fencing weapon, and -4 with anything else.",
  doc_ja = "複数回の受けの修正：このターンにすでに行った「受け」1回ごとのペナルティを返す（フェンシング武器は-2、ほかは-4）。",
  returns = "integer",
}, function(defense)
  local parries = earlier_parries(defense)
  if is_fencing(defense) then return -2 * parries end
  return -4 * parries
end)

rule.define("parry.thrown_penalty", {
  doc = "The penalty to parry a thrown weapon: -1, or -2 if the weapon weighs 1 lb or less.",
  doc_ja = "投擲武器を受ける修正：投擲武器を受けるときのペナルティを返す（-1、重量が1ポンド以下なら-2）。",
  returns = "integer",
}, function(defense)
  if defense.mode ~= "throw" then return 0 end
  if defense.weapon.weight and defense.weapon.weight <= 1 then return -2 end
  return -1
end)

-- Parrying an unarmed attack

rule.define("parry.wound", {
  doc = "A weapon that parries an unarmed attack gets a free skill roll to deal its damage, with no defense.",
  doc_ja = "受け返し：素手攻撃を武器で受けたら技能で判定し、成功すれば能動防御をさせずにダメージを与える。",
}, function(defense)
  local unit, weapon = defense.unit, defense.with
  local style = rule.call("unarmed.style", { unit = defense.attacker, weapon = defense.weapon })
  local weapon_skill = rule.call("weapon.skill", { unit = unit, weapon = weapon })
  local skill = rule.call("skill.dx_based", { unit = unit, skill = weapon_skill })
  if style == "karate" then skill:add("against_karate", -4) end
  local result = rule.call("check.roll", { unit = unit, purpose = "wound_limb", skill = skill, plain = true })
  if not result.success then return end
  queue("hit.land", {
    attacker = unit, target = defense.attacker, weapon = weapon, mode = gear.modes(weapon)[1], distance = 0,
    arc = "front",
  })
end)
