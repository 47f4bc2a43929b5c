-- Effects that a sheet can give a weapon, an art or a trait with no Lua: effects = ["hit +2", "damage +1d6"].
-- They are sunaba's own shorthand, not the game's. lasting.lua says when each is in force.
local common = require("common")
local lasting = require("lasting")

local WHOLE = { kind = "integer", min = -99, max = 99 }
local POOL = { kind = "integer", min = -99, max = 99, units = { "d6", "d", "dice", "die", "個" } }
local DICE = { kind = "dice" }

-- For tactics: about half of all attacks hit, and one more die is worth about a point of damage.
local function half(mean) return mean / 2 end
local function as_many(mean) return mean end

--- The worth of an attack that has some more dice.
local function with_dice(worth, dice) return worth + math.abs(worth) * dice / 5 end

lasting.effect("gives.hit", {
  doc = "Adds dice to the attack roll.",
  doc_ja = "命中判定のダイスを増やす",
  en = "hit", ja = "命中", also = { "to hit", "hit dice", "attack dice", "命中判定", "命中ダイス", "命中判定ダイス" },
  amount = POOL, works = "attacking", worth = as_many,
  adjust = {
    ["pool.base"] = function(pool, check, item)
      local attack = { attacker = check.unit, weapon = check.weapon }
      if check.purpose == "attack" and lasting.attacking(item, attack) then pool:add(item.name, item.effects["gives.hit"]) end
      return pool
    end,
    ["estimate.attack_worth"] = function(worth, plan, item)
      if not lasting.attacking(item, plan) then return worth end
      return with_dice(worth, item.effects["gives.hit"])
    end,
  },
})

lasting.effect("gives.defense", {
  doc = "Adds dice to the defense roll.",
  doc_ja = "防御判定のダイスを増やす",
  en = "defense", ja = "防御",
  also = { "defence", "to defend", "defense dice", "dodge", "防御判定", "防御ダイス", "防御判定ダイス", "回避", "回避判定" },
  amount = POOL, works = "defending", worth = as_many,
  adjust = { ["pool.base"] = function(pool, check, item)
    if check.purpose == "defense" and lasting.defending(item, check.unit) then
      pool:add(item.name, item.effects["gives.defense"])
    end
    return pool
  end },
})

--- Declares an effect on every roll of a stat. Both sides of a clash roll the stat of the attacker's weapon.
local function stat_effect(stat, about)
  local name = "gives." .. stat
  local function is_for(weapon) return common.STAT_OF[weapon.kind] == stat end
  about.amount, about.works, about.stat = POOL, "both", stat
  about.worth = function(mean, unit)
    if lists.find(common.equipped_weapons(unit), is_for) then return mean end
    return mean / 2
  end
  about.adjust = {
    ["pool.base"] = function(pool, check, item)
      if check.stat ~= stat then return pool end
      local applies
      if check.purpose == "attack" then
        applies = lasting.attacking(item, { attacker = check.unit, weapon = check.weapon })
      else
        applies = lasting.defending(item, check.unit)
      end
      if applies then pool:add(item.name, item.effects[name]) end
      return pool
    end,
    ["estimate.attack_worth"] = function(worth, plan, item)
      if not is_for(plan.weapon) or not lasting.attacking(item, plan) then return worth end
      return with_dice(worth, item.effects[name])
    end,
  }
  lasting.effect(name, about)
end

stat_effect("melee", {
  doc = "Adds dice to every roll of Melee: attacks, defenses and checks.",
  doc_ja = "白兵で振るすべての判定（命中、防御、一般の判定）のダイスを増やす",
  en = "melee", ja = "白兵", also = { "白兵判定", "白兵ダイス" },
})
stat_effect("shooting", {
  doc = "Adds dice to every roll of Shooting: attacks, defenses and checks.",
  doc_ja = "射撃で振るすべての判定（命中、防御、一般の判定）のダイスを増やす",
  en = "shooting", ja = "射撃", also = { "射撃判定", "射撃ダイス" },
})

lasting.effect("gives.damage", {
  doc = "Adds a number or dice to the weapon's damage.",
  doc_ja = "武装のダメージに、数値かダイスを足す",
  en = "damage", ja = "ダメージ", also = { "dmg", "attack power", "攻撃力", "与ダメージ", "与えるダメージ", "威力", "追加ダメージ" },
  amount = DICE, works = "attacking", on_damage = true, worth = half,
  adjust = {
    ["damage.rolled"] = function(rolled, hit, item)
      if not lasting.attacking(item, hit) then return rolled end
      return rolled + common.share(hit, item.name, roll.sum("damage", item.effects["gives.damage"]))
    end,
    ["estimate.damage"] = function(damage, plan, item)
      if not lasting.attacking(item, plan) then return damage end
      local _, _, mean = roll.span(item.effects["gives.damage"])
      return damage + mean
    end,
    ["estimate.worst_damage"] = function(worst, hit, item)
      if not lasting.attacking(item, hit) then return worst end
      local _, most = roll.span(item.effects["gives.damage"])
      return worst + most
    end,
  },
})

local function less_by_armor(damage, hit, item)
  if not lasting.defending(item, hit.target) then return damage end
  return damage - item.effects["gives.armor"]
end

lasting.effect("gives.armor", {
  doc = "Adds to the defense that is taken off damage of any attribute. That never falls below 0.",
  doc_ja = "すべての属性の防御力に足す（0未満にはならない）",
  en = "armor", ja = "防御力", also = { "armour", "装甲" },
  amount = WHOLE, works = "defending", on_damage = true, worth = half,
  adjust = {
    ["damage.armor"] = function(armor, hit, item)
      if not lasting.defending(item, hit.target) then return armor end
      return armor + common.share(hit, item.name, math.max(-armor, item.effects["gives.armor"]))
    end,
    ["estimate.damage"] = less_by_armor,
    ["estimate.worst_damage"] = less_by_armor,
  },
})

--- Declares an effect on the damage that its bearer takes, after defense. `sign` is 1 if its amount adds to that, or else -1.
local function damage_taken(name, sign, about)
  local function change(hit, item) return lasting.defending(item, hit.target) and sign * item.effects[name] or 0 end
  local function estimate(damage, hit, item) return damage + change(hit, item) end
  about.works, about.on_damage = "defending", true
  about.worth = function(mean) return -sign * mean / 2 end
  about.adjust = {
    ["damage.total"] = function(damage, hit, item) return damage:add(item.name, change(hit, item)) end,
    ["estimate.damage"] = estimate,
    ["estimate.worst_damage"] = estimate,
  }
  lasting.effect(name, about)
end

damage_taken("gives.damage_taken", 1, {
  doc = "Adds to the damage that is taken, after defense.", doc_ja = "防御力を引いた後の、受けるダメージに足す",
  en = "damage taken", ja = "被ダメージ", also = { "受けるダメージ" }, amount = WHOLE,
})
damage_taken("gives.reduction", -1, {
  doc = "Takes that much off the damage that is taken, after defense.", doc_ja = "防御力を引いた後の、受けるダメージを減らす",
  en = "damage reduction", ja = "軽減", also = { "ダメージ軽減" }, amount = { kind = "integer", min = 1, max = 99 },
})

local function more_by_piercing(damage, hit, item)
  if not lasting.attacking(item, hit) then return damage end
  return damage + math.min(item.effects["gives.pierce"], hit.target.defense[hit.weapon.attribute])
end

lasting.effect("gives.pierce", {
  doc = "Ignores that many points of the target's defense.",
  doc_ja = "対象の防御力を、その点数だけ無視する",
  en = "pierce", ja = "貫通", also = { "ignore armor", "armor piercing", "防御力無視", "防御無視", "装甲無視" },
  amount = { kind = "integer", min = 1, max = 9999 }, works = "attacking", on_damage = true,
  worth = function(points) return math.min(points, 4) / 2 end,
  adjust = {
    ["damage.armor"] = function(armor, hit, item)
      if not lasting.attacking(item, hit) then return armor end
      return armor + common.share(hit, item.name, -math.min(armor, item.effects["gives.pierce"]))
    end,
    ["estimate.damage"] = more_by_piercing,
    ["estimate.worst_damage"] = more_by_piercing,
  },
})

lasting.effect("gives.area", {
  doc = "The attack covers the target's engagement.",
  doc_ja = "攻撃が範囲攻撃になる",
  en = "area", ja = "範囲", also = { "area attack", "範囲攻撃", "範囲化" },
  works = "attacking", on_declaring = true,
  worth = function(_, unit)
    local foes = common.engaged_foes(unit)
    if #foes == 0 then foes = common.foes(unit) end
    local beside_first = lists.filter(foes, function(foe) return foe ~= foes[1] and foe.engagement == foes[1].engagement end)
    return 3 * #beside_first
  end,
  adjust = { ["attack.is_area"] = function(area, attack, item) return area or lasting.attacking(item, attack) end },
})

local function heal(item, unit)
  local amount = roll.sum("healing", item.effects["gives.healing"])
  rule.call("hp.heal", { unit = unit, amount = math.max(0, amount) })
end

lasting.effect("gives.healing", {
  doc = "Restores HP: an art when it is used, a weapon when it wounds, and what is always on as each round ends.",
  doc_ja = "HPを回復する。戦技は使用時、武装はダメージを与えたとき、常時の効果はターンの終わり",
  en = "heal", ja = "回復", also = { "healing", "heal HP", "regenerate", "restore", "recover", "regain", "HP回復", "治療", "再生" },
  amount = { kind = "dice", units = { "HP" }, leads = { "HP" } },
  worth = function(mean, unit)
    if unit.overdrive or unit.dead then return 0 end
    -- Healing matters most to a unit that is down, and little to one that has most of its HP.
    local healed = math.min(mean, unit.sheet.hp - unit.hp)
    if unit.hp == 0 then return 2 * healed end
    if 2 * unit.hp > unit.sheet.hp then return healed / 2 end
    return healed
  end,
  after = {
    ["art.resolve"] = function(use, _, item)
      if use.art == item then heal(item, lasting.recipient(use)) end
    end,
    ["damage.apply"] = function(hit, _, item)
      local drains = hit.weapon == item and hit.dealt > 0 and not lasting.is_always(item)
      if drains and common.active(hit.attacker) then heal(item, hit.attacker) end
    end,
    ["phase.end"] = function(_, _, item)
      local unit = item.owner
      local is_hurt = unit.hp < unit.sheet.hp and common.active(unit) and not unit.overdrive
      if is_hurt and lasting.is_always(item) and lists.contains(fight.units(), unit) then heal(item, unit) end
    end,
  },
})

-- How long the other effects of an item last. What the game calls a turn (ターン) is a round here.

effect("lasts.always", {
  doc = "The effects need no use.", doc_ja = "使わなくても、常に効いている",
  en = "always", ja = "常時", also = { "passive", "常に" },
})
effect("lasts.use", {
  doc = "The effects last for one attack.", doc_ja = "攻撃1回の間だけ続く",
  en = "on use", ja = "使用時", also = { "next attack", "for one attack", "次の攻撃", "次の攻撃の", "その攻撃の" },
})
effect("lasts.turn", {
  doc = "The effects last until their user's next turn.", doc_ja = "使用者の次の手番まで続く",
  en = "for the turn", ja = "次の手番まで", also = { "this turn", "turn", "手番中", "この手番", "メインフェイズ中" },
})
effect("lasts.round", {
  doc = "The effects last until the round ends.", doc_ja = "そのターンの終わりまで続く",
  en = "for the round", ja = "ターン中",
  also = {
    "this round", "round", "for 1 round", "1 round", "このターン", "このターン中", "このターンの間", "ターン終了まで", "ターン終了時まで",
    "1ターン", "1ターンの間", "1ターン間", "1ラウンド", "1ラウンドの間", "1ラウンド間", "ラウンド中", "このラウンド", "ラウンド終了まで",
  },
})
effect("lasts.rounds", {
  doc = "The effects last for that many rounds, of which this one is the first.",
  doc_ja = "使ったターンを1ターン目として、そのターン数だけ続く",
  en = "rounds", ja = "持続ターン", also = { "ターン", "ターンの間", "ターン間", "ターン持続", "ラウンド", "ラウンドの間", "ラウンド間" },
  amount = { kind = "integer", min = 1, max = 99, leads = { "for" } },
})
effect("lasts.fight", {
  doc = "The effects last until the fight ends.", doc_ja = "戦闘の終わりまで続く",
  en = "for the fight", ja = "戦闘中", also = { "this fight", "戦闘終了まで", "シーン中" },
})

-- Traits

item_kind("trait", {
  doc = "Something that a character simply has. Any effects that it is given are always on.",
  doc_ja = "キャラクターの特徴。効果を書けば、常に効く",
  open = true, lent = true, check = lasting.fault,
})
sheet("traits", { doc = "The unit's traits.", doc_ja = "持っている特徴", of = "trait", list = true, lent = true })
words { traits = { ja = "特徴" }, trait = { ja = "特徴" } }
