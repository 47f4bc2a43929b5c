-- Wait (待機): a trigger, and a response that interrupts whatever set it off.
local common = require("common")
local line = require("line")
local maneuver = require("maneuver")

local TRIGGERS = { "approach", "attack", "signal" }
local RESPONSES = { "attack", "feint", "all_out_attack", "ready" }

question("trigger", {
  doc = "What a Wait is for: a foe that moves within reach, a foe that attacks, or the GM's signal.",
  values = TRIGGERS,
  en = "What does {unit} wait for?",
  ja = "{unit}は何を待ちますか？",
})

question("response", { doc = "The maneuver that it then takes.", values = RESPONSES, en = "What will {unit} do then?", ja = "{unit}はそのとき何をしますか？" })

field("waiting_for", { doc = "The trigger of its Wait.", values = { "none", unpack(TRIGGERS) }, reset = "turn" })
field("wait_response", { doc = "The response of its Wait.", values = RESPONSES, reset = "turn" })
field("wait_option", { doc = "The option, if that is an All-Out Attack.", values = maneuver.ALL_OUT_OPTIONS, reset = "turn" })
field("waited", { doc = "Its last maneuver was a Wait that never came off.", default = false, bookkeeping = true })

maneuver.define("wait", {
  doc = "Waits until its next turn for a trigger, and then interrupts with an attack, feint, all-out attack or ready.",
  doc_ja = "次の手番まで待ち、条件が起きたら攻撃・フェイント・全力攻撃・準備で割り込む",
  args = {
    { question = "trigger", optional = true },
    { question = "response", optional = true },
    { question = "option", optional = true, needed = function(act) return act.response == "all_out_attack" end },
  },
  movement = "none",
  perform = function(act)
    local unit = act.actor
    unit.waiting_for, unit.wait_response, unit.wait_option, unit.waited = act.trigger, act.response, act.option or unit.wait_option, true
    emit("wait", { unit = unit, trigger = act.trigger, response = act.response })
  end,
})

-- An aim, an evaluation or a feint is kept for the response, and lapses with the Wait.
rule.after("maneuver.begin", function(act)
  if act.actor.waited then rule.call("maneuver.lapse", { unit = act.actor, action = "wait" }) end
  act.actor.waited = false
end)

local function response_of(unit, foe)
  local name = unit.wait_response
  return name, {
    actor = unit, interrupts = true, target = name ~= "ready" and foe or nil, option = name == "all_out_attack" and unit.wait_option or nil,
  }
end

local function waiting_against(foe, trigger)
  return lists.filter(fight.order(), function(unit) return unit.waiting_for == trigger and unit.side ~= foe.side end)
end

rule.define("wait.respond", "{ unit } takes its response against a `foe`. If it cannot, it goes on waiting.", function(wait)
  local unit = wait.unit
  if unit.waiting_for == "none" or wait.foe and not common.active(wait.foe) or not can_take_action(response_of(unit, wait.foe)) then return end
  unit.waiting_for, unit.waited = "none", false
  emit("wait_over", { unit = unit })
  take_action(response_of(unit, wait.foe))
end)

rule.define("wait.watched", { doc = "Whether any foe is waiting for this fighter to approach.", returns = "boolean" }, function(foe)
  return #waiting_against(foe, "approach") > 0
end)

rule.define("wait.approached", {
  doc = "Sets off those who could strike this moving fighter where it now is, and says whether there are any.",
  returns = "boolean",
}, function(foe)
  -- One who is running round a fighter is between two places.
  if lists.find(common.foes(foe), function(other) return other.position == foe.position and line.partner(foe) ~= other end) then return false end
  local ready = lists.filter(waiting_against(foe, "approach"), function(unit)
    return can_take_action("attack", { actor = unit, target = foe, movement = "none" }) and can_take_action(response_of(unit, foe))
  end)
  for _, unit in ipairs(ready) do queue("wait.respond", { unit = unit, foe = foe }) end
  return #ready > 0
end)

rule.define("wait.attacked", "Sets off those who are waiting for this fighter's side to attack.", function(foe)
  for _, unit in ipairs(waiting_against(foe, "attack")) do queue("wait.respond", { unit = unit, foe = foe }) end
end)

action("signal", {
  doc = "The GM says that a waiting fighter's trigger has come. It takes no maneuver.",
  doc_ja = "待機の条件が起きたとGMが告げる（戦闘行動を使わない）",
  refusal = function(act)
    if act.actor.waiting_for == "none" then return { en = "{actor} is not waiting", ja = "{actor}は待機していません" } end
    return common.unable_refusal(act) or not can_take_action(response_of(act.actor)) and {
      en = "{actor} cannot {response} from here", ja = "{actor}はここからは「{response}」を行えません", response = act.actor.wait_response,
    } or nil
  end,
  step = function(act) rule.call("wait.respond", { unit = act.actor }) end,
})
