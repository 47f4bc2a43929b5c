-- Damage (ダメージ). A `hit` is the attack that landed, with the `type` of its damage.
-- `maximum` makes its dice show their highest faces.
local damage_text = require("damage_text")
local gear = require("gear")

-- Thrust (突き) and swing (振り), for ST 1 to 40.
local THRUST = {
  "1d-6", "1d-6", "1d-5", "1d-5", "1d-4", "1d-4", "1d-3", "1d-3", "1d-2", "1d-2",
  "1d-1", "1d-1", "1d", "1d", "1d+1", "1d+1", "1d+2", "1d+2", "2d-1", "2d-1",
  "2d", "2d", "2d+1", "2d+1", "2d+2", "2d+2", "3d-1", "3d-1", "3d", "3d",
  "3d+1", "3d+1", "3d+2", "3d+2", "4d-1", "4d-1", "4d", "4d", "4d+1", "4d+1",
}
local SWING = {
  "1d-5", "1d-5", "1d-4", "1d-4", "1d-3", "1d-3", "1d-2", "1d-2", "1d-1", "1d",
  "1d+1", "1d+2", "2d-1", "2d", "2d+1", "2d+2", "3d-1", "3d", "3d+1", "3d+2",
  "4d-1", "4d", "4d+1", "4d+2", "5d-1", "5d", "5d+1", "5d+1", "5d+2", "5d+2",
  "6d-1", "6d-1", "6d", "6d", "6d+1", "6d+1", "6d+2", "6d+2", "7d-1", "7d-1",
}

for name, column in pairs({ thrust = THRUST, swing = SWING }) do
  sheet(name, {
    doc = "Its " .. name .. " damage, in place of the one for its ST.",
    kind = "text",
    check = function(unit)
      local given = unit[name] and damage_text.read(unit[name])
      if unit[name] and (not given or given.basic) then return ('%s %q cannot be read; write dice such as "2d+1"'):format(name, unit[name]) end
      if given and (given.multiplier or given.divisor or given.type) then
        return ('%s %q is more than dice; give a multiplier, divisor or type in the damage of a weapon'):format(name, unit[name])
      end
      if not given and unit.st > #column then return ('the table of damage ends at ST %d; add %s = "..."'):format(#column, name) end
    end,
  })
end

rule.define("damage.st", { doc = "The ST behind a hit. In melee it counts up to three times the weapon's least.", returns = "integer" }, function(hit)
  local weapon, st = hit.weapon, hit.weapon.own_st or hit.attacker.st
  return weapon.st and not gear.ranged(hit.mode) and math.min(st, 3 * weapon.st) or st
end)

rule.define("damage.basic", { doc = 'The dice of { unit, st, basic }, where basic is "thrust" or "swing".', returns = "text" }, function(blow)
  local column = blow.basic == "thrust" and THRUST or SWING
  return blow.st == blow.unit.st and blow.unit[blow.basic] or column[math.min(blow.st, #column)]
end)

rule.define("damage.dice", {
  doc = "The { count, sides, adds } that a hit rolls, and any `multiplier` of their total.",
  returns = "table",
}, function(hit)
  local dice = damage_text.read(gear.stat(hit.weapon, hit.mode, "damage"))
  if not dice.basic then return dice end
  local basic = damage_text.read(rule.call("damage.basic", { unit = hit.attacker, st = rule.call("damage.st", hit), basic = dice.basic }))
  basic.adds = basic.adds + dice.adds
  basic.multiplier = dice.multiplier
  return basic
end)

rule.define("damage.rolled", { doc = "Rolls a hit's dice.", returns = "integer" }, function(hit)
  local dice = rule.call("damage.dice", hit)
  local faces = dice.count * dice.sides
  if not hit.maximum and dice.count > 0 then faces = roll.sum("damage", dice.count .. "d" .. dice.sides) end
  return (faces + dice.adds) * (dice.multiplier or 1)
end)

rule.define("damage.bonuses", { doc = "Adds a hit's bonuses to its `damage` so far. Gear adds here.", returns = "modifiers" }, function(hit)
  local dice = rule.call("damage.dice", hit)
  -- For a bonus to each die, 6d×2 is twelve dice.
  local count = dice.count * (dice.multiplier or 1)
  return hit.damage
    :add("strong", hit.option == "strong" and math.max(2, count) or 0)
    :add("training", hit.weapon.natural and count * rule.call("unarmed.bonus", hit) or 0)
end)

rule.define("damage.multiplier", { doc = "What damage is multiplied by before DR: a half, from the half-damage range on.", returns = "number" }, function(hit)
  return gear.ranged(hit.mode) and hit.distance >= rule.call("range.limits", hit).half and 0.5 or 1
end)

rule.define("armor.dr", { doc = "The DR of one layer, { armor, type, arc }.", returns = "integer" }, function(layer)
  return layer.armor.dr
end)

-- A computer makes 33 / 1.1 a hair less than 30.
local ROUNDING_ERROR = 1e-9

rule.define("damage.dr", { doc = "The target's DR against a hit: its layers, over the weapon's divisor.", returns = "integer" }, function(hit)
  local dr = hit.target.dr
  for _, armor in ipairs(hit.target.armor) do
    dr = dr + rule.call("armor.dr", { armor = armor, type = hit.type, arc = hit.arc })
  end
  local divisor = damage_text.read(gear.stat(hit.weapon, hit.mode, "damage")).divisor or hit.weapon.divisor
  return math.floor(dr / divisor + ROUNDING_ERROR)
end)

local WOUNDING = { ["pi-"] = 0.5, cut = 1.5, ["pi+"] = 1.5, imp = 2, ["pi++"] = 2 }

rule.define("damage.wounding", { doc = "What damage that gets through DR is multiplied by.", returns = "number" }, function(hit)
  return WOUNDING[hit.type] or 1
end)

rule.define("damage.total", { doc = "Rolls a hit, and gives the damage that gets through DR.", returns = "modifiers" }, function(hit)
  local dice = rule.call("damage.dice", hit)
  local formula = dice.count == 0 and "fixed" or damage_text.write(dice)
  hit.damage = modifiers(hit.maximum and "maximum" or formula .. " →", rule.call("damage.rolled", hit))
  local damage = rule.call("damage.bonuses", hit)
  hit.damage = nil
  damage:add("minimum", math.max(0, (hit.type == "cr" and 0 or 1) - damage.total))
  local multiplier = rule.call("damage.multiplier", hit)
  damage:add(multiplier < 1 and "half_damage" or "multiplied", math.floor(damage.total * multiplier) - damage.total)
  damage:add("dr", -rule.call("damage.dr", hit))
  return damage:add("none_through", math.max(0, -damage.total))
end)

rule.define("hit.land", "An attack has hit, and deals its `injury`: at least 1, if anything gets through.", function(hit)
  emit("hit", { attacker = hit.attacker, target = hit.target })
  hit.type = hit.type or gear.stat(hit.weapon, hit.mode, "type")
  local damage, wounding = rule.call("damage.total", hit), rule.call("damage.wounding", hit)
  hit.injury = damage.total > 0 and wounding > 0 and math.max(1, math.floor(damage.total * wounding)) or 0
  emit("damage", { attacker = hit.attacker, target = hit.target, damage = damage, type = hit.type, wounding = wounding, injury = hit.injury })
  queue("damage.apply", hit)
end)

rule.define("damage.apply", "The target takes hit.injury. Weapon effects follow this rule.", function(hit)
  if hit.injury == 0 then return emit("no_injury", { unit = hit.target }) end
  rule.call("injury.take", { unit = hit.target, amount = hit.injury })
end)
