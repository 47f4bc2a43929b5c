-- How a unit answers when no one answers for it.
-- 誰も答えないときの、ユニットの行動方針。
-- The rule "tactics.ID" answers the question ID from q = { unit, options, default, about }.
-- Returning nothing takes the question's default.
-- The rules "estimate.*" make the guesses that those answers rest on.
local common = require("common")
local estimate = require("estimate")

local function tactic(id, about, answer)
  rule.define("tactics." .. id, about, answer)
end

--- The entry with the highest score. Unlike lists.best, this does not give the score as well.
local function best_of(list, score)
  local best = lists.best(list, score)
  return best
end

-- Weighing attacks

rule.define("estimate.damage", {
  doc = "The damage to expect from a hit of { attacker, weapon, target }. A weapon's effect adds its own worth.",
  doc_ja = "ダメージの見込み：命中したときに見込めるダメージを、武装の効果の価値も足して返す。",
  returns = "number",
}, function(plan)
  local mean = estimate.damage(plan.attacker, plan.weapon, plan.target)
  return mean
end)

rule.define("estimate.worst_damage", {
  doc = "The most that a `hit` could deal without a critical. An effect that adds damage adjusts this rule too.",
  doc_ja = "最大ダメージの見込み：クリティカルなしで出うる最大のダメージを返す（ダメージを増やす効果は、このルールも調整する）。",
  returns = "number",
}, function(hit)
  local _, most = estimate.damage(hit.attacker, hit.weapon, hit.target)
  return most
end)

--- The share of the target's remaining life that a hit takes. A little is added so that the likelier
--- hit is chosen even when no weapon gets through the armor.
local function share(unit, weapon, target)
  local damage = rule.call("estimate.damage", { attacker = unit, weapon = weapon, target = target })
  return math.min(1, (math.max(0, damage) + 0.1) / estimate.life(target))
end

rule.define("estimate.chances", {
  doc = "The chances { win, lose } of a clash of { attacker, stat, target }.",
  doc_ja = "勝率の見込み：対抗判定で、攻撃側が勝つ確率と負ける確率を返す。",
  returns = "table",
}, function(clash)
  local win, lose = estimate.chances(clash.attacker, clash.stat, clash.target)
  return { win = win, lose = lose }
end)

rule.define("estimate.counter_risk", {
  doc = "The share of the attacker's life that the target's counter would take, for { attacker, target }.",
  doc_ja = "突き返しの危険度：対象の突き返しで、攻撃側が余力のどれだけを失うかを割合で返す。",
  returns = "number",
}, function(plan)
  local _, risk = lists.best(common.equipped_weapons(plan.target), function(theirs)
    if theirs.kind ~= "melee" then return 0 end
    return share(plan.target, theirs, plan.attacker)
  end)
  return math.max(0, risk)
end)

rule.define("estimate.attack_worth", {
  doc = "The share of life that { attacker, weapon, target } should take, less the share that a counter should.",
  doc_ja = "攻撃の価値：攻撃で削れそうな対象の余力の割合から、突き返しで失いそうな割合を引いて返す。",
  returns = "number",
}, function(plan)
  local unit, weapon, target = plan.attacker, plan.weapon, plan.target
  local stat = common.STAT_OF[weapon.kind]
  local chances = rule.call("estimate.chances", { attacker = unit, stat = stat, target = target })
  local risk = 0
  if weapon.kind == "melee" then risk = rule.call("estimate.counter_risk", { attacker = unit, target = target }) end
  local worth = chances.win * share(unit, weapon, target) - chances.lose * risk
  if not rule.call("attack.is_area", plan) then return worth end
  -- An area attack counts once for each foe in the target's engagement.
  local covered = lists.filter(common.foes(unit), function(foe) return foe.engagement == target.engagement end)
  return worth * math.max(1, #covered)
end)

local function weigh(unit, weapon, target)
  return rule.call("estimate.attack_worth", { attacker = unit, weapon = weapon, target = target })
end

--- Lower than the worth of any attack.
local NO_ATTACK = -1000

--- The best of `targets` for any of `weapons`, and that attack's worth. Melee weapons count against
--- another engagement only if the unit `may_move`.
local function best_attack(unit, weapons, targets, may_move)
  local target, worth = lists.best(targets, function(target)
    local in_reach = may_move or target.engagement == unit.engagement
    local _, top = lists.best(weapons, function(weapon)
      if weapon.kind ~= "ranged" and not in_reach then return -math.huge end
      return weigh(unit, weapon, target)
    end)
    return top
  end)
  return target, math.max(NO_ATTACK, worth)
end

local function weapon_worth(unit, weapon)
  local foes = common.foes(unit)
  local may_move = #common.engaged_foes(unit) == 0
  local _, worth = best_attack(unit, { weapon }, foes, may_move)
  return worth
end

-- Weighing arts. Each art adjusts estimate.art_worth to say when it is wanted.
rule.define("estimate.art_worth", {
  doc = "How much a `use` of an art is wanted: above 0 to use it, and 1 or more to prefer it to attacking.",
  doc_ja = "戦技の価値：戦技をどれだけ使いたいかを返す（0より大きければ使い、1以上なら攻撃より優先する）。",
  returns = "number",
}, function(_use)
  return 0
end)

local function use_worth(use)
  -- No art is worth more than a third of the HP that is left.
  if rule.call("art.cost", use) * 3 > use.actor.hp and not use.actor.overdrive then return 0 end
  return rule.call("estimate.art_worth", use)
end

--- The worth of an art when it is used on the best target.
local function best_use_worth(unit, art)
  if art.aim == "self" then return use_worth({ actor = unit, art = art }) end
  local _, worth = lists.best(fight.units(), function(target)
    local use = { actor = unit, art = art, target = target }
    if rule.call("art.target_refusal", use) then return -math.huge end
    return use_worth(use)
  end)
  return worth
end

--- The best of these arts, and its worth.
local function best_art(unit, arts)
  return lists.best(arts, function(art) return best_use_worth(unit, art) end)
end

--- The worth of the best art that a unit could use at a timing.
local function art_worth(unit, timing)
  local usable = lists.filter(unit.arts, function(art)
    return art.timing == timing and not rule.call("art.refusal", { actor = unit, art = art })
  end)
  local _, worth = best_art(unit, usable)
  return worth
end

-- On its own turn

--- "swap" or "engage", if that would make the unit's attack better.
local function step_towards_attack(unit, may_engage, may_swap)
  local foes = common.foes(unit)
  local equipped = common.equipped_weapons(unit)
  local _, from_here = best_attack(unit, equipped, foes, false)
  local _, by_moving = best_attack(unit, equipped, foes, may_engage)
  if may_swap then
    local _, by_swapping = best_attack(unit, common.carried_weapons(unit), foes, may_engage)
    -- A swap has to make the attack a quarter better.
    if by_swapping - by_moving > math.abs(by_moving) / 4 then return "swap" end
  end
  if by_moving > from_here then return "engage" end
end

--- The best use of a minor action, if any is of use.
local function preparation(q)
  local unit = q.unit
  if q.allows("connect") then return "connect" end
  if q.allows("engage") or q.allows("swap") then
    local step = step_towards_attack(unit, q.allows("engage"), q.allows("swap"))
    if step then return step end
  end
  if q.allows("prepare") and art_worth(unit, "minor") > 0 and art_worth(unit, "major") < 1 then return "prepare" end
end

tactic("delay", {
  doc = "A healthy unit lets two or more slower minions wear the foe's focus down first.",
  doc_ja = "遅延の方針：HPに余裕があり、自分より遅い味方のエネミーが2体以上いれば、先に連続ターゲット補正を稼がせる。",
}, function(q)
  local unit = q.unit
  if unit.kind == "minion" then return false end
  local helpers = lists.filter(fight.units(), function(ally)
    return ally.kind == "minion" and ally.side == unit.side and common.active(ally) and ally.reflex < unit.reflex
  end)
  return #helpers >= 2 and unit.hp * 2 > unit.sheet.hp
end)

tactic("minor", {
  doc = "Connects, draws a better weapon, closes in, or readies an art.",
  doc_ja = "マイナーの方針：接続、より良い武装への交換、接敵、戦技の使用から選ぶ。",
}, preparation)

tactic("major", {
  doc = "Wakes the mech, helps an ally in need, attacks, or else prepares to attack.",
  doc_ja = "メジャーの方針：回生、危ない味方の援護、攻撃の順に考え、どれもできなければ攻撃の準備をする。",
}, function(q)
  if q.allows("revive") then return "revive" end
  local worth = 0
  if q.allows("art") then worth = art_worth(q.unit, "major") end
  if worth >= 1 then return "art" end
  if q.allows("attack") then return "attack" end
  local step = preparation(q)
  if step and step ~= "prepare" then return step end
  if worth > 0 then return "art" end
end)

--- How much likelier a unit on foot is to win than to lose against a foe, with its better stat.
local function edge_on_foot(unit, foe)
  -- A defenseless Soul is no threat, and falls by itself once its guards do.
  if rule.call("soul.defenseless", foe) then return NO_ATTACK end
  local _, edge = lists.best({ "melee", "shooting" }, function(stat)
    local win, lose = estimate.chances(unit, stat, foe)
    return win - lose
  end)
  return edge
end

local function best_target(unit, foes, may_move)
  local target = best_attack(unit, common.equipped_weapons(unit), foes, may_move)
  return target
end

tactic("target", {
  doc = "Picks the foe that an attack does most to, or the ally that an art helps most.",
  doc_ja = "対象選びの方針：攻撃がいちばん効く敵か、戦技がいちばん役立つ味方を選ぶ。",
}, function(q)
  local unit, art = q.unit, q.about.art
  if art then
    return best_of(q.options, function(target) return use_worth({ actor = unit, art = art, target = target }) end)
  end
  local foes = lists.filter(q.options, function(other) return other.side ~= unit.side and common.active(other) end)
  if common.on_foot(unit) then
    return best_of(foes, function(foe) return edge_on_foot(unit, foe) end)
  end
  return best_target(unit, foes, q.about.action == "engage")
end)

tactic("weapon", {
  doc = "Picks the weapon that does most to the target.",
  doc_ja = "武装選びの方針：対象にいちばん効く武装を選ぶ。",
}, function(q)
  local unit, target = q.unit, q.about.target
  return best_of(q.options, function(weapon)
    if q.about.counter then
      return rule.call("estimate.damage", { attacker = unit, weapon = weapon, target = target })
    end
    return weigh(unit, weapon, target)
  end)
end)

tactic("draw", {
  doc = "Draws the best spare.",
  doc_ja = "取り出す武装の方針：予備の武装から、いちばん良いものを選ぶ。",
}, function(q)
  return best_of(q.options, function(weapon) return weapon_worth(q.unit, weapon) end)
end)

tactic("stow", {
  doc = "Puts away the least useful weapon.",
  doc_ja = "しまう武装の方針：いちばん役に立たない武装をしまう。",
}, function(q)
  return best_of(q.options, function(weapon) return -weapon_worth(q.unit, weapon) end)
end)

tactic("art", {
  doc = "Picks the art that is wanted most.",
  doc_ja = "戦技選びの方針：いちばん価値の高い戦技を選ぶ。",
}, function(q)
  local art = best_art(q.unit, q.options)
  return art
end)

tactic("area_target", {
  doc = "Takes in every foe and no ally.",
  doc_ja = "範囲攻撃の方針：敵はすべて対象に含め、味方は含めない。",
}, function(q) return q.about.target.side ~= q.unit.side end)

tactic("stat", {
  doc = "Picks the stat with the greatest lead over the foe, or for a check the highest stat.",
  doc_ja = "能力値選びの方針：敵をいちばん大きく上回る能力値を、通常の判定ならいちばん高い能力値を選ぶ。",
}, function(q)
  local foe = q.about.target
  return best_of(q.options, function(stat)
    if not foe then return q.unit.skill_levels[stat] or q.unit[stat] end
    return q.unit[stat] - foe[common.rolled_stat(foe, stat)]
  end)
end)

-- Under attack

--- The attacker's score if the defender has seen it, and otherwise the score to expect.
local function expected_score(check)
  if check.score then return check.score end
  -- A Soul defends with Body against a Driver's Melee.
  local stat = check.stat == "body" and "melee" or check.stat
  return estimate.score(check.opponent, stat, 0)
end

local function foes_still_to_act(unit)
  local count = 0
  local after_actor = false
  for _, other in ipairs(fight.order()) do
    if after_actor then
      if other.side ~= unit.side and common.active(other) then count = count + 1 end
    elseif other == fight.actor() then
      after_actor = true
    end
  end
  return count
end

tactic("reflex_dice", {
  doc = "Spends enough dice to stop this attack, or all on the round's last attack.",
  doc_ja = "反射ダイスの方針：この攻撃を防ぐのに足りるだけ使い、ターン最後の攻撃には残りをすべて使う。",
}, function(q)
  local most = q.options[#q.options]
  if foes_still_to_act(q.unit) == 0 then return most end
  return math.min(most, estimate.dice_short(q.unit, q.about.stat, expected_score(q.about)))
end)

tactic("bond_dice", {
  doc = "Keeps bond dice for a blow that could defeat the unit or its foe.",
  doc_ja = "絆ダイスの方針：自分か敵が倒れかねない一撃のために、絆ダイスを取っておく。",
}, function(q)
  local unit, check = q.unit, q.about
  local most = q.options[#q.options]
  if not check.weapon then return 0 end
  if check.purpose == "attack" then
    local mean = estimate.damage(unit, check.weapon, check.opponent)
    if mean >= estimate.life(check.opponent) then return 1 end
    return 0
  end
  local worst = rule.call("estimate.worst_damage", { attacker = check.opponent, weapon = check.weapon, target = unit })
  if worst < estimate.life(unit) or expected_score(check) == 0 then return 0 end
  local still_short = estimate.dice_short(unit, check.stat, expected_score(check)) - check.reflex_dice
  return math.max(0, math.min(most, still_short))
end)

tactic("use_auto", {
  doc = "Interrupts whenever the art is wanted.",
  doc_ja = "割り込みの方針：その戦技に使う価値があれば、必ず割り込む。",
}, function(q) return use_worth(q.about) > 0 end)

-- At 0 HP, and in overdrive

local function one_blow_kills(unit)
  for _, foe in ipairs(common.foes(unit)) do
    for _, weapon in ipairs(common.equipped_weapons(foe)) do
      local worst = rule.call("estimate.worst_damage", { attacker = foe, weapon = weapon, target = unit })
      if worst >= unit.lp then return true end
    end
  end
  return false
end

local function can_escape_blows() return option.get("release_overdrive") == "any_time" end

tactic("at_zero_hp", {
  doc = "Enters overdrive, unless that would likely kill the Soul.",
  doc_ja = "HP0の方針：魂魄が死亡するおそれが大きくなければ、励起する。",
}, function(q)
  if q.unit.excess >= q.unit.lp then return "down" end
  if can_escape_blows() or not one_blow_kills(q.unit) then return "overdrive" end
  return "down"
end)

-- The most that a critical's 2d6 can add.
local WORST_CRITICAL_BONUS = 12

tactic("release_overdrive", {
  doc = "Leaves overdrive at the last moment before a blow that could kill.",
  doc_ja = "励起解除の方針：死亡しかねない一撃を受ける直前まで待って、励起を解く。",
}, function(q)
  local hit = q.about
  if hit.moment == "between_actions" then return not can_escape_blows() and one_blow_kills(q.unit) end
  -- A critical that may roll on the table can kill at any LP.
  if hit.critical and option.get("critical") ~= "bonus" then return true end
  local worst = hit.amount or rule.call("estimate.worst_damage", hit)
  if hit.critical then worst = worst + WORST_CRITICAL_BONUS end
  return worst >= q.unit.lp
end)

-- Other styles, for a sheet's `tactics`. A question that a style does not answer is answered as above.

tactics("thrifty", {
  doc = "Spends reflex dice only to avoid a hit, never to fish for a counter.",
  doc_ja = "反射ダイスは命中を防ぐためだけに使い、突き返しは狙わない",
  reflex_dice = function(q)
    if q.about.score == 0 then return 0 end
  end,
})

tactics("cautious", {
  doc = "Never enters overdrive.",
  doc_ja = "励起しない",
  at_zero_hp = function() return "down" end,
})

tactics("reckless", {
  doc = "Always enters overdrive, and stays in it to the death.",
  doc_ja = "必ず励起し、死ぬまで解かない",
  at_zero_hp = function() return "overdrive" end,
  release_overdrive = function() return false end,
})
