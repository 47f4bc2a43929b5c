-- Damage (ダメージ). A `hit` is the attack that landed, with the `type` of its damage.
-- ダメージと防護点。
-- If the hit has the flag `maximum`, its dice are not rolled and count as their highest faces.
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
  local name_ja = name == "thrust" and "突き" or "振り"
  sheet(name, {
    doc = "The fighter's " .. name .. " damage, in place of what the table gives for its ST.",
    doc_ja = "体力から決まる値の代わりに使う、" .. name_ja .. "の基本ダメージ",
    kind = "text",
    check = function(unit)
      local text = unit[name]
      if not text then
        if unit.st <= #column then return nil end
        return {
          en = ('the table of damage ends at ST %d; add %s = "..."'):format(#column, name),
          ja = ('ダメージの表は体力%dまでです。%s = "5d" のように足してください'):format(#column, name_ja),
        }
      end
      local damage = damage_text.read(text)
      if not damage or damage.basic then
        return {
          en = ('%s %q cannot be read; write dice such as "2d+1"'):format(name, text),
          ja = ("%s「%s」を読み取れません。「2d+1」のようにダイスを書いてください"):format(name_ja, text),
        }
      end
      if damage.multiplier or damage.divisor or damage.type then
        local message = "%s %q is more than dice; give a multiplier, divisor or type in the damage of a weapon"
        return {
          en = message:format(name, text),
          ja = ("%s「%s」にはダイスだけを書きます。倍率、徹甲除数、型は武器のダメージに書いてください"):format(name_ja, text),
        }
      end
    end,
  })
end

rule.define("damage.st", {
  doc = "The ST behind a hit. In melee, no more counts than three times the ST that the weapon needs.",
  doc_ja = "ダメージの基準体力：ダメージの計算に使う体力を返す（白兵攻撃では、武器の必要体力の3倍まで）。",
  returns = "integer",
}, function(hit)
  local weapon = hit.weapon
  local st = weapon.own_st or hit.attacker.st
  if not weapon.st or gear.ranged(hit.mode) then return st end
  return math.min(st, 3 * weapon.st)
end)

rule.define("damage.basic", {
  doc = 'The dice of { unit, st, basic }, where basic is "thrust" or "swing".',
  doc_ja = "基本ダメージ：体力から決まる、突きや振りのダイスを返す。",
  returns = "text",
}, function(blow)
  -- Damage that the sheet gives stands for the fighter's own ST only.
  local from_sheet = blow.st == blow.unit.st and blow.unit[blow.basic]
  if from_sheet then return from_sheet end
  local column = blow.basic == "thrust" and THRUST or SWING
  return column[math.min(blow.st, #column)]
end)

rule.define("damage.dice", {
  doc = "The { count, sides, adds } that a hit rolls, and any `multiplier` of their total.",
  doc_ja = "ダメージのダイス：命中したときに振るダイスの個数、面数、修正と、合計に掛ける倍率を返す。",
  returns = "table",
}, function(hit)
  local dice = damage_text.read(gear.stat(hit.weapon, hit.mode, "damage"))
  if not dice.basic then return dice end
  local blow = { unit = hit.attacker, st = rule.call("damage.st", hit), basic = dice.basic }
  local basic = damage_text.read(rule.call("damage.basic", blow))
  basic.adds = basic.adds + dice.adds
  basic.multiplier = dice.multiplier
  return basic
end)

rule.define("damage.rolled", {
  doc = "Rolls a hit's dice.",
  doc_ja = "ダメージの出目：ダメージのダイスを振る。",
  returns = "integer",
}, function(hit)
  local dice = rule.call("damage.dice", hit)
  local faces = dice.count * dice.sides
  if not hit.maximum and dice.count > 0 then faces = roll.sum("damage", dice.count .. "d" .. dice.sides) end
  return (faces + dice.adds) * (dice.multiplier or 1)
end)

rule.define("damage.bonuses", {
  doc = "Adds a hit's bonuses to its `damage` so far. Equipment adds its bonuses here.",
  doc_ja = "ダメージのボーナス：ここまでのダメージに、装備などによるボーナスを足す。",
  returns = "modifiers",
}, function(hit)
  local dice = rule.call("damage.dice", hit)
  -- For a bonus to each die, 6d×2 is twelve dice.
  local count = dice.count * (dice.multiplier or 1)
  local damage = hit.damage
  if hit.option == "strong" then damage:add("strong", math.max(2, count)) end
  if hit.weapon.natural then damage:add("training", count * rule.call("unarmed.bonus", hit)) end
  return damage
end)

rule.define("damage.multiplier", {
  doc = "What damage is multiplied by before DR: a half, from the half-damage range on.",
  doc_ja = "ダメージの倍率：防護点を引く前のダメージに掛ける倍率を返す（半致傷距離以上では半分）。",
  returns = "number",
}, function(hit)
  if gear.ranged(hit.mode) and hit.distance >= rule.call("range.limits", hit).half then return 0.5 end
  return 1
end)

rule.define("armor.dr", {
  doc = "The DR of one layer, { armor, type, arc }.",
  doc_ja = "防具の防護点：ダメージ型と攻撃の来る方向に応じた、防具1つの防護点を返す。",
  returns = "integer",
}, function(layer)
  return layer.armor.dr
end)

-- A computer makes 33 / 1.1 a hair less than 30.
local ROUNDING_ERROR = 1e-9

sheet("dr_against", {
  doc = "What is added to DR against a type of damage.",
  doc_ja = "ダメージ型ごとに、防護点に足す値",
  index = damage_text.TYPES, min = -999, max = 999, default = 0,
})

rule.define("damage.own_dr", {
  doc = "The target's DR against a hit, besides its armor.",
  doc_ja = "本人の防護点：その攻撃に対して、目標が防具とは別に持っている防護点を返す。",
  returns = "integer",
}, function(hit)
  return hit.target.dr + (hit.target.dr_against[hit.type] or 0)
end)

rule.define("damage.dr", {
  doc = "The target's DR against a hit: the sum of its layers, divided by the weapon's armor divisor.",
  doc_ja = "防護点の合計：目標の防護点をすべて足し、武器の徹甲除数で割って返す。",
  returns = "integer",
}, function(hit)
  local dr = rule.call("damage.own_dr", hit)
  for _, armor in ipairs(hit.target.armor) do
    dr = dr + rule.call("armor.dr", { armor = armor, type = hit.type, arc = hit.arc })
  end
  local written = damage_text.read(gear.stat(hit.weapon, hit.mode, "damage"))
  local divisor = written.divisor or hit.weapon.divisor
  return math.floor(math.max(0, dr) / divisor + ROUNDING_ERROR)
end)

local WOUNDING = { ["pi-"] = 0.5, cut = 1.5, ["pi+"] = 1.5, imp = 2, ["pi++"] = 2 }

rule.define("damage.wounding", {
  doc = "What damage that gets through DR is multiplied by.",
  doc_ja = "ダメージ型の倍率：防護点を抜けたダメージに掛ける倍率を返す。",
  returns = "number",
}, function(hit)
  return WOUNDING[hit.type] or 1
end)

--- What the log calls the first part of a hit's damage.
local function dice_label(hit)
  local dice = rule.call("damage.dice", hit)
  if hit.maximum then return "maximum" end
  if dice.count == 0 then return "fixed →" end
  return damage_text.write(dice) .. " →"
end

rule.define("damage.total", {
  doc = "Rolls a hit, and gives the damage that gets through DR.",
  doc_ja = "防護点を抜けたダメージ：ダメージを振り、防護点を引いた残りを返す。",
  returns = "modifiers",
}, function(hit)
  hit.damage = modifiers(dice_label(hit), rule.call("damage.rolled", hit))
  local damage = rule.call("damage.bonuses", hit)
  hit.damage = nil

  -- Crushing damage can come to 0. Any other type is at least 1 before DR.
  local least = hit.type == "cr" and 0 or 1
  damage:add("minimum", math.max(0, least - damage.total))

  local multiplier = rule.call("damage.multiplier", hit)
  local multiplied = math.floor(damage.total * multiplier)
  damage:add(multiplier < 1 and "half_damage" or "multiplied", multiplied - damage.total)

  damage:add("dr", -rule.call("damage.dr", hit))
  return damage:add("none_through", math.max(0, -damage.total))
end)

rule.define("hit.land", {
  doc = "An attack has hit, and deals its `injury`: at least 1, if anything gets through.",
  doc_ja = "ダメージ決定：命中した攻撃が与える負傷を決める（少しでも防護点を抜ければ最低1点）。",
}, function(hit)
  emit("hit", { attacker = hit.attacker, target = hit.target })
  hit.type = hit.type or gear.stat(hit.weapon, hit.mode, "type")
  local damage = rule.call("damage.total", hit)
  local wounding = rule.call("damage.wounding", hit)
  hit.injury = 0
  if damage.total > 0 and wounding > 0 then hit.injury = math.max(1, math.floor(damage.total * wounding)) end
  emit("damage", {
    attacker = hit.attacker, target = hit.target, damage = damage, type = hit.type, wounding = wounding,
    injury = hit.injury,
  })
  queue("damage.apply", hit)
end)

rule.define("damage.apply", {
  doc = "The target takes hit.injury. Weapon effects follow this rule.",
  doc_ja = "ダメージの適用：決まった負傷を目標に与え、武器の効果はその後に続く。",
}, function(hit)
  if hit.injury == 0 then return emit("no_injury", { unit = hit.target }) end
  rule.call("injury.take", { unit = hit.target, amount = hit.injury })
end)
