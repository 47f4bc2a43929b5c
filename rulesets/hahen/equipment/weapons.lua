-- Weapons, and their special properties. Any weapon can take an effect, even in an encounter file:
-- effects = ["unbalanced"]. A hook gets the weapon that carries it as its last argument.
local gear = require("gear")
local line = require("line")

field("swung", { doc = "It is unbalanced, and has attacked this turn.", scope = "weapon", default = false, reset = "turn" })

effect("unbalanced", {
  doc = "It cannot parry in a turn in which it attacked (U).",
  after = { ["attack.finish"] = function(attack) attack.weapon.swung = true end },
  adjust = { ["parry.weapon_refusal"] = function(reason, defense, weapon)
    if reason or defense.with ~= weapon or not weapon.swung then return reason end
    return { en = "no parry: the {with} is unbalanced, and attacked this turn", ja = "「受け」不可：{with}は攻撃に使ったターンには受けられません", with = weapon }
  end },
})

effect("no_parry", {
  doc = "It cannot parry at all.",
  adjust = { ["parry.weapon_refusal"] = function(reason, defense, weapon)
    return defense.with == weapon and { en = "no parry: the {with} cannot parry", ja = "「受け」不可：{with}では受けられません", with = weapon } or reason
  end },
})

effect("heavy", {
  doc = "It is unready after an attack, unless its user has one and a half times the ST that it needs (‡).",
  adjust = { ["weapon.stays_ready"] = function(stays, use) return stays and 2 * use.unit.st >= 3 * (use.weapon.st or 0) end },
})

effect("flail", {
  doc = "It is parried at -4 and blocked at -2, and a fencing weapon cannot parry it.",
  adjust = {
    ["defense.skill"] = function(skill, defense, weapon)
      return skill:add("flail", defense.weapon == weapon and ({ parry = -4, block = -2 })[defense.kind] or 0)
    end,
    ["parry.weapon_refusal"] = function(reason, defense, weapon)
      if reason or defense.weapon ~= weapon or not defense.with.fencing then return reason end
      return { en = "no parry: a fencing weapon cannot parry a flail", ja = "「受け」不可：フェンシング武器ではフレイルを受けられません" }
    end,
  },
})

field("grip", { doc = "The one reach that an awkward weapon is held for.", scope = "weapon" })

local function grips(weapon) return gear.read_reach(weapon.reach or "1") end

effect("awkward", {
  doc = "It is held for one reach at a time, and changing that takes a Ready (*). It starts at the one that suits the nearest foe.",
  role = "unit",
  adjust = { ["weapon.reach"] = function(reach, _, weapon)
    return weapon.grip >= reach.near and weapon.grip <= reach.far and { near = weapon.grip, far = weapon.grip } or reach
  end },
  replace = {
    ["ready.change_reach.refusal"] = function(act, weapon)
      local near, far = grips(weapon)
      if near == far then return { en = "the {item} has only one reach", ja = "{item}の距離は1つだけです" } end
      return gear.not_held(act)
    end,
  },
  after = {
    ["ready.change_reach"] = function(act, _, weapon)
      local near, far = grips(weapon)
      weapon.grip = weapon.grip < far and weapon.grip + 1 or near
      emit("change_reach", { unit = act.actor, item = weapon, reach = weapon.grip })
    end,
    ["unit.join"] = function(unit, _, weapon)
      local foe, near, far = line.nearest_foe(unit), grips(weapon)
      weapon.grip = math.max(near, math.min(far, foe and line.distance(unit, foe) or far))
    end,
  },
})

local function excess_st(weapon) return (weapon.own_st or 0) - weapon.owner.st end

effect("cocked", {
  doc = "If its own_st is 1 or 2 over its user's, it reloads in twice the time; 3 or 4 over, five times, with a goats_foot.",
  adjust = {
    ["reload.turns"] = function(turns, _, weapon) return turns * (excess_st(weapon) > 2 and 5 or excess_st(weapon) > 0 and 2 or 1) end,
    ["reload.refusal"] = function(reason, _, weapon)
      if reason or excess_st(weapon) <= (weapon.goats_foot and 4 or 2) then return reason end
      return { en = "the {item} is too strong for {actor} to cock", ja = "{item}は強すぎて、{actor}には弦を引けません" }
    end,
  },
})

effect("braceable", {
  doc = "An aim with it gains 1 from a rest.",
  replace = { ["aim.can_brace"] = function() return true end },
})

effect("bullet", {
  doc = "Its shots cannot be blocked.",
  adjust = { ["block.refusal"] = function(reason, defense)
    return reason or defense.mode == "shoot" and { en = "no block: a bullet is too fast", ja = "「止め」不可：銃弾は止められません" } or nil
  end },
})

-- Melee weapons (白兵武器)

weapon("dagger", { ja = "ダガー", damage = "thr-1", type = "imp", reach = "C", parry = -1, st = 5, weight = 0.25 })
weapon("large_knife", {
  ja = "大型ナイフ", damage = "sw-2", type = "cut", reach = "C,1", thrust_damage = "thr", thrust_type = "imp", thrust_reach = "C",
  parry = -1, st = 6, weight = 1,
})
weapon("shortsword", { ja = "ショートソード", damage = "sw", type = "cut", reach = "1", thrust_damage = "thr", thrust_type = "imp", st = 8, weight = 2 })
weapon("broadsword", { ja = "ブロードソード", damage = "sw+1", type = "cut", reach = "1", thrust_damage = "thr+1", thrust_type = "cr", st = 10, weight = 3 })
weapon("thrusting_broadsword", {
  ja = "刺突用ブロードソード", damage = "sw+1", type = "cut", reach = "1", thrust_damage = "thr+2", thrust_type = "imp", st = 10, weight = 3,
})
weapon("greatsword", {
  ja = "グレートソード", damage = "sw+3", type = "cut", reach = "1-2", thrust_damage = "thr+2", thrust_type = "cr", thrust_reach = "2",
  hands = 2, st = 12, weight = 7,
})
weapon("rapier", { ja = "レイピア", damage = "thr+1", type = "imp", reach = "1-2", fencing = true, st = 9, weight = 2.75 })
weapon("saber", {
  ja = "サーベル", damage = "sw-1", type = "cut", reach = "1", thrust_damage = "thr+1", thrust_type = "imp", fencing = true, st = 8, weight = 2,
})
weapon("smallsword", { ja = "スモールソード", damage = "thr+1", type = "imp", reach = "1", fencing = true, st = 5, weight = 1.5 })
weapon("hatchet", { ja = "ハチェット", damage = "sw", type = "cut", reach = "1", st = 8, weight = 2 })
weapon("axe", { ja = "アックス", damage = "sw+2", type = "cut", reach = "1", st = 11, weight = 4, effects = { "unbalanced" } })
weapon("great_axe", {
  ja = "グレートアックス", damage = "sw+3", type = "cut", reach = "1-2", hands = 2, st = 12, weight = 8, effects = { "unbalanced", "heavy", "awkward" },
})
weapon("mace", { ja = "メイス", damage = "sw+3", type = "cr", reach = "1", st = 12, weight = 5, effects = { "unbalanced" } })
weapon("morningstar", { ja = "モーニングスター", damage = "sw+3", type = "cr", reach = "1", st = 12, weight = 6, effects = { "unbalanced", "flail" } })
weapon("spear", { ja = "スピア", damage = "thr+2", type = "imp", reach = "1", st = 9, weight = 4 })
weapon("two_handed_spear", {
  en = "two-handed spear", ja = "両手持ちのスピア", damage = "thr+3", type = "imp", reach = "1-2", hands = 2, st = 9, weight = 4, effects = { "awkward" },
})
weapon("quarterstaff", {
  ja = "クォータースタッフ", damage = "sw+2", type = "cr", reach = "1-2", thrust_damage = "thr+2", parry = 2, hands = 2, st = 7, weight = 4,
})

-- Ranged weapons (射撃武器)

weapon("short_bow", {
  ja = "ショートボウ", damage = "thr", type = "imp", acc = 1, range_st = { 10, 15 }, reload = 2, hands = 2, st = 7, bulk = -6, weight = 2,
})
weapon("regular_bow", {
  ja = "レギュラーボウ", damage = "thr+1", type = "imp", acc = 2, range_st = { 15, 20 }, reload = 2, hands = 2, st = 10, bulk = -7, weight = 2,
})
weapon("longbow", {
  ja = "ロングボウ", damage = "thr+2", type = "imp", acc = 3, range_st = { 15, 20 }, reload = 2, hands = 2, st = 11, bulk = -8, weight = 3,
})
weapon("crossbow", {
  ja = "クロスボウ", damage = "thr+4", type = "imp", acc = 4, range_st = { 20, 25 }, reload = 4, hands = 2, st = 7, bulk = -6, weight = 6,
  effects = { "cocked", "braceable" },
})
weapon("sling", { ja = "スリング", damage = "sw", type = "pi", range_st = { 6, 10 }, reload = 2, st = 6, bulk = -4, weight = 0.5 })
weapon("javelin", {
  ja = "ジャベリン", damage = "thr+1", type = "imp", acc = 3, range_st = { 1.5, 2.5 }, thrown = true, st = 6, bulk = -4, weight = 2,
})
weapon("thrown_large_knife", {
  en = "throwing knife", ja = "投げナイフ", damage = "thr", type = "imp", range_st = { 0.8, 1.5 }, thrown = true, st = 6, bulk = -2, weight = 1,
})
