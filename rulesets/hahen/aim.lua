-- Aim (狙い).
-- 戦闘行動の「狙い」。
local common = require("common")
local gear = require("gear")
local line = require("line")
local maneuver = require("maneuver")
local route = require("route")
local strike = require("strike")

field("aim_at", { doc = "The foe that the fighter is aiming at.", doc_ja = "狙っている敵", kind = "unit" })
field("aim_with", { doc = "The weapon that the fighter is aiming.", doc_ja = "狙いをつけている武器", kind = "item" })
field("aim_turns", {
  doc = "How many turns the fighter has aimed for. No more than 3 count.",
  doc_ja = "狙い続けたターン数。3ターンまで数える",
  max = 3,
})
field("braced", { doc = "The fighter's aim is braced.", doc_ja = "武器を固定して狙っている", default = false })

question("rest", {
  doc = "Whether the weapon has something to rest on.",
  doc_ja = "武器を固定できる支えがあるかどうか",
  values = { "unbraced", "braced" },
  en = "Can {unit} brace the {weapon}?",
  ja = "{unit}は{weapon}を固定できますか？",
})

rule.define("aim.can_brace", {
  doc = "Whether { weapon } gains from a rest.",
  doc_ja = "武器を固定できるか：その武器を支えに固定すると、ボーナスを得られるかどうかを返す。",
  returns = "boolean",
}, function(_use)
  return false
end)

rule.define("aim.bonus", {
  doc = "What aiming adds to an attack.",
  doc_ja = "狙いのボーナス：狙いによって命中判定に加わる修正を返す。",
  returns = "integer",
}, function(attack)
  local unit = attack.attacker
  if unit.aim_at ~= attack.target or unit.aim_with ~= attack.weapon or attack.moving then return 0 end
  -- The first turn gives the weapon's Accuracy, and each later turn gives 1 more.
  local bonus = attack.weapon.acc + unit.aim_turns - 1
  if unit.braced then return bonus + 1 end
  return bonus
end)

rule.define("aim.end", {
  doc = "A fighter is no longer aiming.",
  doc_ja = "狙いの終了：つけていた狙いを解く。",
}, function(unit)
  unit.aim_at = nil
  unit.aim_with = nil
  unit.aim_turns = 0
  unit.braced = false
end)

local function weapon_refusal(act)
  local mode = gear.ranged_mode(act.weapon)
  if not mode then
    return { en = "the {weapon} is not a ranged weapon; try evaluate", ja = "{weapon}は射撃武器ではありません" }
  end
  return strike.WEAPON.refusal(act)
    or rule.call("ranged.refusal", { unit = act.actor, weapon = act.weapon, mode = mode })
end

maneuver.define("aim", {
  doc = "Aims a ranged weapon, to gain its Accuracy and up to 2 more. The fighter may step.",
  doc_ja = "射撃武器で狙い、正確さと最大+2を得る（ステップ可）",
  name_ja = "狙い",
  moves = { step = true },
  args = {
    maneuver.TARGET,
    common.with(strike.WEAPON, { refusal = weapon_refusal }),
    {
      question = "rest",
      optional = true,
      needed = function(act) return rule.call("aim.can_brace", { weapon = act.weapon }) end,
    },
  },
  movement = "none",
  route_refusal = function(act, plan)
    local ends_in_close_combat = plan.enters or (line.partner(act.actor) and not plan.leaves)
    if ends_in_close_combat then return rule.call("range.refusal", { distance = 0 }) end
    return route.facing_refusal(act, plan)
  end,
  perform = function(act)
    local unit = act.actor
    if not gear.ready(act.weapon) then return end
    if unit.aim_at ~= act.target or unit.aim_with ~= act.weapon then unit.aim_turns = 0 end
    unit.aim_at = act.target
    unit.aim_with = act.weapon
    unit.aim_turns = math.min(3, unit.aim_turns + 1)
    unit.braced = act.rest == "braced"
    local bonus = rule.call("aim.bonus", { attacker = unit, target = act.target, weapon = act.weapon })
    emit("aim", { unit = unit, target = act.target, weapon = act.weapon, bonus = bonus })
  end,
})

local function spoil(unit)
  emit("aim_lost", { unit = unit })
  rule.call("aim.end", unit)
end

rule.after("maneuver.lapse", function(turn)
  if turn.action ~= "aim" then rule.call("aim.end", turn.unit) end
end)

rule.after("item.release", function(release)
  if release.item.owner.aim_with == release.item then rule.call("aim.end", release.item.owner) end
end)

rule.after("unit.defended", function(unit)
  if unit.aim_at then spoil(unit) end
end)

rule.after("unit.hurt", function(unit)
  if not unit.aim_at then return end
  local result = rule.call("check.stat", { unit = unit, stat = "will", purpose = "keep_aim" })
  if not result.success then spoil(unit) end
end)
