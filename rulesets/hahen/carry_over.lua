-- What a fighter brings with it from the last fight of a chain: its HP and FP, and any unconsciousness or death.
-- 連戦で前の戦闘から持ち越すもの：HP、疲労点、気絶、死亡。
local common = require("common")

rule.define("carry_over.wakes", {
  doc = "Whether a fighter who was knocked out has come round before the next fight. It has if its HP is above 0.",
  doc_ja = "連戦での目覚め：気絶したユニットが次の戦闘までに意識を取り戻すかどうかを返す（HPが1以上なら取り戻す）。",
  returns = "boolean",
}, function(unit)
  return unit.hp > 0
end)

rule.define("carry_over.settle", {
  doc = "Settles and narrates the state in which a fighter starts.",
  doc_ja = "持ち越した状態：戦闘を始めるときの状態を確定し、ログに示す。",
}, function(unit)
  if unit.life ~= "alive" then
    emit("starts_out", { unit = unit, state = unit.life })
  elseif unit.unconscious and rule.call("carry_over.wakes", unit) then
    unit.unconscious = false
    emit("starts_awake", { unit = unit })
  elseif unit.unconscious then
    emit("starts_unconscious", { unit = unit, hp = unit.hp })
  end

  if not common.active(unit) then
    unit.posture = "lying"
    return
  end
  if unit.hp <= 0 then emit("starts_near_collapse", { unit = unit, hp = unit.hp }) end
  if rule.call("injury.reeling", unit) then emit("starts_halved", { unit = unit, state = "reeling" }) end
  if rule.call("fatigue.very_tired", unit) then emit("starts_halved", { unit = unit, state = "very_tired" }) end
end)

-- Whom a fighter faces depends on who is conscious, so all newcomers are settled before any of them is placed.
rule.after("unit.join", function()
  for _, unit in ipairs(fight.units()) do
    if not unit.placed then rule.call("carry_over.settle", unit) end
  end
end)
