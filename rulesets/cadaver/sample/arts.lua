-- Sample arts. They are sunaba's own inventions, not the game's official ones.
--
-- An art's hooks run when the art itself is being used or weighed. With a `role`, they also run
-- whenever its owner has that part in a rule's subject, such as the attacker of a hit.
local common = require("common")

local NOT_NOW = { en = "{art} has no use at this moment", ja = "{art}は今は使えません" }

local function can_attack_now(unit)
  return not rule.call("unit.unready", unit) and #lists.filter(common.equipped_weapons(unit), function(weapon)
    return weapon.kind == "ranged" or #common.engaged_foes(unit) > 0
  end) > 0
end

field("overcharged", { doc = "Its attack this turn deals 2d6 more.", default = false, reset = "turn" })

art("overcharge", {
  doc = "Pay 4 HP: this turn's attack deals 2d6 more.",
  en = "Overcharge", ja = "過剰出力",
  timing = "minor", cost = 4, limit = "round", role = "attacker",
  after = { ["art.resolve"] = function(use) use.actor.overcharged = true end },
  adjust = {
    ["damage.rolled"] = function(rolled, hit)
      return hit.attacker.overcharged and not hit.counter and rolled + roll.sum("damage", "2d6") or rolled
    end,
    ["estimate.worst_damage"] = function(worst, hit)
      return hit.attacker.overcharged and not hit.counter and worst + 12 or worst
    end,
    ["estimate.art_worth"] = function(_, use)
      local unit = use.actor
      return can_attack_now(unit) and (unit.overdrive or unit.hp * 3 > unit.sheet.hp * 2) and 0.5 or 0
    end,
  },
})

field("sweeping", { doc = "Its melee attack this turn is an area attack.", default = false, reset = "turn" })

art("sweeping_arc", {
  doc = "Pay 2 HP: this turn's melee attack covers the whole engagement.",
  en = "Sweeping Arc", ja = "薙ぎ払い",
  timing = "minor", cost = 2, limit = "round", role = "attacker",
  after = { ["art.resolve"] = function(use) use.actor.sweeping = true end },
  adjust = {
    ["attack.is_area"] = function(area, attack) return area or attack.attacker.sweeping and attack.weapon.kind == "melee" end,
    ["estimate.art_worth"] = function(_, use)
      local unit = use.actor
      local favorite = lists.best(common.equipped_weapons(unit), function(weapon)
        return unit[common.STAT_OF[weapon.kind]] + (weapon.area and 1 or 0)
      end)
      return favorite and favorite.kind == "melee" and not favorite.area and #common.engaged_foes(unit) >= 2 and 0.8 or 0
    end,
  },
})

art("field_repair", {
  doc = "Pay 2 HP: another ally, even one that is down, regains 2d6 plus your Technique.",
  en = "Field Repair", ja = "応急修復",
  timing = "major", cost = 2, aim = "ally",
  after = { ["art.resolve"] = function(use)
    rule.call("hp.heal", { unit = use.target, amount = roll.sum("healing", "2d6") + use.actor.technique })
  end },
  adjust = { ["estimate.art_worth"] = function(_, use)
    local ally = use.target
    if ally.overdrive or ally.kind == "minion" or ally.hp == ally.sheet.hp then return 0 end
    return ally.hp == 0 and 2 or ally.hp * 3 <= ally.sheet.hp and 1 or 0.1
  end },
})

art("bodyguard", {
  doc = "Auto, once a round. Pay 1 HP: a single-target attack on an ally in your engagement comes at you instead.",
  en = "Bodyguard", ja = "身代わり",
  timing = "auto", trigger = "attack", cost = 1, limit = "round",
  after = { ["art.resolve"] = function(use)
    use.target.targeted, use.actor.targeted = false, true
    emit("bodyguard", { unit = use.actor, ally = use.target })
  end },
  adjust = {
    ["art.refusal"] = function(refusal, use)
      local guard, ally = use.actor, use.target
      local can_cover = not use.area and guard ~= ally and guard ~= use.source and ally.targeted
        and ally.side == guard.side and ally.engagement == guard.engagement
      return refusal or not can_cover and NOT_NOW or nil
    end,
    ["estimate.art_worth"] = function(_, use)
      return use.target.kind ~= "minion" and use.actor.hp > use.target.hp + 5 and 1 or 0
    end,
  },
})

field("warded", { doc = "The damage that it is about to take is 5 less.", default = false })

art("reliquary_ward", {
  doc = "Equipment. Auto, once a fight: the damage that you are about to take is 5 less.",
  en = "Reliquary Ward", ja = "聖遺物の護り",
  timing = "auto", trigger = "damage", limit = "fight",
  after = { ["art.resolve"] = function(use) use.actor.warded = true end },
  adjust = {
    ["art.refusal"] = function(refusal, use) return refusal or use.target ~= use.actor and NOT_NOW or nil end,
    ["estimate.art_worth"] = function(_, use) return use.source.kind == "minion" and 0 or 1 end,
  },
})

rule.adjust("damage.total", function(damage, hit)
  if not hit.target.warded then return damage end
  hit.target.warded = false
  return damage:add("ward", -5)
end)

field("quickened", { doc = "Its Reflex counts as 3 higher for this round's order.", default = false, reset = "round" })

art("first_breath", {
  doc = "Auto, at setup. Pay 3 HP: your Reflex counts as 3 higher for this round's order.",
  en = "First Breath", ja = "先の先",
  timing = "auto", trigger = "setup", cost = 3, role = "unit",
  after = { ["art.resolve"] = function(use) use.actor.quickened = true end },
  adjust = {
    ["order.reflex"] = function(reflex, unit) return unit.quickened and not unit.delayed and reflex + 3 or reflex end,
    ["estimate.art_worth"] = function(_, use)
      -- Going first is worth the price when it may finish a faster foe before that foe acts.
      return #lists.filter(common.foes(use.actor), function(foe)
        local lead = foe.reflex - use.actor.reflex
        local faster = lead > 0 or lead == 0 and foe.will >= use.actor.will
        return faster and lead < 3 and foe.kind ~= "minion" and foe.hp <= 8
      end)
    end,
  },
})

event("bodyguard", { level = 3, en = "{unit} steps in front of {ally}.", ja = "{unit}が{ally}の前に立ちはだかる。" })
words { ward = { ja = "護り" } }
