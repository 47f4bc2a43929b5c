-- The Ready maneuver (準備).
local common = require("common")
local gear = require("gear")
local line = require("line")
local maneuver = require("maneuver")

-- Tasks. Each has the rules ready.TASK and ready.TASK.refusal, whose subject is the `act`.

local TASKS = {}

local function task(name, doc, refusal, perform)
  table.insert(TASKS, name)
  rule.define("ready." .. name .. ".refusal", { doc = "Why Ready cannot do this to the item: " .. name .. ".", returns = "reason" }, refusal)
  rule.define("ready." .. name, doc, perform)
end

local function is_shield(act) return act.item == act.actor.shield end

local function hands_refusal(act)
  if gear.barred_by_shield(act.item) then
    return { en = "the {item} needs both hands; discard or stow the shield first", ja = "{item}には両手が必要です。先に盾を外してください" }
  end
end

local function take(event)
  return function(act)
    rule.call("item.take", { item = act.item, hand = act.hand })
    emit(event, { unit = act.actor, item = act.item })
  end
end

task("re_ready", "Makes a held item ready again.", function(act)
  return gear.not_held(act) or not act.item.unready and { en = "the {item} is ready already", ja = "{item}はすでに準備状態です" } or nil
end, function(act)
  act.item.unready = false
  emit("re_ready", { unit = act.actor, item = act.item })
end)

field("reloading", { doc = "The Ready maneuvers spent on reloading it so far.", scope = "weapon" })

rule.define("reload.turns", { doc = "The Ready maneuvers that { unit, weapon } takes to reload.", returns = "integer" }, function(use)
  return use.weapon.reload
end)

rule.define("reload.refusal", { doc = "Why { unit, weapon } cannot be reloaded at all.", returns = "reason" }, function(_use) end)

task("reload", "Spends a turn on reloading.", function(act)
  if is_shield(act) or not gear.empty(act.item) then
    return { en = "the {item} needs no reloading", ja = "{item}に装填は必要ありません" }
  end
  return act.item.hands > 0 and gear.not_held(act) or rule.call("reload.refusal", { unit = act.actor, weapon = act.item })
end, function(act)
  local weapon = act.item
  local left = rule.call("reload.turns", { unit = act.actor, weapon = weapon }) - weapon.reloading - 1
  weapon.loaded, weapon.reloading = left <= 0, left > 0 and weapon.reloading + 1 or 0
  emit(weapon.loaded and "reloaded" or "reloading", { unit = act.actor, item = weapon, left = left })
end)

task("pick_up", "Picks up an item within 1 m. The fighter must be down, or kneel as its step.", function(act)
  if not act.item.dropped then return { en = "the {item} is not on the ground", ja = "{item}は落ちていません" } end
  return hands_refusal(act)
end, take("pick_up"))

task("draw", "Takes a carried item in hand.", function(act)
  if act.item.hands == 0 or act.item.dropped or gear.held(act.item) then
    return { en = "the {item} is not put away, so it cannot be drawn", ja = "{item}はしまわれていません" }
  end
  return hands_refusal(act)
end, take("draw"))

task("change_reach", "Shifts the grip of a weapon whose reach is starred. Its effect supplies this.", function()
  return { en = "the {item} needs no change of grip", ja = "{item}は持ち替えずに使えます" }
end, function() end)

task("discard", "Gets rid of a shield. In close combat that needs a DX roll.", function(act)
  return not is_shield(act) and { en = "only a shield takes a Ready to discard; use drop", ja = "武器は drop でいつでも落とせます" } or gear.not_held(act)
end, function(act)
  if line.partner(act.actor) and not rule.call("close.discards_shield", act.actor) then
    return emit("discard_failed", { unit = act.actor, item = act.item })
  end
  rule.call("item.drop", { item = act.item, deliberate = true })
end)

task("stow", "Puts a held item away.", gear.not_held, function(act)
  rule.call("item.release", { item = act.item })
  emit("stow", { unit = act.actor, item = act.item })
end)

-- The maneuver

question("item", { doc = "The weapon or shield to handle.", kind = "item", en = "What does {unit} handle?", ja = "{unit}はどの装備を扱いますか？" })
question("task", { doc = "What a Ready does.", values = TASKS, en = "What does {unit} do with the {item}?", ja = "{unit}は{item}をどうしますか？" })
question("hand", {
  doc = "The hand that takes a weapon. The main hand drops what it holds.",
  values = { "main", "off" },
  en = "Which hand takes the {item}?",
  ja = "{item}をどちらの手に持ちますか？",
})

local ITEM = {
  question = "item",
  options = function(act) return gear.equipment(act.actor) end,
  refusal = function(act)
    if not lists.contains(gear.equipment(act.actor), act.item) then
      return { en = "{item} is no carried weapon or shield; name one of those", ja = "{item}は手に持つ装備ではありません" }
    end
  end,
}

--- A command that names no task means what the item needs.
local function default_task(act)
  local item = act.item
  if item.dropped then return "pick_up" end
  if item.hands > 0 and not gear.held(item) then return "draw" end
  if is_shield(act) then return "re_ready" end
  return lists.find({ "re_ready", "reload", "change_reach" }, function(name) return not rule.call("ready." .. name .. ".refusal", act) end)
    or "re_ready"
end

local function upright(posture) return posture == "standing" or posture == "crouching" end

local function route_refusal(act, plan)
  if line.partner(act.actor) and not plan.leaves and (act.task == "reload" or act.task == "stow" and is_shield(act)) then
    return { en = "{actor} cannot {task} that in close combat; add the movement leave", ja = "近接戦闘中は「{task}」を行えません（leave）" }
  end
  if act.task ~= "pick_up" then return end
  if math.abs(act.item.lies_at - plan.to) > 1 then
    return { en = "the {item} lies at {at} m; get within 1 m of it first", ja = "{item}は{at}m地点にあります。1m以内に近づいてください", at = act.item.lies_at }
  end
  if upright(plan.posture or act.actor.posture) then
    return { en = "{actor} has to kneel to pick up the {item}; use the movement kneel", ja = "{item}を拾うには膝をついてください（kneel）" }
  end
end

maneuver.define("ready", {
  doc = "Draws, picks up, reloads, re-readies, regrips, discards or stows an item. It may step.",
  doc_ja = "装備を抜く・拾う・装填する・構え直す・持ち替える・捨てる・しまう（ステップ可）",
  moves = { step = true },
  args = {
    ITEM,
    { question = "task", default = default_task, refusal = function(act) return rule.call("ready." .. act.task .. ".refusal", act) end },
    {
      question = "hand",
      optional = true,
      needed = function(act)
        return (act.task == "draw" or act.task == "pick_up") and act.item.hands == 1 and not is_shield(act)
          and act.actor.main_hand ~= nil and not act.actor.off_hand
      end,
    },
  },
  movement = function(act) return act.task == "pick_up" and upright(act.actor.posture) and "kneel" or "none" end,
  route_refusal = route_refusal,
  perform = function(act)
    if not rule.call("ready." .. act.task .. ".refusal", act) then rule.call("ready." .. act.task, act) end
  end,
})

action("drop", {
  doc = "Lets go of a weapon. It takes no maneuver.",
  doc_ja = "武器を手放す（戦闘行動を使わない）",
  refusal = common.out_refusal,
  args = { common.with(ITEM, { refusal = function(act)
    return ITEM.refusal(act) or gear.not_held(act)
      or is_shield(act) and { en = "a shield takes a Ready to get rid of; use ready with discard", ja = "盾を捨てるには「準備」が必要です（discard）" } or nil
  end }) },
  step = function(act) rule.call("item.drop", { item = act.item, deliberate = true }) end,
})
