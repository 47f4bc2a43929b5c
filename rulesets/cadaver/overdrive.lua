-- Overdrive (励起): fighting on at 0 HP, with the Soul's life at stake.
-- 励起：HPが0になっても、魂魄の命を懸けて戦い続ける。
local common = require("common")

field("overdrive", { doc = "The unit is in overdrive.", doc_ja = "励起している", default = false })
field("dead", { doc = "The unit's Soul has died.", doc_ja = "魂魄が死亡している", default = false, reset = "never" })

question("at_zero_hp", {
  doc = "Whether to go down or enter overdrive, when HP reaches 0.",
  doc_ja = "HPが0になったとき、戦闘不能と励起のどちらを選ぶか",
  values = { "down", "overdrive" },
  default = "down",
  en = "{unit} is at 0 HP. Go down, or enter overdrive?",
  ja = "{unit}のHPが0になりました。戦闘不能になりますか、励起しますか？",
})

rule.define("overdrive.possible", {
  doc = "Whether a unit can enter overdrive, which needs LP to spend.",
  doc_ja = "励起できるか：励起に必要なLPが残っていて、励起できるかどうかを返す。",
  returns = "boolean",
}, function(unit)
  return common.mech_grade(unit) and unit.lp > 0
end)

rule.define("hp.zero", {
  doc = "Whenever HP reaches 0, the unit chooses at once between going down and overdrive.",
  doc_ja = "HP0の処理：HPが0になったら、その場で戦闘不能か励起かを選ぶ。",
}, function(unit)
  if unit.hp == 0 and not unit.overdrive and common.active(unit) then
    if rule.call("overdrive.possible", unit) and ask("at_zero_hp", unit) == "overdrive" then
      rule.call("overdrive.enter", unit)
      if unit.excess > 0 then rule.call("lp.lose", { unit = unit, amount = unit.excess }) end
    else
      rule.call("unit.fall", unit)
    end
  end
  unit.excess = 0
end)

rule.define("overdrive.enter", {
  doc = "Enters overdrive. It costs no action, and the unit keeps its place in the order.",
  doc_ja = "励起の開始：アクションを使わず、行動順もそのままで励起する。",
}, function(unit)
  unit.overdrive = true
  emit("overdrive", { unit = unit, lp = unit.lp })
end)

-- Leaving overdrive

option.define("release_overdrive", {
  doc = "Whether overdrive may also be left just before damage, or only between actions.",
  doc_ja = "励起を解けるのは行動の合間だけか、ダメージの直前もか",
  values = { "any_time", "between_actions" },
  default = "any_time",
})

question("release_overdrive", {
  doc = "Whether to leave overdrive and go down.",
  doc_ja = "励起を解いて戦闘不能になるかどうか",
  default = false,
  en = "Does {unit} leave overdrive and go down ({moment})?",
  ja = "{unit}は励起を解除して戦闘不能になりますか？（{moment}）",
})

rule.define("overdrive.release", {
  doc = "Leaving overdrive puts the unit down.",
  doc_ja = "励起の解除：励起を解いたユニットは、戦闘不能になる。",
}, function(unit)
  unit.overdrive = false
  emit("release", { unit = unit })
  rule.call("unit.fall", unit)
end)

rule.define("overdrive.between_actions", {
  doc = "Offers to leave overdrive after any action.",
  doc_ja = "行動の合間の励起解除：行動が終わるたびに、励起を解くかどうかを尋ねる。",
}, function(unit)
  if unit.overdrive and ask("release_overdrive", unit, { about = { moment = "between_actions" } }) then
    rule.call("overdrive.release", unit)
    rule.call("fight.check")
  end
end)

rule.define("overdrive.before_damage", {
  doc = "Offers to leave overdrive to escape a hit, or fixed damage { target, amount }. True if the target leaves.",
  doc_ja = "ダメージ直前の励起解除：命中や固定のダメージを避けるために励起を解くかを尋ね、解いたかどうかを返す。",
  returns = "boolean",
}, function(hit)
  if not hit.target.overdrive or option.get("release_overdrive") ~= "any_time" then return false end
  local about = { moment = "before_damage" }
  for key, value in pairs(hit) do about[key] = value end
  local released = ask("release_overdrive", hit.target, { about = about })
  if released then rule.call("overdrive.release", hit.target) end
  return released
end)

action("release", {
  doc = "Leaves overdrive and goes down. It uses no action.",
  doc_ja = "励起を解いて戦闘不能になる（アクションを使わない）",
  refusal = function(act)
    if not act.actor.overdrive then return { en = "{actor} is not in overdrive", ja = "{actor}は励起していません" } end
  end,
  step = function(act) rule.call("overdrive.release", act.actor) end,
})

-- Death

option.define("lp_zero", {
  doc = "What happens to a Soul whose LP reaches 0 outside overdrive.",
  doc_ja = "励起していないときにLPが0になった魂魄の扱い",
  values = { "survive", "die" },
  default = "survive",
})

rule.define("lp.zero", {
  doc = "A Soul whose LP reaches 0 in overdrive dies.",
  doc_ja = "LP0の処理：励起中にLPが0になった魂魄は、死亡する。",
}, function(unit)
  if unit.lp ~= 0 or unit.dead then return end
  if unit.overdrive or option.get("lp_zero") == "die" then rule.call("soul.die", unit) end
end)

rule.define("soul.die", {
  doc = "A Soul dies. The whole character is out, and can be neither healed nor recovered.",
  doc_ja = "魂魄の死亡：キャラクター全体が戦闘から外れ、回復も修復もできなくなる。",
}, function(unit)
  unit.dead = true
  unit.down = true
  unit.overdrive = false
  emit("death", { unit = unit })
end)
