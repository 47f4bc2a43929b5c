-- Effects that a sheet can give a weapon, a shield, armor or a trait with no Lua: effects = ["hit +2", "DR +1"].
-- They are sunaba's own shorthand, not the game's. lasting.lua says when each is in force.
local common = require("common")
local gear = require("gear")
local lasting = require("lasting")

local WHOLE = { kind = "integer", min = -99, max = 99 }
local DICE = { kind = "dice" }

--- Declares an effect on the attack roll. With `suits`, it is only for the attacks that pass that test.
local function hit_effect(name, about)
  local function bonus(attack, item)
    local applies = lasting.attacking(item, attack) and (not about.suits or about.suits(attack))
    return applies and item.effects[name] or 0
  end
  lasting.effect(name, common.with(about, {
    amount = WHOLE, works = "attacking",
    adjust = {
      ["attack.skill"] = function(skill, attack, item) return skill:add(item.name, bonus(attack, item)) end,
      ["estimate.bonuses"] = function(bonuses, attack, item)
        return common.with(bonuses, { skill = bonuses.skill + bonus(attack, item) })
      end,
    },
  }))
end

hit_effect("gives.hit", {
  doc = "Adds to the skill of an attack roll.",
  doc_ja = "命中判定の目標値に足す",
  en = "hit", ja = "命中", also = { "to hit", "skill", "命中判定", "技能" },
})
hit_effect("gives.melee", {
  doc = "Adds to the skill of a melee attack.",
  doc_ja = "白兵攻撃の命中判定の目標値に足す",
  en = "melee", ja = "白兵", also = { "白兵命中", "白兵判定" },
  suits = function(attack) return not gear.ranged(attack.mode) end,
})
hit_effect("gives.shooting", {
  doc = "Adds to the skill of a shot or a throw.",
  doc_ja = "射撃と投擲の命中判定の目標値に足す",
  en = "shooting", ja = "射撃", also = { "ranged", "射撃命中", "射撃判定" },
  suits = function(attack) return gear.ranged(attack.mode) end,
})

--- Declares an effect on one kind of active defense, or with no `kind` on all of them.
local function defense_effect(name, kind, about)
  lasting.effect(name, common.with(about, {
    amount = WHOLE, works = "defending",
    adjust = { ["defense.base"] = function(skill, defense, item)
      -- A weapon's bonus to Parry is for parries with that weapon.
      local is_for_another = kind == "parry" and item.list == "weapons" and defense.with ~= item
      local applies = (not kind or defense.kind == kind) and not is_for_another
      if applies and lasting.defending(item, defense.unit) then skill:add(item.name, item.effects[name]) end
      return skill
    end },
  }))
end

defense_effect("gives.defense", nil, {
  doc = "Adds to every active defense.", doc_ja = "すべての能動防御に足す",
  en = "defense", ja = "能動防御", also = { "defence", "active defense", "to defend", "防御", "防御判定" },
})
defense_effect("gives.dodge", "dodge", {
  doc = "Adds to Dodge.", doc_ja = "「よけ」に足す", en = "dodge", ja = "よけ", also = { "避け", "回避" },
})
defense_effect("gives.parry", "parry", { doc = "Adds to Parry.", doc_ja = "「受け」に足す", en = "parry", ja = "受け" })
defense_effect("gives.block", "block", { doc = "Adds to Block.", doc_ja = "「止め」に足す", en = "block", ja = "止め" })

lasting.effect("gives.damage", {
  doc = "Adds a number or dice to the damage, before DR.",
  doc_ja = "防護点を引く前のダメージに、数値かダイスを足す",
  en = "damage", ja = "ダメージ", also = { "dmg", "威力", "追加ダメージ" },
  amount = DICE, works = "attacking",
  adjust = {
    ["damage.bonuses"] = function(damage, hit, item)
      if not lasting.attacking(item, hit) then return damage end
      local amount = item.effects["gives.damage"]
      local _, most = roll.span(amount)
      return damage:add(item.name, hit.maximum and most or roll.sum("damage", amount))
    end,
    ["estimate.bonuses"] = function(bonuses, attack, item)
      if not lasting.attacking(item, attack) then return bonuses end
      local _, most, mean = roll.span(item.effects["gives.damage"])
      return common.with(bonuses, { mean = bonuses.mean + mean, most = bonuses.most + most })
    end,
  },
})

lasting.effect("gives.armor", {
  doc = "Adds to DR, before any armor divisor.",
  doc_ja = "徹甲除数で割る前の防護点に足す",
  en = "DR", ja = "防護点", also = { "armor", "armour", "防御力", "装甲" },
  amount = WHOLE, works = "defending",
  adjust = { ["damage.own_dr"] = function(dr, hit, item)
    if not lasting.defending(item, hit.target) then return dr end
    return dr + item.effects["gives.armor"]
  end },
})

lasting.effect("gives.pierce", {
  doc = "Ignores that many points of DR, after any armor divisor.",
  doc_ja = "徹甲除数で割った後の防護点を、その点数だけ無視する",
  en = "pierce", ja = "貫通", also = { "ignore DR", "ignore armor", "防護点無視", "装甲無視" },
  amount = { kind = "integer", min = 1, max = 9999 }, works = "attacking",
  adjust = { ["damage.dr"] = function(dr, hit, item)
    if not lasting.attacking(item, hit) then return dr end
    return math.max(0, dr - item.effects["gives.pierce"])
  end },
})

event("effects_healed", { level = 3, en = "{unit} heals {dice}: HP {from} → {to}", ja = "{unit}のHPが回復した{dice}：{from} → {to}",
  name = { en = "healed", ja = "回復" } })
words { healing = { ja = "回復" } }

local function heal(item)
  local unit, before = item.owner, item.owner.hp
  unit.hp = math.min(unit.sheet.hp, before + math.max(0, roll.sum("healing", item.effects["gives.healing"])))
  emit("effects_healed", { unit = unit, from = before, to = unit.hp })
end

local function is_hurt(unit) return unit.hp < unit.sheet.hp and common.active(unit) end

lasting.effect("gives.healing", {
  doc = "Restores the owner's HP: a weapon when it injures, and anything else as the owner's turn begins.",
  doc_ja = "持ち主のHPを回復する。武器は負傷を与えたとき、それ以外は自分のターンの初め",
  en = "heal", ja = "回復", also = { "healing", "heal HP", "regenerate", "restore", "recover", "regain", "HP回復", "治療", "再生" },
  amount = { kind = "dice", units = { "HP" }, leads = { "HP" } },
  after = {
    ["damage.apply"] = function(hit, _, item)
      local drains = hit.weapon == item and hit.injury > 0 and not lasting.is_always(item)
      if drains and is_hurt(item.owner) then heal(item) end
    end,
    ["turn.begin"] = function(unit, _, item)
      if unit == item.owner and is_hurt(unit) and (lasting.is_always(item) or lasting.offer(item)) then heal(item) end
    end,
  },
})

-- How long the other effects of an item last

effect("lasts.always", {
  doc = "The effects need no use.", doc_ja = "使わなくても、常に効いている",
  en = "always", ja = "常時", also = { "passive", "常に" },
})
effect("lasts.use", {
  doc = "The effects last for one attack.", doc_ja = "攻撃1回の間だけ続く",
  en = "on use", ja = "使用時", also = { "next attack", "for one attack", "次の攻撃", "その攻撃の" },
})
effect("lasts.turn", {
  doc = "The effects last until their user's next turn.", doc_ja = "使用者の次のターンまで続く",
  en = "for the turn", ja = "次のターンまで",
  also = {
    "this turn", "turn", "for the round", "this round", "round", "for 1 turn", "for 1 round", "for 1 second",
    "ターン中", "このターン", "このターン中", "このターンの間", "ラウンド中", "1秒間", "1ターン", "1ターンの間", "1ターン間",
  },
})
effect("lasts.turns", {
  doc = "The effects last until that many more turns of their user have begun.",
  doc_ja = "使用者のターンがその回数だけ回ってくるまで続く",
  en = "turns", ja = "持続ターン",
  also = { "rounds", "seconds", "ターン", "ターンの間", "ターン間", "ターン持続", "ラウンド", "ラウンドの間", "ラウンド間", "秒", "秒間", "秒の間" },
  amount = { kind = "integer", min = 1, max = 99, leads = { "for" } },
})
effect("lasts.fight", {
  doc = "The effects last until the fight ends.", doc_ja = "戦闘の終わりまで続く",
  en = "for the fight", ja = "戦闘中", also = { "this fight", "戦闘終了まで" },
})
