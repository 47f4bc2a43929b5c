-- Sample arts. They are sunaba's own inventions, not the game's official ones.
--
-- An art's hooks run when the art itself is being used or weighed. With a `role`, they also run
-- whenever its owner has that part in a rule's subject, such as the attacker of a hit.
--
-- Each art tells tactics how much it is wanted, by adjusting estimate.art_worth. At 0 the art is not used, and
-- at 1 or more it is preferred to attacking.
local common = require("common")

local NOT_NOW = { en = "{art} has no use at this moment", ja = "{art}は今は使えません" }

local function can_attack_now(unit)
  if rule.call("unit.unready", unit) then return false end
  local usable = lists.filter(common.equipped_weapons(unit), function(weapon)
    return weapon.kind == "ranged" or #common.engaged_foes(unit) > 0
  end)
  return #usable > 0
end

field("overcharged", {
  doc = "The unit's attack this turn deals 2d6 more.",
  doc_ja = "この手番の攻撃のダメージが+2D6される",
  default = false, reset = "turn",
})

art("overcharge", {
  doc = "Pay 4 HP: this turn's attack deals 2d6 more.",
  doc_ja = "HPを4消費し、この手番の攻撃のダメージを+2D6する",
  en = "Overcharge", ja = "過剰出力",
  timing = "minor", cost = 4, limit = "round", role = "attacker",
  after = { ["art.resolve"] = function(use) use.actor.overcharged = true end },
  adjust = {
    ["damage.rolled"] = function(rolled, hit, item)
      if not hit.attacker.overcharged or hit.counter then return rolled end
      return rolled + common.share(hit, item.name, roll.sum("damage", "2d6"))
    end,
    ["estimate.worst_damage"] = function(worst, hit)
      if hit.attacker.overcharged and not hit.counter then return worst + 12 end
      return worst
    end,
    ["estimate.art_worth"] = function(_, use)
      local unit = use.actor
      if not can_attack_now(unit) then return 0 end
      local can_afford = unit.overdrive or unit.hp > unit.sheet.hp * 2 / 3
      if can_afford then return 0.5 end
      return 0
    end,
  },
})

field("sweeping", {
  doc = "The unit's melee attack this turn is an area attack.",
  doc_ja = "この手番の白兵攻撃が範囲攻撃になる",
  default = false, reset = "turn",
})

art("sweeping_arc", {
  doc = "Pay 2 HP: this turn's melee attack covers the whole engagement.",
  doc_ja = "HPを2消費し、この手番の白兵攻撃を範囲攻撃にする",
  en = "Sweeping Arc", ja = "薙ぎ払い",
  timing = "minor", cost = 2, limit = "round", role = "attacker",
  after = { ["art.resolve"] = function(use) use.actor.sweeping = true end },
  adjust = {
    ["attack.is_area"] = function(area, attack)
      return area or (attack.attacker.sweeping and attack.weapon.kind == "melee")
    end,
    ["estimate.art_worth"] = function(_, use)
      local unit = use.actor
      local favorite = lists.best(common.equipped_weapons(unit), function(weapon)
        local dice = unit[common.STAT_OF[weapon.kind]]
        if weapon.area then return dice + 1 end
        return dice
      end)
      if not favorite or favorite.kind ~= "melee" or favorite.area then return 0 end
      if #common.engaged_foes(unit) >= 2 then return 0.8 end
      return 0
    end,
  },
})

art("field_repair", {
  doc = "Pay 2 HP: another ally, even one that is down, regains 2d6 plus your Technique.",
  doc_ja = "HPを2消費し、ほかの味方のHPを2D6+技術だけ回復する。戦闘不能の味方にも使える",
  en = "Field Repair", ja = "応急修復",
  timing = "major", cost = 2, aim = "ally",
  after = { ["art.resolve"] = function(use)
    rule.call("hp.heal", { unit = use.target, amount = roll.sum("healing", "2d6") + use.actor.technique })
  end },
  adjust = { ["estimate.art_worth"] = function(_, use)
    local ally = use.target
    if ally.overdrive or ally.kind == "minion" or ally.hp == ally.sheet.hp then return 0 end
    if ally.hp == 0 then return 2 end
    if ally.hp <= ally.sheet.hp / 3 then return 1 end
    return 0.1
  end },
})

art("bodyguard", {
  doc = "Auto, once a round. Pay 1 HP: a single-target attack on an ally in your engagement comes at you instead.",
  doc_ja = "オート、ターン1回。HPを1消費し、同じ接敵範囲の味方への単体攻撃を代わりに受ける",
  en = "Bodyguard", ja = "身代わり",
  timing = "auto", trigger = "attack", cost = 1, limit = "round",
  after = { ["art.resolve"] = function(use)
    use.target.targeted = false
    use.actor.targeted = true
    emit("bodyguard", { unit = use.actor, ally = use.target })
  end },
  adjust = {
    ["art.refusal"] = function(refusal, use)
      if refusal then return refusal end
      local guard, ally = use.actor, use.target
      if use.area or guard == ally or guard == use.source or not ally.targeted then return NOT_NOW end
      if ally.side ~= guard.side or ally.engagement ~= guard.engagement then return NOT_NOW end
      return nil
    end,
    ["estimate.art_worth"] = function(_, use)
      if use.target.kind ~= "minion" and use.actor.hp > use.target.hp + 5 then return 1 end
      return 0
    end,
  },
})

field("warded", {
  doc = "The damage that the unit is about to take is 5 less.",
  doc_ja = "これから受けるダメージが5減る",
  default = false,
})

art("reliquary_ward", {
  doc = "Equipment. Auto, once a fight: the damage that you are about to take is 5 less.",
  doc_ja = "装備。オート、戦闘1回。これから受けるダメージを5減らす",
  en = "Reliquary Ward", ja = "聖遺物の護り",
  timing = "auto", trigger = "damage", limit = "fight",
  after = { ["art.resolve"] = function(use) use.actor.warded = true end },
  adjust = {
    ["art.refusal"] = function(refusal, use)
      if refusal then return refusal end
      if use.target ~= use.actor then return NOT_NOW end
      return nil
    end,
    ["estimate.art_worth"] = function(_, use)
      if use.source.kind == "minion" then return 0 end
      return 1
    end,
  },
})

rule.adjust("damage.total", function(damage, hit)
  if not hit.target.warded then return damage end
  hit.target.warded = false
  return damage:add("ward", -5)
end)

field("quickened", {
  doc = "The unit's Reflex counts as 3 higher for this round's order.",
  doc_ja = "このターンの行動順では、反射を3高いものとして扱う",
  default = false,
  reset = "round",
})

-- One hit may well finish a foe that has no more HP than this.
local NEARLY_DOWN = 8

art("first_breath", {
  doc = "Auto, at setup. Pay 3 HP: your Reflex counts as 3 higher for this round's order.",
  doc_ja = "オート、セットアップ時。HPを3消費し、このターンの行動順では反射を3高いものとして扱う",
  en = "First Breath", ja = "先の先",
  timing = "auto", trigger = "setup", cost = 3, role = "unit",
  after = { ["art.resolve"] = function(use) use.actor.quickened = true end },
  adjust = {
    ["order.reflex"] = function(reflex, unit)
      if unit.quickened and not unit.delayed then return reflex + 3 end
      return reflex
    end,
    ["estimate.art_worth"] = function(_, use)
      -- Going first is worth the price when it may finish a faster foe before that foe acts.
      local worth_overtaking = lists.filter(common.foes(use.actor), function(foe)
        local lead = foe.reflex - use.actor.reflex
        local faster = lead > 0 or (lead == 0 and foe.will >= use.actor.will)
        if not faster or lead >= 3 then return false end
        return foe.kind ~= "minion" and foe.hp <= NEARLY_DOWN
      end)
      return #worth_overtaking
    end,
  },
})

event("bodyguard", { level = 3, en = "{unit} steps in front of {ally}.", ja = "{unit}が{ally}の前に立ちはだかる。" })
words { ["event.bodyguard"] = { ja = "かばう" } }
words {
  ward = { ja = "護り" },
  overcharged = { ja = "過剰出力中" },
  sweeping = { ja = "薙ぎ払い中" },
  warded = { ja = "護りの発動中" },
  quickened = { ja = "先の先の発動中" },
}
