-- When the effects that a sheet writes are in force. equipment/effects.lua has the effects themselves.
-- シートに書いた効果が、いつ有効になるか。
-- A house rule adds one with: require("lasting").effect(name, { ... })
local common = require("common")
local gear = require("gear")

local lasting = {}

--- How long an item's effects last. A sheet chooses with the effect "lasts.SPAN". A round is one turn of each fighter.
local SPANS = { "always", "use", "turn", "turns", "fight" }

--- The declarations of lasting.effect, by name.
local DECLARED = {}

local function is_weapon(item) return item.list == "weapons" or item.list == "innate" end

local function cost_of(item) return item.list == "traits" and item.fp_cost or 0 end

local function written_spans(item)
  return lists.filter(SPANS, function(span) return item.effects["lasts." .. span] end)
end

local function span_of(item)
  local written = written_spans(item)[1]
  if written then return written end
  if is_weapon(item) or cost_of(item) > 0 then return "use" end
  return "always"
end

--- The first of an item's effects that lasting.effect declared. With `works`, the first that works so.
local function first_effect(item, works)
  for name in pairs(item.effects) do
    if DECLARED[name] and (not works or DECLARED[name].works == works) then return name end
  end
end

--- Whether an item's effects wait until its owner chooses to use them. A weapon is used by attacking with it.
local function is_chosen(item) return not is_weapon(item) and span_of(item) ~= "always" end

--- What is wrong with the way that an item's effects are put together, or nil.
---@param item Sheet
---@return Phrase?
function lasting.fault(item)
  local function mean_of(name, otherwise) return (select(3, roll.span(item.effects[name] or otherwise))) end
  if mean_of("gives.healing", "1") <= 0 then
    return { en = item.name .. " heals nothing; give heal an amount above 0", ja = "回復の量は1以上にしてください" }
  end
  if (item.list == "armor" or item.list == "shield") and mean_of("gives.damage", "0") < 0 then
    return {
      en = item.name .. ' would lower the damage that its wearer deals; to lower the damage taken, write "DR +2"',
      ja = '「ダメージ」は自分が与えるダメージです。受けるダメージを減らすには "防護点+2" のように書いてください',
    }
  end
  if #written_spans(item) > 1 then
    return {
      en = item.name .. " says twice how long its effects last; keep one, or make two items of it",
      ja = "持続時間が2つ書かれています。1つにするか、2つの項目に分けてください",
    }
  end
  if span_of(item) == "turns" and item.effects["gives.healing"] then
    return {
      en = item.name .. " would heal once for each use, and not in each of its turns; remove the turns, or make two items of it",
      ja = "回復は使うたびに1回だけで、毎ターンは続きません。ターン数を消すか、回復を別の項目に分けてください",
    }
  end
  if cost_of(item) > 0 and (span_of(item) == "always" or not first_effect(item)) then
    return {
      en = item.name .. ' has a cost, but nothing to use; remove the cost, or give it effects such as ["hit +2"]',
      ja = 'コストがありますが、使って得る効果がありません。コストを消すか、効果 = "命中+2" のように書いてください',
    }
  end
end

-- Whether an item is in use. Each span has its own field, which runs out as the span does.

local function has_field(item, span)
  if span == "always" or (is_weapon(item) and span == "use") then return false end
  return span_of(item) == span and (first_effect(item, "attacking") or first_effect(item, "defending")) ~= nil
end

local SPAN_JA = { use = "攻撃1回の間", turn = "次のターンまで", turns = "数ターンの間", fight = "この戦闘の間" }

local IN_USE = {}
for span, reset in pairs { use = "turn", turn = "turn", turns = "fight", fight = "fight" } do
  IN_USE[span] = "in_use_for_" .. span
  words { [IN_USE[span]] = { ja = SPAN_JA[span] .. "有効" } }
  field(IN_USE[span], {
    doc = "The item's effects are in force, for the " .. span .. ".",
    doc_ja = SPAN_JA[span] .. "、効果が続いている",
    scope = { "weapon", "shield", "armor", "trait" }, default = false, reset = reset, bookkeeping = true,
    only = function(item) return has_field(item, span) end,
  })
end

field("turns_left", {
  doc = "The item's effects end when this many more turns of its owner have begun.",
  doc_ja = "持ち主のターンがあと何回来ると効果が終わるか",
  scope = { "weapon", "shield", "armor", "trait" }, bookkeeping = true,
  only = function(item) return has_field(item, "turns") end,
})
words { turns_left = { ja = "効果の残りターン" } }

local function in_use(item)
  local span = span_of(item)
  return has_field(item, span) and item[IN_USE[span]]
end

local function set_in_use(item, state)
  local span = span_of(item)
  if not has_field(item, span) then return end
  item[IN_USE[span]] = state
  if span == "turns" then item.turns_left = state and item.effects["lasts.turns"] or 0 end
end

local function count_turn(unit, item)
  if unit ~= item.owner or not has_field(item, "turns") or item.turns_left == 0 then return end
  item.turns_left = item.turns_left - 1
  if item.turns_left == 0 then set_in_use(item, false) end
end

--- Whether an item is worn, or ready in the hand.
local function is_at_hand(item)
  local is_handled = item.list == "shield" or (is_weapon(item) and item.hands > 0)
  return not is_handled or gear.ready(item)
end

--- Whether an item's effects are on with no need to use it.
---@param item Item
---@return boolean
function lasting.is_always(item) return span_of(item) == "always" and is_at_hand(item) end

--- Whether an item's effects help an attack, which is { attacker, weapon }.
---@param item Item
---@param attack table
---@return boolean
function lasting.attacking(item, attack)
  if item == attack.weapon then return true end
  return item.owner == attack.attacker and (lasting.is_always(item) or in_use(item))
end

--- Whether an item's effects protect a unit. A weapon that is merely ready does.
---@param item Item
---@param unit Unit
---@return boolean
function lasting.defending(item, unit)
  if item.owner ~= unit then return false end
  local is_held = is_weapon(item) and span_of(item) == "use" and is_at_hand(item)
  return is_held or lasting.is_always(item) or in_use(item)
end

-- Choosing to use an item. It takes no maneuver.

question("use_effects", {
  doc = "Whether to use a trait or a piece of gear whose effects are not always on.",
  doc_ja = "常時ではない特徴や装備の効果を使うかどうか",
  default = false,
  en = "Does {unit} use {item}?",
  ja = "{unit}は{item}を使いますか？",
})

event("effects_used", { level = 3, en = "{unit} uses {item}.", ja = "{unit}は{item}を使った。",
  name = { en = "effects used", ja = "効果の使用" } })
event("effects_paid", { level = 3, en = "{unit}: FP {from} → {to}", ja = "{unit}：疲労点 {from} → {to}",
  name = { en = "FP paid", ja = "疲労点の消費" } })
words { use_effects = { en = "use effects", ja = "効果の使用" }, ["about.item"] = { en = "item", ja = "装備・特徴" } }

rule.define("tactics.use_effects", {
  doc = "Uses what helps, as long as half of the fighter's FP are left.",
  doc_ja = "効果の使用の方針：疲労点が半分以上残るかぎり、役に立つ効果を使う。",
}, function(q)
  local item = q.about.item
  local gain = 0
  for name, amount in pairs(item.effects) do
    if DECLARED[name] then gain = gain + select(3, roll.span(tostring(amount == true and 1 or amount))) end
  end
  return gain >= 0 and (cost_of(item) == 0 or 2 * (q.unit.fp - cost_of(item)) >= q.unit.sheet.fp)
end)

--- Asks whether the owner uses an item that waits to be chosen, and takes its cost.
---@param item Item
---@return boolean used
function lasting.offer(item)
  local unit, cost = item.owner, cost_of(item)
  if not is_chosen(item) or in_use(item) or not is_at_hand(item) or not common.active(unit) then return false end
  if cost > 0 and cost > unit.fp then return false end
  if not ask("use_effects", unit, { about = { item = item } }) then return false end
  emit("effects_used", { unit = unit, item = item })
  if cost > 0 then
    emit("effects_paid", { unit = unit, from = unit.fp, to = unit.fp - cost })
    unit.fp = unit.fp - cost
  end
  set_in_use(item, true)
  return true
end

local function helps_attack(item, attack)
  for name in pairs(item.effects) do
    local declared = DECLARED[name]
    if declared and declared.works == "attacking" and (not declared.suits or declared.suits(attack)) then return true end
  end
  return false
end

local function before_attack(attack, item)
  if attack.attacker ~= item.owner then return end
  if attack.weapon == item then set_in_use(item, true) end
  if helps_attack(item, attack) then lasting.offer(item) end
end

--- An item that also helps to attack is offered only for that.
local function before_defense(attack, item)
  local only_defends = first_effect(item, "defending") and not first_effect(item, "attacking")
  if attack.target == item.owner and only_defends then lasting.offer(item) end
end

local function after_attack(attack, _, item)
  local took_part = attack.attacker == item.owner or attack.target == item.owner
  if took_part and span_of(item) == "use" then set_in_use(item, false) end
end

local function show(unit, status, item)
  if item.owner == unit and in_use(item) then table.insert(status.conditions, { en = "{item}", item = item }) end
end

-- Declaring an effect

effect("lasting.upkeep", {
  doc = "Comes with every effect that lasts. It puts the item's effects in force, and ends them.",
  doc_ja = "持続する効果に付いてくる処理。効果を有効にし、終わらせる",
  en = "upkeep", ja = "持続の管理",
  role = "*",
  before = { ["attack.declare"] = before_attack, ["defense.choose"] = before_defense, ["turn.begin"] = count_turn },
  after = { ["attack.finish"] = after_attack, ["unit.status"] = show },
})

---@class LastingEffect: NamedEffect
---@field works? "attacking"|"defending" Left out, the effect's own hooks say when it is offered.
---@field suits? fun(attack: table): boolean Which attacks it is offered for. Left out, it is offered for all.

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
