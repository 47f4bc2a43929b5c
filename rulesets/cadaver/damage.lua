-- The damage phase (ダメージ決定フェイズ).
-- ダメージ決定フェイズの処理。
--
-- A `hit` is { attacker, target, weapon, critical, counter, area }, where `attacker` deals the damage.
-- A critical may add `bonus`, `multiplier` or `no_damage`; the roll adds `dealt`.
local common = require("common")

local function can_be_hurt(hit)
  return rule.call("unit.attackable", hit.target) and not hit.target.dead
end

rule.define("hit.land", {
  doc = "A hit is about to do harm. The target has a last chance to leave overdrive, and then any critical applies.",
  doc_ja = "命中後の処理：ダメージの前に、対象に励起を解く最後の機会を与え、クリティカルならその効果を適用する。",
}, function(hit)
  if not can_be_hurt(hit) then return end
  local escaped = rule.call("overdrive.before_damage", hit)
  if escaped then return end
  if hit.critical then rule.call("critical.resolve", hit) end
  if hit.no_damage then return end
  rule.call("auto.open", { trigger = "damage", source = hit.attacker, target = hit.target, area = hit.area })
  queue("damage.roll", hit)
end)

rule.define("damage.rolled", {
  doc = "Rolls the weapon's dice.",
  doc_ja = "武装のダメージ：武装のダメージのダイスを振る。",
  returns = "integer",
}, function(hit)
  return roll.sum("damage", hit.weapon.damage)
end)

rule.define("damage.power", {
  doc = "The attack power of the weapon's attribute.",
  doc_ja = "攻撃力：武装の属性に対応する攻撃力を返す。",
  returns = "integer",
}, function(hit)
  return hit.attacker.attack[hit.weapon.attribute]
end)

rule.define("damage.multiplier", {
  doc = "What the damage is multiplied by, before defense.",
  doc_ja = "ダメージの倍率：防御力を引く前のダメージに掛ける倍率を返す。",
  returns = "number",
}, function(hit)
  return hit.multiplier or 1
end)

rule.define("damage.armor", {
  doc = "The target's defense against the weapon's attribute.",
  doc_ja = "防御力：武装の属性に対応する、対象の防御力を返す。",
  returns = "integer",
}, function(hit)
  return hit.target.defense[hit.weapon.attribute]
end)

field("area_rolled", {
  doc = "The area attack under way has rolled its base damage.",
  doc_ja = "処理中の範囲攻撃は、ダメージのダイスを振り終えている",
  scope = "fight", default = false, bookkeeping = true,
})
field("area_damage", {
  doc = "The base damage that the area attack under way has rolled.",
  doc_ja = "処理中の範囲攻撃で振ったダメージ",
  scope = "fight",
  min = -999999,
  bookkeeping = true,
})
field("area_boosted", {
  doc = "That base damage includes what an effect or an art has added.",
  doc_ja = "範囲攻撃で振ったダメージに、効果や戦技の分が含まれている",
  scope = "fight", default = false, bookkeeping = true,
})

--- Splits a rule's result into the shares that its hooks have named with common.share, and the rest.
---@param total integer
---@param hit table
---@return integer rest
---@return table[] shares
local function take_shares(total, hit)
  if not hit.shares then return total, {} end
  local rest, shares = total, hit.shares
  hit.shares = nil
  for _, share in ipairs(shares) do rest = rest - share.amount end
  return rest, shares
end

local function base_damage(hit)
  local rolls_once = hit.area and option.get("area_rolls") == "once"
  if rolls_once and fight.area_rolled then
    return modifiers(fight.area_boosted and "boosted_damage" or "weapon_damage", fight.area_damage)
  end
  local own, shares = take_shares(rule.call("damage.rolled", hit), hit)
  local damage = modifiers("weapon_damage", own)
  for _, share in ipairs(shares) do damage:add(share.name, share.amount) end
  if rolls_once then
    fight.area_rolled = true
    fight.area_damage = damage.total
    fight.area_boosted = #shares > 0
  end
  return damage
end

local function less_armor(damage, hit)
  local own, shares = take_shares(rule.call("damage.armor", hit), hit)
  if own < 0 then
    -- A later hook has taken away what the shares added, so only the sum is true.
    for _, share in ipairs(shares) do own = own + share.amount end
    shares = {}
  end
  damage:add("armor", -own)
  for _, share in ipairs(shares) do damage:add(share.name, -share.amount) end
  return damage
end

rule.define("damage.total", {
  doc = "The damage of a hit: weapon dice, attack power and any critical bonus, times any multiplier, less defense.",
  doc_ja = "ダメージの合計：武装のダイス、攻撃力、クリティカルの追加分を足して倍率を掛け、防御力を引く。",
  returns = "modifiers",
}, function(hit)
  -- A hook may have called one of the two rules just to look at its result.
  if hit.shares then hit.shares = nil end
  local damage = base_damage(hit):add("power", rule.call("damage.power", hit))
  if hit.bonus then damage:add("critical", rule.call("critical.bonus", hit)) end
  local multiplied = math.floor(damage.total * rule.call("damage.multiplier", hit))
  damage:add("multiplied", multiplied - damage.total)
  return less_armor(damage, hit)
end)

rule.define("damage.roll", {
  doc = "Works out the damage, which is never below 0.",
  doc_ja = "ダメージ決定：与えるダメージを決める（0未満にはならない）。",
}, function(hit)
  if not can_be_hurt(hit) then return end
  local damage = rule.call("damage.total", hit)
  hit.dealt = math.max(0, damage.total)
  emit("damage", { attacker = hit.attacker, target = hit.target, damage = damage, dealt = hit.dealt })
  queue("damage.apply", hit)
end)

rule.define("damage.apply", {
  doc = "The target takes hit.dealt. Weapon effects follow this rule.",
  doc_ja = "ダメージの適用：決まったダメージを対象に与え、武装の効果はその後に続く。",
}, function(hit)
  if hit.dealt == 0 then return emit("no_damage", { unit = hit.target }) end
  rule.call("unit.harm", { unit = hit.target, amount = hit.dealt })
end)

-- HP and LP. The subject of these rules is { unit, amount }.

option.define("excess_to_lp", {
  doc = "Damage beyond the last HP comes off LP, if the mech enters overdrive.",
  doc_ja = "励起するとき、HPを超えたダメージをLPから引く",
  default = false,
})

field("excess", {
  doc = "Damage beyond the last HP, until the choice at 0 HP is made.",
  doc_ja = "残りのHPを超えたダメージ。励起するかどうかを決めるまで残る",
  bookkeeping = true,
})

rule.define("unit.harm", {
  doc = "Takes damage from HP, or in overdrive from LP.",
  doc_ja = "ダメージによる消耗：受けたダメージをHPから、励起中ならLPから引く。",
}, function(harm)
  local unit = harm.unit
  if unit.overdrive then return rule.call("lp.lose", harm) end
  if option.get("excess_to_lp") and common.active(unit) then unit.excess = math.max(0, harm.amount - unit.hp) end
  rule.call("hp.lose", harm)
end)

rule.define("hp.lose", {
  doc = "Lowers HP to no less than 0, and gives the amount that was left over.",
  doc_ja = "HPの減少：HPを0まで減らし、引ききれなかった分を返す。",
  returns = "integer",
}, function(loss)
  local unit, before = loss.unit, loss.unit.hp
  unit.hp = math.max(0, before - loss.amount)
  emit("hp_lost", { unit = unit, from = before, to = unit.hp })
  return math.max(0, loss.amount - before)
end)

rule.define("lp.lose", {
  doc = "Lowers LP. A minion has no LP, and loses three times as much HP instead.",
  doc_ja = "LPの減少：LPを減らす（LPのないエネミーは、代わりにその3倍のHPを失う）。",
}, function(loss)
  local unit, before = loss.unit, loss.unit.lp
  if unit.kind == "minion" then return rule.call("hp.lose", { unit = unit, amount = 3 * loss.amount }) end
  unit.lp = math.max(0, before - loss.amount)
  emit("lp_lost", { unit = unit, from = before, to = unit.lp })
end)

rule.define("hp.heal", {
  doc = "Restores HP, up to the HP on the sheet. A unit that is dead or in overdrive is not healed.",
  doc_ja = "HPの回復：死亡も励起もしていないユニットのHPを、最大値まで回復する。",
}, function(heal)
  local unit, before = heal.unit, heal.unit.hp
  if unit.overdrive or unit.dead then return emit("no_healing", { unit = unit }) end
  unit.hp = math.min(unit.sheet.hp, before + heal.amount)
  emit("heal", { unit = unit, from = before, to = unit.hp })
end)
