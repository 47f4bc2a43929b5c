-- When the effects that a sheet writes are in force, and for whom. effects.lua has the effects themselves.
-- A house rule adds one with: require("lasting").effect(name, { ... })
local common = require("common")

local lasting = {}

--- How long an item's effects last. A sheet chooses with the effect "lasts.SPAN".
local SPANS = { "always", "use", "turn", "round", "rounds", "fight" }

--- The declarations of lasting.effect, by name.
local DECLARED = {}

local function is_weapon(item) return item.list == "weapons" or item.list == "spares" end

local function is_used_art(item) return item.list == "arts" and item.timing ~= "always" end

--- The mean of an amount, which may be dice, or true for an effect that takes none.
local function mean_of(amount)
  if amount == true then return 1 end
  local _, _, mean = roll.span(tostring(amount))
  return mean
end

local function works_so(declared, works) return declared.works == works or declared.works == "both" end

--- Whether some effect of an item passes a test of its declaration and its amount.
local function any_effect(item, test)
  for name, amount in pairs(item.effects) do
    if DECLARED[name] and test(DECLARED[name], amount) then return true end
  end
  return false
end

--- Whether an item has an effect that works "attacking" or "defending".
---@param item Item|Sheet
---@param works string
---@return boolean
function lasting.works(item, works)
  return any_effect(item, function(declared) return works_so(declared, works) end)
end

local function improves_attack(item)
  return any_effect(item, function(declared, amount) return works_so(declared, "attacking") and mean_of(amount) > 0 end)
end

local function written_spans(item)
  return lists.filter(SPANS, function(span) return item.effects["lasts." .. span] end)
end

local function span_of(item)
  local written = written_spans(item)[1]
  if written then return written end
  if is_weapon(item) then return "use" end
  if not is_used_art(item) then return "always" end
  if item.timing ~= "auto" then return "turn" end
  if item.trigger == "setup" then return "round" end
  return "use"
end

local function interrupts_attack(item)
  return item.list == "arts" and item.timing == "auto" and (item.trigger == "attack" or item.trigger == "damage")
end

--- The moment at which an auto-timing art can use its effects, or nil if it has none.
---@param art Sheet
---@return string?
function lasting.trigger(art)
  if any_effect(art, function(declared) return declared.works and not declared.on_damage end) then return "attack" end
  if any_effect(art, function(declared) return declared.works end) then return "damage" end
  if any_effect(art, function() return true end) then return "end" end
end

--- Why it is unclear whom an art's effects are for, or nil.
local function aim_fault(art)
  if art.list ~= "arts" or art.aim ~= "foe" or not improves_attack(art) then return nil end
  if art.timing ~= "major" then
    return {
      en = art.name .. " improves its user's attack, but only a major art makes one; remove the aim, or make it major",
      ja = "自分の攻撃を強める戦技ですが、攻撃を伴うのはメジャーだけです。対象 を消すか、タイミングをメジャーにしてください",
    }
  end
  local weakens = any_effect(art, function(declared, amount)
    if declared.works == "both" then return mean_of(amount) < 0 end
    return declared.works == "defending" and declared.worth(mean_of(amount)) < 0
  end)
  if weakens then
    return {
      en = art.name .. " could weaken its user or the foe; remove the aim if it is the user, or else use pierce or a second art",
      ja = "防御を下げるのが自分か敵か分かりません。自分なら 対象 を消し、敵なら「貫通」にするか別の戦技に分けてください",
    }
  end
end

--- What is wrong with the way that an item's effects are put together, or nil.
---@param item Sheet
---@return Phrase?
function lasting.fault(item)
  local unclear_aim = aim_fault(item)
  if unclear_aim then return unclear_aim end
  if mean_of(item.effects["gives.healing"] or 1) <= 0 then
    return { en = item.name .. " heals nothing; give heal an amount above 0", ja = "回復の量は1以上にしてください" }
  end
  local spans = written_spans(item)
  if #spans > 1 then
    return {
      en = item.name .. " says twice how long its effects last; keep one, or make two items of it",
      ja = "持続時間が2つ書かれています。1つにするか、2つの項目に分けてください",
    }
  end
  if spans[1] == "rounds" and item.effects["gives.healing"] then
    return {
      en = item.name .. " would heal once, and not in each of its rounds; remove the rounds, or make two items of it",
      ja = "回復は1回だけで、毎ターンは続きません。ターン数を消すか、回復を別の項目に分けてください",
    }
  end
  if spans[1] == "always" and is_used_art(item) then
    return {
      en = item.name .. ' always applies, so it is never used; write timing = "always"',
      ja = '常に効くので、使うタイミングがありません。タイミング = "常時" と書いてください',
    }
  end
  if item.list == "arts" and item.timing == "always" and item.cost > 0 then
    return {
      en = item.name .. " is always on, so its cost is never paid; remove the cost, or give it another timing",
      ja = "常時なので、コストを払う機会がありません。コストを消すか、タイミングを変えてください",
    }
  end
  if spans[1] and spans[1] ~= "always" and not is_weapon(item) and not is_used_art(item) then
    return {
      en = item.name .. " is never used, so its effects can only be always on; make it an art with a timing",
      ja = "使うものではないので、効果は常時だけです。タイミングのある戦技にしてください",
    }
  end
  if not interrupts_attack(item) or span_of(item) ~= "use" then return nil end
  local too_late = any_effect(item, function(declared)
    return declared.on_declaring or (item.trigger == "damage" and declared.works and not declared.on_damage)
  end)
  if too_late then
    return {
      en = item.name .. " would interrupt too late for one of its effects; give it an earlier trigger, or minor timing",
      ja = "割り込む時点では間に合わない効果を持っています。きっかけを早めるか、マイナーにしてください",
    }
  end
end

-- Who has an item's effects now. Each span has its own field, which runs out as the span does.

local function needs_bearer(item, span)
  if span == "always" or span_of(item) ~= span or (is_weapon(item) and span == "use") then return false end
  return any_effect(item, function(declared) return declared.works end)
end

local SPAN_JA = { use = "攻撃1回の間", turn = "次の手番まで", round = "このターンの間", rounds = "数ターンの間", fight = "この戦闘の間" }

local BEARER = {}
for span, reset in pairs { use = "fight", turn = "turn", round = "round", rounds = "fight", fight = "fight" } do
  BEARER[span] = "bearer_for_" .. span
  words { [BEARER[span]] = { ja = SPAN_JA[span] .. "の効果の対象" } }
  field(BEARER[span], {
    doc = "The unit that has the item's effects, for the " .. span .. ".",
    doc_ja = SPAN_JA[span] .. "、効果を受けているユニット",
    kind = "unit", scope = { "art", "weapon" }, reset = reset, bookkeeping = true,
    only = function(item) return needs_bearer(item, span) end,
  })
end

field("effects_ending", {
  doc = "The art's effects have met their attack, and end with the action.",
  doc_ja = "戦技の効果が攻撃に使われ、この行動とともに終わる",
  scope = "art", default = false, bookkeeping = true,
  only = function(item) return needs_bearer(item, "use") end,
})

field("rounds_left", {
  doc = "How many rounds the item's effects still last, counting this one.",
  doc_ja = "効果があと何ターン続くか（このターンを含む）",
  scope = { "art", "weapon" }, bookkeeping = true,
  only = function(item) return needs_bearer(item, "rounds") end,
})
words { rounds_left = { ja = "効果の残りターン" } }

local function bearer(item)
  local span = span_of(item)
  if not needs_bearer(item, span) then return nil end
  -- A unit that is down has no next turn to end the effects.
  if span == "turn" and not common.active(item.owner) then return nil end
  return item[BEARER[span]]
end

local function give(item, unit)
  local span = span_of(item)
  if not needs_bearer(item, span) then return end
  item[BEARER[span]] = unit
  if span == "rounds" then item.rounds_left = unit and item.effects["lasts.rounds"] or 0 end
end

local function count_round(_, item)
  if not needs_bearer(item, "rounds") or item.rounds_left == 0 then return end
  item.rounds_left = item.rounds_left - 1
  if item.rounds_left == 0 then give(item, nil) end
end

--- Whether an item's effects are on with no need to use it.
---@param item Item
---@return boolean
function lasting.is_always(item)
  return span_of(item) == "always" and (not is_weapon(item) or item.equipped)
end

--- Whether an item's effects help an attack, which is { attacker, weapon, counter }.
--- A counter gets only those of its own weapon, and those that last a round or longer.
---@param item Item
---@param attack table
---@return boolean
function lasting.attacking(item, attack)
  if item == attack.weapon then return true end
  if lasting.is_always(item) then return item.owner == attack.attacker end
  local span = span_of(item)
  if attack.counter and (span == "use" or span == "turn") and not interrupts_attack(item) then return false end
  return bearer(item) == attack.attacker
end

--- Whether an item's effects protect a unit. A weapon that is merely equipped does.
---@param item Item
---@param unit Unit
---@return boolean
function lasting.defending(item, unit)
  local is_held = is_weapon(item) and span_of(item) == "use" and item.equipped
  if is_held or lasting.is_always(item) then return item.owner == unit end
  return bearer(item) == unit
end

-- Using an art

--- Whether using an art is also an attack.
local function is_attack(art) return art.timing == "major" and art.aim ~= "ally" and improves_attack(art) end

--- The unit on which a use of an art puts its effects. An art that improves an attack on a foe is on its user.
---@param use table
---@return Unit?
function lasting.recipient(use)
  local art = use.art
  if art.aim == "self" or (art.aim == "foe" and improves_attack(art)) then return use.actor end
  if not use.trigger or not lasting.works(art, "attacking") then return use.target end
  -- An art that also works on a defender goes to that unit if it cannot be aimed at the attacker.
  local misses_source = use.source and rule.call("art.target_refusal", { actor = use.actor, art = art, target = use.source })
  if misses_source and any_effect(art, function(declared) return declared.works == "both" end) then return use.target end
  return use.source
end

local NOT_NOW = { en = "{art} has no use at this moment", ja = "{art}は今は使えません" }

--- Whether an effect could still change the attack that a use interrupts, or a later one.
local function is_in_time(declared, use)
  if span_of(use.art) ~= "use" then return true end
  if declared == DECLARED["gives.damage"] then return not (use.area and fight.area_rolled) end
  return not declared.stat or declared.stat == use.stat
end

local function interrupt_refusal(use)
  local art, recipient = use.art, lasting.recipient(use)
  if not recipient then return NOT_NOW end
  if recipient ~= use.actor or art.aim == "ally" then
    if rule.call("art.target_refusal", { actor = use.actor, art = art, target = recipient }) then return NOT_NOW end
  end
  if bearer(art) == recipient then return NOT_NOW end
  if not interrupts_attack(art) then return nil end
  if not any_effect(art, function(declared) return is_in_time(declared, use) end) then return NOT_NOW end
  local attacks = recipient == use.source and lasting.works(art, "attacking")
  local defends = recipient == use.target and (lasting.works(art, "defending") or not lasting.works(art, "attacking"))
  if not attacks and not defends then return NOT_NOW end
end

local function use_refusal(refusal, use, item)
  if refusal or use.art ~= item then return refusal end
  if use.trigger then return interrupt_refusal(use) end
  local adds_nothing = not is_attack(item) and not item.effects["gives.healing"]
  if adds_nothing and item.aim == "self" and bearer(item) == use.actor then
    return { en = "{art} is already in force, and does not stack", ja = "{art}はすでに効いています。効果は重なりません" }
  end
  if is_attack(item) and not can_take_action("attack", { actor = use.actor, target = use.target }) then
    return { en = "{art} is an attack, and {actor} cannot make one now", ja = "{art}は攻撃を伴いますが、{actor}は今は攻撃できません" }
  end
end

event("effects_given", {
  level = 3, en = "{art} takes hold of {unit}.", ja = "{unit}に{art}の効果が及ぶ。", name = { en = "effects given", ja = "効果の付与" },
})

local function resolve(use, _, item)
  if use.art ~= item then return end
  local recipient = lasting.recipient(use)
  give(item, recipient)
  if recipient ~= use.actor then emit("effects_given", { unit = recipient, art = item }) end
  if interrupts_attack(item) and needs_bearer(item, "use") then item.effects_ending = true end
  if is_attack(item) then take_action("attack", { actor = use.actor, target = use.target }) end
end

local function meet_attack(clash, _, item)
  if item == clash.weapon then give(item, clash.attacker) end
  if not needs_bearer(item, "use") then return end
  local attacks = lasting.works(item, "attacking")
  local ends = any_effect(item, function(declared)
    if not declared.stat then return declared.works and bearer(item) == (attacks and clash.attacker or clash.target) end
    return declared.stat == clash.stat and (bearer(item) == clash.attacker or bearer(item) == clash.target)
  end)
  if ends then item.effects_ending = true end
end

local function end_use(_, _, item)
  if needs_bearer(item, "use") and item.effects_ending then
    item.effects_ending = false
    give(item, nil)
  end
end

local function show(unit, status, item)
  if bearer(item) == unit then table.insert(status.conditions, { en = "{item}", item = item }) end
end

-- Tactics

local function can_attack_now(unit)
  if rule.call("unit.unready", unit) then return false end
  return lists.find(common.equipped_weapons(unit), function(weapon)
    return weapon.kind == "ranged" or #common.engaged_foes(unit) > 0
  end) ~= nil
end

--- Which way of working would come to nothing in this use, if any.
local function wasted_in(use, recipient)
  local span = span_of(use.art)
  if span == "use" and interrupts_attack(use.art) then return recipient == use.source and "defending" or "attacking" end
  if span == "turn" and recipient == use.actor and not can_attack_now(recipient) then return "attacking" end
end

-- Tactics expect a fight to go on for about this many rounds.
local ROUNDS_AHEAD = 3

--- The points of damage that a use should deal, prevent or heal.
local function gain_of(use)
  local art, recipient = use.art, lasting.recipient(use)
  local wasted = wasted_in(use, recipient)
  local gain = 0
  for name, amount in pairs(art.effects) do
    local declared = DECLARED[name]
    if declared and not (wasted and declared.works == wasted) then
      gain = gain + declared.worth(mean_of(amount), recipient)
    end
  end
  if span_of(art) == "fight" then gain = ROUNDS_AHEAD * gain end
  if span_of(art) == "rounds" then gain = math.min(ROUNDS_AHEAD, art.effects["lasts.rounds"]) * gain end
  if recipient.side ~= use.actor.side then return -gain end
  return gain
end

-- About what an attack deals, which an art that takes the major action must beat.
local WORTH_OF_AN_ATTACK = 5

local function art_worth(worth, use, item)
  if use.art ~= item then return worth end
  local unit, recipient = use.actor, lasting.recipient(use)
  if not recipient or bearer(item) == recipient then return worth end
  local only_heals = not needs_bearer(item, span_of(item))
  if not only_heals and not common.active(recipient) then return worth end
  local gain, cost = gain_of(use), rule.call("art.cost", use)
  -- A healthy unit pays up to three points for one. A hurt unit must get more than it pays.
  local is_healthy = 2 * (unit.hp - cost) > unit.sheet.hp
  local heals_itself = recipient == unit and only_heals
  local price = (is_healthy and not heals_itself) and cost / 3 or cost
  if gain <= price then return worth end
  if is_attack(item) then return worth + 1 + gain / 100 end
  return worth + (gain - price) / WORTH_OF_AN_ATTACK
end

-- Declaring an effect

effect("lasting.upkeep", {
  doc = "Comes with every effect that lasts. It puts the item's effects in force, and ends them.",
  doc_ja = "持続する効果に付いてくる処理。効果を有効にし、終わらせる",
  en = "upkeep", ja = "持続の管理",
  role = "*",
  before = { ["phase.setup"] = count_round },
  adjust = { ["art.refusal"] = use_refusal, ["estimate.art_worth"] = art_worth },
  after = { ["art.resolve"] = resolve, ["attack.roll"] = meet_attack, ["action.done"] = end_use, ["unit.status"] = show },
})

---@class LastingEffect: NamedEffect
---@field works? "attacking"|"defending"|"both" Left out, the effect acts at once and does not last.
---@field stat? string It works only in a clash over this stat.
---@field on_damage? boolean It is still in time once the attack has hit.
---@field on_declaring? boolean It must be in force before the attack is declared.
---@field worth fun(mean: number, recipient: Unit): number The points of damage that it is worth, for tactics.

--- Declares an effect that lasts as its item says. Its hooks run for every item that has it, whatever the
--- subject, so each hook asks lasting.attacking or lasting.defending.
---@param name string
---@param about LastingEffect
function lasting.effect(name, about)
  DECLARED[name] = about
  effect(name, {
    doc = about.doc, doc_ja = about.doc_ja, en = about.en, ja = about.ja, also = about.also, amount = about.amount,
    role = "*", brings = "lasting.upkeep", before = about.before, adjust = about.adjust, after = about.after,
  })
end

return lasting
