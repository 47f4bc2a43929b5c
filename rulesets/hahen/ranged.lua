-- Ranged attacks (長射程攻撃ルール), and Aim (狙い).
local common = require("common")
local gear = require("gear")
local line = require("line")
local maneuver = require("maneuver")
local route = require("route")
local strike = require("strike")

-- Range. The subject of the first two is anything with a `distance` in meters.

option.define("long_range", {
  doc = "Beyond 10 m, distances go up to the next row of the book's table, or down to the one before.",
  values = { "round_up", "round_down" },
  default = "round_up",
})

-- The book's rows repeat at ten times the distance, 6 lower.
local ROWS = { 2, 3, 5, 7, 10, 15 }

local function meters_of(row) return ROWS[row % 6 + 1] * 10 ^ math.floor(row / 6) end

rule.define("range.table", { doc = "The book's range modifier: that of the first row that is far enough.", returns = "number" }, function(shot)
  local row = 0
  while meters_of(row) < shot.distance do row = row + 1 end
  return 0 - row
end)

rule.define("range.modifier", { doc = "The modifier for distance: the supplement's bands, up to 10 m.", returns = "number" }, function(shot)
  local meters = math.floor(shot.distance)
  if meters <= 10 then return meters <= 2 and 0 or meters <= 4 and -1 or meters <= 6 and -2 or meters <= 9 and -3 or -4 end
  if option.get("long_range") == "round_up" then return rule.call("range.table", { distance = meters }) end
  return rule.call("range.table", { distance = meters + 1 }) + 1
end)

rule.define("range.limits", { doc = "The { half, max } range of an attack's weapon, in meters.", returns = "table" }, function(attack)
  local weapon = attack.weapon
  if weapon.range[1] then return { half = weapon.range[1], max = weapon.range[2] } end
  local st = weapon.own_st or attack.attacker.st
  -- In hundredths, so that 15 times 0.8 is exactly 12.
  local function times(multiple) return math.floor(st * multiple * 100 + 0.5) / 100 end
  return { half = times(weapon.range_st[1]), max = times(weapon.range_st[2]) }
end)

rule.define("range.refusal", { doc = "Why a ranged attack cannot be made at its distance.", returns = "reason" }, function(attack)
  if attack.distance == 0 then
    return { en = "no ranged weapon works in close combat; add the movement leave", ja = "近接戦闘中は射撃武器を使えません。離脱してください（leave）" }
  end
  local most = rule.call("range.limits", attack).max
  if attack.distance <= most then return end
  return {
    en = "{target} is {distance} m away, and the {weapon} carries {most}; get closer",
    ja = "{target}は{distance}m先にいて、{weapon}の最大射程{most}mを超えています",
    distance = attack.distance, most = most,
  }
end)

-- The shot

field("loaded", { doc = "It can shoot. A weapon with no reload always can.", scope = "weapon", default = false })

rule.define("ranged.refusal", { doc = "Why { unit, weapon, mode } cannot be shot or thrown.", returns = "reason" }, function(use)
  if use.mode == "shoot" and use.weapon.reload > 0 and not use.weapon.loaded then
    return { en = "the {weapon} is not loaded; reload it with ready", ja = "{weapon}は装填されていません。「準備」で装填してください" }
  end
end)

rule.define("ranged.skill", { doc = "The target of a ranged attack.", returns = "modifiers" }, function(attack)
  local unit, target, weapon = attack.attacker, attack.target, attack.weapon
  local skill = rule.call("weapon.skill", { unit = unit, weapon = weapon })
    :add("aim", rule.call("aim.bonus", attack))
    :add("range", rule.call("range.modifier", attack))
    :add("size", target.size)
    :add("low_target", rule.call("posture.target", target))
    :add("determined", attack.option == "determined" and 1 or 0)
    :add("moving", attack.moving and math.min(-2, weapon.bulk) or 0)
  return rule.call("skill.dx_based", { unit = unit, skill = skill })
end)

rule.define("ranged.spend", "A bow is empty after its shot, and a thrown weapon lies by the target.", function(attack)
  if attack.mode == "shoot" then
    attack.weapon.loaded = false
  elseif gear.held(attack.weapon) then
    rule.call("item.drop", { item = attack.weapon, at = attack.target.position })
  end
end)

-- Aim

field("aim_at", { doc = "Whom it is aiming at.", kind = "unit" })
field("aim_with", { doc = "The weapon that it is aiming.", kind = "item" })
field("aim_turns", { doc = "The turns that it has aimed for, up to the last that counts.", max = 3 })
field("braced", { doc = "Its aim is braced.", default = false })

question("rest", {
  doc = "Whether the weapon has something to rest on.",
  values = { "unbraced", "braced" },
  en = "Can {unit} brace the {weapon}?",
  ja = "{unit}は{weapon}を固定できますか？",
})

rule.define("aim.can_brace", { doc = "Whether { weapon } gains from a rest.", returns = "boolean" }, function()
  return false
end)

rule.define("aim.bonus", { doc = "What aiming adds to an attack.", returns = "number" }, function(attack)
  local unit = attack.attacker
  if unit.aim_at ~= attack.target or unit.aim_with ~= attack.weapon or attack.moving then return 0 end
  return attack.weapon.acc + unit.aim_turns - 1 + (unit.braced and 1 or 0)
end)

rule.define("aim.end", "A fighter is no longer aiming.", function(unit)
  unit.aim_at, unit.aim_with, unit.aim_turns, unit.braced = nil, nil, 0, false
end)

local function weapon_refusal(act)
  local mode = lists.find(gear.modes(act.weapon), gear.ranged)
  if not mode then return { en = "the {weapon} is no ranged weapon; try evaluate", ja = "{weapon}は射撃武器ではありません" } end
  return strike.WEAPON.refusal(act) or rule.call("ranged.refusal", { unit = act.actor, weapon = act.weapon, mode = mode })
end

maneuver.define("aim", {
  doc = "Aims a ranged weapon, for its Accuracy and up to 2 more. It may step.",
  moves = { step = true },
  args = {
    maneuver.TARGET,
    common.with(strike.WEAPON, { refusal = weapon_refusal }),
    { question = "rest", optional = true, needed = function(act) return rule.call("aim.can_brace", { weapon = act.weapon }) end },
  },
  movement = "none",
  route_refusal = function(act, plan)
    if plan.enters or line.partner(act.actor) and not plan.leaves then return rule.call("range.refusal", { distance = 0 }) end
    return route.facing_refusal(act, plan)
  end,
  perform = function(act)
    local unit = act.actor
    if not gear.ready(act.weapon) then return end
    if unit.aim_at ~= act.target or unit.aim_with ~= act.weapon then unit.aim_turns = 0 end
    unit.aim_at, unit.aim_with, unit.aim_turns, unit.braced = act.target, act.weapon, math.min(3, unit.aim_turns + 1), act.rest == "braced"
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
  if unit.aim_at and not rule.call("check.stat", { unit = unit, stat = "will", purpose = "keep_aim" }).success then spoil(unit) end
end)
