-- A new minor action: give up a reflex die to store a charge. The next hit deals 1d6 more for each.
-- 溜め：新しいマイナーアクション。反射ダイス1個を使い、次の命中のダメージを1回につき+1D6する。
local common = require("common")
local MOST = 3
field("charge", { doc = "The dice that the unit has stored for its next hit.", doc_ja = "溜めたダイスの数", max = MOST })
event("charge", { en = "{unit} gathers its strength ({charge}).", ja = "{unit}は力を溜めた（{charge}）。" })
words { charge = { ja = "溜め" }, charged = { ja = "溜め" } }

action("charge", {
  doc = "Gives up a reflex die, for 1d6 more on the next hit.",
  doc_ja = "反射ダイス1個を使い、次の命中のダメージを+1D6する",
  timing = "minor",
  refusal = function(act)
    if act.actor.charge == MOST then return { en = "{actor} can store no more", ja = "{actor}はこれ以上溜められません" } end
    if rule.call("reflex.left", act.actor) == 0 then return { en = "{actor} has no reflex die left", ja = "{actor}には反射ダイスがありません" } end
    return common.mech_refusal(act.actor)
  end,
  step = function(act)
    act.actor.reflex_spent = act.actor.reflex_spent + 1
    act.actor.charge = act.actor.charge + 1
    emit("charge", { unit = act.actor, charge = act.actor.charge })
  end,
})

rule.adjust("damage.power", function(power, hit)
  local dice = hit.attacker.charge
  hit.attacker.charge = 0
  if dice == 0 then return power end
  return power + roll.sum("charge", dice .. "d6")
end)

rule.after("unit.status", function(unit, status)
  if unit.charge > 0 then table.insert(status.conditions, "charged") end
end)

rule.adjust("tactics.minor", function(answer, q)
  -- Tactics charge when they have no other use for the minor action.
  if not answer and q.allows("charge") then return "charge" end
  return answer
end)
