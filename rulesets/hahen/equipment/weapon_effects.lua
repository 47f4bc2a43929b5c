-- The special properties of weapons. Any weapon can take an effect, even in an encounter file:
-- effects = ["unbalanced"]. A hook gets the weapon that carries the effect as its last argument.
local gear = require("gear")
local line = require("line")

field("swung", {
  doc = "The weapon is unbalanced, and has attacked this turn.",
  doc_ja = "バランスの悪い武器で、このターンに攻撃した",
  scope = "weapon",
  default = false,
  reset = "turn",
})

effect("unbalanced", {
  doc = "The weapon cannot parry in a turn in which it attacked (U).",
  doc_ja = "攻撃に使ったターンには「受け」ができない",
  ja = "アンバランス",
  after = { ["attack.finish"] = function(attack) attack.weapon.swung = true end },
  adjust = { ["parry.weapon_refusal"] = function(reason, defense, weapon)
    if reason or defense.with ~= weapon or not weapon.swung then return reason end
    return {
      en = "no parry: the {with} is unbalanced, and attacked this turn",
      ja = "「受け」不可：{with}は攻撃に使ったターンには受けられません",
      with = weapon,
    }
  end },
})

effect("no_parry", {
  doc = "The weapon cannot parry at all.",
  doc_ja = "「受け」に使えない",
  ja = "受け不可",
  adjust = { ["parry.weapon_refusal"] = function(reason, defense, weapon)
    if defense.with ~= weapon then return reason end
    return { en = "no parry: the {with} cannot parry", ja = "「受け」不可：{with}では受けられません", with = weapon }
  end },
})

effect("heavy", {
  doc = "The weapon is unready after an attack, unless its user has 1.5 times the ST that it needs (‡).",
  doc_ja = "体力が必要体力の1.5倍に満たなければ、攻撃の後に非準備になる",
  ja = "重い",
  adjust = { ["weapon.stays_ready"] = function(stays, use)
    return stays and use.unit.st >= 1.5 * (use.weapon.st or 0)
  end },
})

effect("flail", {
  doc = "The weapon is parried at -4 and blocked at -2, and a fencing weapon cannot parry it.",
  doc_ja = "相手の「受け」に-4、「止め」に-2。フェンシング武器では受けられない",
  adjust = {
    ["defense.skill"] = function(skill, defense, weapon)
      if defense.weapon ~= weapon then return skill end
      if defense.kind == "parry" then skill:add("flail", -4) end
      if defense.kind == "block" then skill:add("flail", -2) end
      return skill
    end,
    ["parry.weapon_refusal"] = function(reason, defense, weapon)
      if reason or defense.weapon ~= weapon or not defense.with.fencing then return reason end
      return {
        en = "no parry: a fencing weapon cannot parry a flail",
        ja = "「受け」不可：フェンシング武器ではフレイルを受けられません",
      }
    end,
  },
})

field("grip", {
  doc = "The one reach that an awkward weapon is held for.",
  doc_ja = "持ち替えが必要な武器を、今どの長さで構えているか",
  scope = "weapon",
})

--- The nearest and the farthest reach that a weapon can be held for.
local function grips(weapon)
  return gear.read_reach(weapon.reach or "1")
end

effect("awkward", {
  doc = "The weapon is held for one reach at a time, at first to suit the nearest foe. A change takes a Ready (*).",
  doc_ja = "一度に1つの長さでしか使えず、変えるには「準備」が必要。最初はいちばん近い敵に合わせる",
  ja = "要持ち替え",
  role = "unit",
  adjust = { ["weapon.reach"] = function(reach, _, weapon)
    if weapon.grip < reach.near or weapon.grip > reach.far then return reach end
    return { near = weapon.grip, far = weapon.grip }
  end },
  replace = {
    ["ready.change_reach.refusal"] = function(act, weapon)
      local near, far = grips(weapon)
      if near == far then return { en = "the {item} has only one reach", ja = "{item}の長さは1つだけです" } end
      return gear.not_held(act)
    end,
  },
  after = {
    ["ready.change_reach"] = function(act, _, weapon)
      local near, far = grips(weapon)
      if weapon.grip < far then
        weapon.grip = weapon.grip + 1
      else
        weapon.grip = near
      end
      emit("change_reach", { unit = act.actor, item = weapon, reach = weapon.grip })
    end,
    ["unit.join"] = function(unit, _, weapon)
      local foe = line.nearest_foe(unit)
      local near, far = grips(weapon)
      local wanted = far
      if foe then wanted = line.distance(unit, foe) end
      weapon.grip = math.max(near, math.min(far, wanted))
    end,
  },
})

--- How much stronger a crossbow is than its user.
local function excess_st(weapon)
  return (weapon.own_st or 0) - weapon.owner.st
end

effect("cocked", {
  doc = "Reloading takes twice as long if own_st is 1 or 2 over the user's ST; at 3 or 4, five times and a goats_foot.",
  doc_ja = "武器の体力が使い手より1〜2高いと装填に2倍かかる。3〜4高いと5倍かかり、山羊足も必要",
  ja = "弦引き",
  adjust = {
    ["reload.turns"] = function(turns, _, weapon)
      if excess_st(weapon) > 2 then return 5 * turns end
      if excess_st(weapon) > 0 then return 2 * turns end
      return turns
    end,
    ["reload.refusal"] = function(reason, _, weapon)
      if reason then return reason end
      local most_excess = weapon.goats_foot and 4 or 2
      if excess_st(weapon) <= most_excess then return nil end
      return { en = "the {item} is too strong for {actor} to cock", ja = "{item}は強すぎて、{actor}には弦を引けません" }
    end,
  },
})

effect("braceable", {
  doc = "An aim with the weapon gains 1 from a rest.",
  doc_ja = "固定して狙うと、さらに+1を得る",
  ja = "固定可",
  replace = { ["aim.can_brace"] = function() return true end },
})

effect("bullet", {
  doc = "The weapon's shots cannot be blocked.",
  doc_ja = "この武器の射撃は「止め」で防げない",
  ja = "銃弾",
  adjust = { ["block.refusal"] = function(reason, defense)
    if reason or defense.mode ~= "shoot" then return reason end
    return { en = "no block: a bullet is too fast", ja = "「止め」不可：銃弾は止められません" }
  end },
})
