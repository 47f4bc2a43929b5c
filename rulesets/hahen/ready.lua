-- The Ready maneuver (準備).
-- 戦闘行動の「準備」。
local common = require("common")
local gear = require("gear")
local line = require("line")
local maneuver = require("maneuver")

-- Tasks. Each has the rules ready.TASK and ready.TASK.refusal, whose subject is the `act`.

local TASKS = {}

--- Declares a task. `about` holds its `doc` and `doc_ja`, its `refusal`, and the function that will `perform` it.
local function task(name, about)
  table.insert(TASKS, name)
  local name_ja = about.doc_ja and about.doc_ja:match("^(.-)：") or name
  rule.define("ready." .. name .. ".refusal", {
    doc = "Why Ready cannot do this to the item: " .. name .. ".",
    doc_ja = name_ja .. "不可の理由：「準備」で" .. name_ja .. "を行えないとき、その理由を返す。",
    returns = "reason",
  }, about.refusal)
  rule.define("ready." .. name, { doc = about.doc, doc_ja = about.doc_ja }, about.perform)
end

local function task_refusal(name, act)
  return rule.call("ready." .. name .. ".refusal", act)
end

local function is_shield(act) return act.item == act.actor.shield end

local function hands_refusal(act)
  if gear.barred_by_shield(act.item) then
    return {
      en = "the {item} needs both hands; discard or stow the shield first",
      ja = "{item}には両手が必要です。先に盾を外してください",
    }
  end
end

local function take_in_hand(act, event_id)
  rule.call("item.take", { item = act.item, hand = act.hand })
  emit(event_id, { unit = act.actor, item = act.item })
end

task("re_ready", {
  doc = "Makes a held item ready again.",
  doc_ja = "構え直し：手に持っている装備を、準備状態に戻す。",
  refusal = function(act)
    if not gear.held(act.item) then return gear.not_held(act) end
    if not act.item.unready then return { en = "the {item} is ready already", ja = "{item}はすでに準備状態です" } end
  end,
  perform = function(act)
    act.item.unready = false
    emit("re_ready", { unit = act.actor, item = act.item })
  end,
})

field("reloading", {
  doc = "How many Ready maneuvers have been spent on reloading the weapon so far.",
  doc_ja = "装填のためにこれまでに行った「準備」の回数",
  scope = "weapon",
})

rule.define("reload.turns", {
  doc = "The Ready maneuvers that { unit, weapon } takes to reload.",
  doc_ja = "装填のターン数：その武器の装填に必要な「準備」の回数を返す。",
  returns = "integer",
}, function(use)
  return use.weapon.reload
end)

rule.define("reload.refusal", {
  doc = "Why { unit, weapon } cannot be reloaded at all.",
  doc_ja = "装填が無理な理由：そのユニットにはその武器をそもそも装填できないとき、その理由を返す。",
  returns = "reason",
}, function(_use) end)

task("reload", {
  doc = "Spends a turn on reloading.",
  doc_ja = "装填：1ターンを使って装填を進める。",
  refusal = function(act)
    if is_shield(act) or not gear.empty(act.item) then
      return { en = "the {item} needs no reloading", ja = "{item}に装填は必要ありません" }
    end
    if act.item.hands > 0 and not gear.held(act.item) then return gear.not_held(act) end
    return rule.call("reload.refusal", { unit = act.actor, weapon = act.item })
  end,
  perform = function(act)
    local weapon = act.item
    local turns_needed = rule.call("reload.turns", { unit = act.actor, weapon = weapon })
    local turns_spent = weapon.reloading + 1
    local left = turns_needed - turns_spent
    if left > 0 then
      weapon.loaded = false
      weapon.reloading = turns_spent
      emit("reloading", { unit = act.actor, item = weapon, left = left })
    else
      weapon.loaded = true
      weapon.reloading = 0
      emit("reloaded", { unit = act.actor, item = weapon, left = left })
    end
  end,
})

task("pick_up", {
  doc = "Picks up an item within 1 m. The fighter must be down, or kneel as its step.",
  doc_ja = "拾い上げ：低い姿勢でいるか、ステップの代わりに膝をついて、1m以内の装備を拾う。",
  refusal = function(act)
    if not act.item.dropped then return { en = "the {item} is not on the ground", ja = "{item}は落ちていません" } end
    return hands_refusal(act)
  end,
  perform = function(act) take_in_hand(act, "pick_up") end,
})

task("draw", {
  doc = "Takes a carried item in hand.",
  doc_ja = "取り出し：しまってある装備を抜いて、手に持つ。",
  refusal = function(act)
    if act.item.hands == 0 or act.item.dropped or gear.held(act.item) then
      return { en = "the {item} is not put away, so it cannot be drawn", ja = "{item}はしまわれていません" }
    end
    return hands_refusal(act)
  end,
  perform = function(act) take_in_hand(act, "draw") end,
})

task("change_reach", {
  doc = 'Shifts the grip of a weapon whose reach is starred. The effect "awkward" does the work.',
  doc_ja = "長さの変更：効果「要持ち替え」のある武器を、別の長さに持ち替える。",
  refusal = function()
    return { en = "the {item} needs no change of grip", ja = "{item}は持ち替えずに使えます" }
  end,
  perform = function() end,
})

task("discard", {
  doc = "Gets rid of a shield. In close combat that needs a DX roll.",
  doc_ja = "盾の投棄：盾を捨てる（近接戦闘中は敏捷力判定が必要）。",
  refusal = function(act)
    if not is_shield(act) then
      return { en = "only a shield takes a Ready to discard; use drop", ja = "武器は「落とす」でいつでも落とせます" }
    end
    return gear.not_held(act)
  end,
  perform = function(act)
    if line.partner(act.actor) and not rule.call("close.discards_shield", act.actor) then
      return emit("discard_failed", { unit = act.actor, item = act.item })
    end
    rule.call("item.drop", { item = act.item, deliberate = true })
  end,
})

task("stow", {
  doc = "Puts a held item away.",
  doc_ja = "収納：手に持っている装備をしまう。",
  refusal = gear.not_held,
  perform = function(act)
    rule.call("item.release", { item = act.item })
    emit("stow", { unit = act.actor, item = act.item })
  end,
})

-- The maneuver

question("item", {
  doc = "The weapon or shield to handle.",
  doc_ja = "扱う武器や盾",
  kind = "item",
  en = "What does {unit} handle?",
  ja = "{unit}はどの装備を扱いますか？",
})
question("task", {
  doc = "What a Ready does.",
  doc_ja = "「準備」で何をするか",
  values = TASKS,
  en = "What does {unit} do with the {item}?",
  ja = "{unit}は{item}をどうしますか？",
})
question("hand", {
  doc = "The hand that takes a weapon. The main hand drops what it holds.",
  doc_ja = "武器を持つ手。利き手を選ぶと、持っていた物は落とす",
  values = { "main", "off" },
  en = "Which hand takes the {item}?",
  ja = "{item}をどちらの手に持ちますか？",
})

local ITEM = {
  question = "item",
  options = function(act) return gear.equipment(act.actor) end,
  refusal = function(act)
    if not lists.contains(gear.equipment(act.actor), act.item) then
      return {
        en = "{item} is no carried weapon or shield; name one of those",
        ja = "{item}は手に持つ装備ではありません",
      }
    end
  end,
}

--- A command that names no task means what the item needs.
local function default_task(act)
  local item = act.item
  if item.dropped then return "pick_up" end
  if item.hands > 0 and not gear.held(item) then return "draw" end
  if is_shield(act) then return "re_ready" end
  for _, name in ipairs({ "re_ready", "reload", "change_reach" }) do
    if not task_refusal(name, act) then return name end
  end
  return "re_ready"
end

local function upright(posture) return posture == "standing" or posture == "crouching" end

local function route_refusal(act, plan)
  local stays_in_close_combat = line.partner(act.actor) and not plan.leaves
  local needs_room = act.task == "reload" or (act.task == "stow" and is_shield(act))
  if stays_in_close_combat and needs_room then
    return {
      en = "{actor} cannot {task} that in close combat; add the movement leave",
      ja = "近接戦闘中は「{task}」を行えません。「離脱」を選んでください",
    }
  end
  if act.task ~= "pick_up" then return end
  if math.abs(act.item.lies_at - plan.to) > 1 then
    return {
      en = "the {item} lies at {at} m; get within 1 m of it first",
      ja = "{item}は{at}m地点にあります。1m以内に近づいてください",
      at = act.item.lies_at,
    }
  end
  if upright(plan.posture or act.actor.posture) then
    return {
      en = "{actor} has to kneel to pick up the {item}; use the movement kneel",
      ja = "{item}を拾うには「膝をつく」を選んでください",
    }
  end
end

--- Whether the fighter has a choice of hand: it takes a one-handed weapon, and only its off hand is free.
local function has_choice_of_hand(act)
  if act.task ~= "draw" and act.task ~= "pick_up" then return false end
  if act.item.hands ~= 1 or is_shield(act) then return false end
  return act.actor.main_hand ~= nil and not act.actor.off_hand
end

maneuver.define("ready", {
  doc = "Draws, picks up, reloads, re-readies, regrips, discards or stows an item. The fighter may step.",
  doc_ja = "装備を抜く・拾う・装填する・構え直す・持ち替える・捨てる・しまう（ステップ可）",
  name_ja = "準備",
  moves = { step = true },
  args = {
    ITEM,
    { question = "task", default = default_task, refusal = function(act) return task_refusal(act.task, act) end },
    { question = "hand", optional = true, needed = has_choice_of_hand },
  },
  movement = function(act)
    if act.task == "pick_up" and upright(act.actor.posture) then return "kneel" end
    return "none"
  end,
  route_refusal = route_refusal,
  perform = function(act)
    if not task_refusal(act.task, act) then rule.call("ready." .. act.task, act) end
  end,
})

local function drop_refusal(act)
  local refusal = ITEM.refusal(act) or gear.not_held(act)
  if refusal then return refusal end
  if is_shield(act) then
    return {
      en = "a shield takes a Ready to get rid of; use ready with discard",
      ja = "盾を捨てるには、「準備」で「捨てる」を選んでください",
    }
  end
end

action("drop", {
  doc = "Lets go of a weapon. It takes no maneuver.",
  doc_ja = "武器を手放す（戦闘行動を使わない）",
  refusal = common.out_refusal,
  args = { common.with(ITEM, { refusal = drop_refusal }) },
  step = function(act) rule.call("item.drop", { item = act.item, deliberate = true }) end,
})
