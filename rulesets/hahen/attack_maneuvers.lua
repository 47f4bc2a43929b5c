-- Attack (攻撃), All-Out Attack (全力攻撃) and Move and Attack (移動攻撃).
-- 戦闘行動の「攻撃」「全力攻撃」「移動攻撃」。
local common = require("common")
local gear = require("gear")
local line = require("line")
local maneuver = require("maneuver")
local strike = require("strike")

question("weapon", {
  doc = "The weapon to use.",
  doc_ja = "使う武器",
  kind = "item",
  of = "weapon",
  en = "What does {unit} use against {target}?",
  ja = "{unit}は{target}に何を使いますか？",
})

question("mode", {
  doc = "How to use the weapon.",
  doc_ja = "武器の使い方",
  values = { "swing", "thrust", "shoot", "throw" },
  en = "How does {unit} use the {weapon}?",
  ja = "{unit}は{weapon}をどう使いますか？",
})

question("option", {
  doc = "The option of an All-Out Attack.",
  doc_ja = "全力攻撃のオプション",
  values = maneuver.ALL_OUT_OPTIONS,
  en = "Which All-Out Attack does {unit} make?",
  ja = "{unit}の全力攻撃のオプションは？",
})

local function declare(act)
  rule.call("wait.attacked", act.actor)
  queue("attack.begin", act)
end

--- A command that names no movement takes the first movement that works. If none works, the command is taken
--- to mean going straight at the target, so that the refusal says what is in the way.
local function charge_if_refused(act)
  local unit, target = act.actor, act.target
  if line.distance(unit, target) <= 1 or line.partner(unit) then return nil end
  if can_take_action(act.action, act) then return nil end
  if line.direction(unit, target) == line.heading(unit) then return "forward" end
  return "back"
end

maneuver.define("attack", {
  doc = "Makes one attack with a ready weapon, and may step.",
  doc_ja = "準備済みの武器で1回攻撃する（ステップ可）",
  name_ja = "攻撃",
  moves = { step = true },
  args = { maneuver.TARGET, strike.WEAPON, strike.MODE },
  movement = "none",
  route_refusal = strike.route_refusal,
  perform = declare,
})

maneuver.define("move_and_attack", {
  doc = "Moves up to full Move, then attacks at a penalty. There is no parry or retreat afterwards.",
  doc_ja = "移動してからペナルティつきで攻撃する（その後は受けと後退ができない）",
  name_ja = "移動攻撃",
  moves = { share = 1, circles = true },
  args = { maneuver.TARGET, strike.WEAPON, strike.MODE },
  movement = charge_if_refused,
  route_refusal = strike.route_refusal,
  guard = "moving",
  perform = declare,
})

local function option_refusal(act)
  if gear.ranged(act.mode) and act.option ~= "determined" then
    return { en = "a ranged All-Out Attack can only be determined", ja = "射撃の全力攻撃は「命中」しか選べません" }
  end
  if act.option ~= "double" then return end
  if rule.call("weapon.stays_ready", { unit = act.actor, weapon = act.weapon }) then return end
  local ready_weapons = lists.filter(gear.held_weapons(act.actor), gear.ready)
  if #ready_weapons < 2 then
    return {
      en = "the {weapon} is unready after one blow, so it cannot strike twice",
      ja = "{weapon}は一撃で非準備になるため、2回攻撃できません",
    }
  end
end

maneuver.define("all_out_attack", {
  doc = "Advances up to half Move, and attacks with a bonus, twice, or after a feint. There is no defense afterwards.",
  doc_ja = "移動力の半分まで進み、ボーナスつき・2回・フェイント後のどれかで攻撃する（その後は防御できない）",
  name_ja = "全力攻撃",
  moves = { share = 0.5 },
  args = {
    maneuver.TARGET,
    strike.WEAPON,
    strike.MODE,
    { question = "option", optional = true, refusal = option_refusal },
  },
  movement = charge_if_refused,
  route_refusal = strike.route_refusal,
  guard = "open",
  perform = declare,
})

rule.after("action.all_out_attack", function(act)
  emit("all_out_attack", { unit = act.actor, option = act.option })
end)

rule.define("attack.begin", {
  doc = "Makes the attacks of a maneuver, unless an interruption has made them impossible.",
  doc_ja = "攻撃の開始：割り込みで攻撃できなくなっていなければ、戦闘行動の攻撃を行う。",
}, function(act)
  if not common.able(act.actor) then return end
  if not strike.still_possible(act) then return emit("maneuver_lost", { unit = act.actor }) end
  local attack = {
    attacker = act.actor,
    target = act.target,
    weapon = act.weapon,
    mode = act.mode,
    option = act.option,
    enters = act.enters,
    arc = rule.call("flank.arc", act),
    distance = line.distance(act.actor, act.target),
  }
  if act.action == "move_and_attack" then attack.moving = true end
  if act.option == "feint" then queue("feint.roll", attack) end
  queue("attack.declare", attack)
  if act.option == "double" then queue("attack.second", attack) end
end)

rule.define("attack.second_weapons", {
  doc = "What can strike the second blow of a Double. After a mishap, only another ready weapon in hand can.",
  doc_ja = "2回目に使える武器：全力攻撃の2回目に使える武器を返す（1回目の武器が使えなくなったら、手にある別の準備済みの武器だけ）。",
  returns = "table",
}, function(first)
  local unit = first.attacker
  local mishap = rule.call("weapon.refusal", { unit = unit, weapon = first.weapon })
  local candidates = mishap and gear.held_weapons(unit) or gear.arsenal(unit)
  return lists.filter(candidates, function(weapon)
    if rule.call("weapon.refusal", { unit = unit, weapon = weapon }) then return false end
    return #strike.melee_modes(first, weapon) > 0
  end)
end)

rule.define("attack.second", {
  doc = "Strikes the second blow of a Double. A retreat from the first blow does not escape the second.",
  doc_ja = "2回目の攻撃：全力攻撃の2回目を行う（1回目で後退した目標にも届く）。",
}, function(attack)
  local unit = attack.attacker
  if not common.active(unit) or not common.active(attack.target) then return end
  local weapons = {}
  if common.able(unit) then weapons = rule.call("attack.second_weapons", attack) end
  if #weapons == 0 then return emit("second_blow_lost", { unit = unit }) end
  attack.weapon = ask("weapon", unit, { options = weapons, about = attack })
  attack.mode = ask("mode", unit, { options = strike.melee_modes(attack, attack.weapon), about = attack })
  queue("attack.declare", attack)
end)
