-- Wait (待機): a trigger, and a response that interrupts whatever set it off.
-- 戦闘行動の「待機」：条件を決めて待ち、起きたら割り込む。
local common = require("common")
local line = require("line")
local maneuver = require("maneuver")

local TRIGGERS = { "approach", "attack", "signal" }
local RESPONSES = { "attack", "feint", "all_out_attack", "ready" }

question("trigger", {
  doc = "What a Wait is for: a foe that moves within reach, a foe that attacks, or the GM's signal.",
  doc_ja = "何を待つか。届く所への敵の接近、敵の攻撃、GMの合図のどれか",
  values = TRIGGERS,
  en = "What does {unit} wait for?",
  ja = "{unit}は何を待ちますか？",
})

question("response", {
  doc = "The maneuver that the fighter takes when the trigger of its Wait comes.",
  doc_ja = "待機の条件が起きたときに行う戦闘行動",
  values = RESPONSES,
  en = "What will {unit} do then?",
  ja = "{unit}はそのとき何をしますか？",
})

field("waiting_for", {
  doc = "The trigger of the fighter's Wait.",
  doc_ja = "待機の条件",
  values = { "none", unpack(TRIGGERS) },
  reset = "turn",
})
field("wait_response", {
  doc = "The response of the fighter's Wait.",
  doc_ja = "待機の条件が起きたときの行動",
  values = RESPONSES, reset = "turn",
})
field("wait_option", {
  doc = "The option of the response, if the response is an All-Out Attack.",
  doc_ja = "待機から全力攻撃を行うときのオプション",
  values = maneuver.ALL_OUT_OPTIONS,
  reset = "turn",
})
field("waited", {
  doc = "The fighter's last maneuver was a Wait whose trigger never came.",
  doc_ja = "前の戦闘行動は待機で、条件は起きなかった",
  default = false,
  bookkeeping = true,
})

maneuver.define("wait", {
  doc = "Waits up to one turn for a trigger, and then interrupts with an attack, feint, all-out attack or ready.",
  doc_ja = "次のターンまで待ち、条件が起きたら攻撃・フェイント・全力攻撃・準備で割り込む",
  name_ja = "待機",
  args = {
    { question = "trigger", optional = true },
    { question = "response", optional = true },
    { question = "option", optional = true, needed = function(act) return act.response == "all_out_attack" end },
  },
  movement = "none",
  perform = function(act)
    local unit = act.actor
    unit.waiting_for = act.trigger
    unit.wait_response = act.response
    unit.wait_option = act.option or unit.wait_option
    unit.waited = true
    emit("wait", { unit = unit, trigger = act.trigger, response = act.response })
  end,
})

-- An aim, an evaluation or a feint is kept for the response, and lapses with the Wait.
rule.after("maneuver.begin", function(act)
  if act.actor.waited then rule.call("maneuver.lapse", { unit = act.actor, action = "wait" }) end
  act.actor.waited = false
end)

--- The name and the act of the maneuver that a waiting fighter responds with.
local function response_of(unit, foe)
  local name = unit.wait_response
  local act = { actor = unit, interrupts = true }
  if name ~= "ready" then act.target = foe end
  if name == "all_out_attack" then act.option = unit.wait_option end
  return name, act
end

--- The fighters of other sides who are waiting for this trigger, in turn order.
local function waiting_against(foe, trigger)
  return lists.filter(fight.order(), function(unit) return unit.waiting_for == trigger and unit.side ~= foe.side end)
end

rule.define("wait.respond", {
  doc = "{ unit } takes its response against a `foe`. If it cannot, it goes on waiting.",
  doc_ja = "待機からの割り込み：決めておいた行動を敵に対して行い、できなければ待機を続ける。",
}, function(wait)
  local unit = wait.unit
  if unit.waiting_for == "none" then return end
  if wait.foe and not common.active(wait.foe) then return end
  if not can_take_action(response_of(unit, wait.foe)) then return end
  unit.waiting_for = "none"
  unit.waited = false
  emit("wait_over", { unit = unit })
  take_action(response_of(unit, wait.foe))
end)

rule.define("wait.watched", {
  doc = "Whether any foe is waiting for this fighter to approach.",
  doc_ja = "待ち構えられているか：このユニットの接近を待っている敵がいるかどうかを返す。",
  returns = "boolean",
}, function(foe)
  return #waiting_against(foe, "approach") > 0
end)

rule.define("wait.approached", {
  doc = "Sets off the Waits of the foes who could strike this moving fighter here. True if there are any.",
  doc_ja = "接近への割り込み：移動中のユニットにこの位置で攻撃が届く敵の待機を発動させ、そうした敵がいたかどうかを返す。",
  returns = "boolean",
}, function(foe)
  -- A fighter who is running round a foe shares that foe's meter only in passing, and cannot be struck there.
  local is_passing = lists.find(common.foes(foe), function(other)
    return other.position == foe.position and line.partner(foe) ~= other
  end)
  if is_passing then return false end
  local ready = lists.filter(waiting_against(foe, "approach"), function(unit)
    local in_reach = can_take_action("attack", { actor = unit, target = foe, movement = "none" })
    return in_reach and can_take_action(response_of(unit, foe))
  end)
  for _, unit in ipairs(ready) do queue("wait.respond", { unit = unit, foe = foe }) end
  return #ready > 0
end)

rule.define("wait.attacked", {
  doc = "Sets off the Waits of the foes who are waiting for this fighter's side to attack.",
  doc_ja = "攻撃への割り込み：このユニットの陣営からの攻撃を待っていた敵の、待機を発動させる。",
}, function(foe)
  for _, unit in ipairs(waiting_against(foe, "attack")) do queue("wait.respond", { unit = unit, foe = foe }) end
end)

action("signal", {
  doc = "The GM says that a waiting fighter's trigger has come. It takes no maneuver.",
  doc_ja = "待機の条件が起きたとGMが告げる（戦闘行動を使わない）",
  refusal = function(act)
    if act.actor.waiting_for == "none" then
      return { en = "{actor} is not waiting", ja = "{actor}は待機していません" }
    end
    local refusal = common.unable_refusal(act)
    if refusal then return refusal end
    if not can_take_action(response_of(act.actor)) then
      return {
        en = "{actor} cannot {response} from here",
        ja = "{actor}はここからは「{response}」を行えません",
        response = act.actor.wait_response,
      }
    end
  end,
  step = function(act) rule.call("wait.respond", { unit = act.actor }) end,
})
