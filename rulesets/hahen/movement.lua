-- Movement (移動に関する補追): how far a fighter can go, and the price of turning and of circling.
-- 移動できる距離と、向き変更や回り込みに使う移動力。
--
-- Each meter costs 1 movement point. route.lua plans a movement at these prices, and moving.lua carries it out.

rule.define("move.current", {
  doc = "A fighter's Move (移動力), after encumbrance, wounds and fatigue.",
  doc_ja = "現在の移動力：荷重、負傷、疲労を反映した移動力を返す。",
  returns = "integer",
}, function(unit)
  -- Each level of encumbrance takes away a fifth.
  local move = math.max(1, math.floor(unit.move * (5 - unit.encumbrance) / 5))
  if rule.call("injury.reeling", unit) then move = math.ceil(move / 2) end
  if rule.call("fatigue.very_tired", unit) then move = math.ceil(move / 2) end
  return move
end)

rule.define("move.step", {
  doc = "The meters of a step (ステップ).",
  doc_ja = "ステップの距離：1回のステップで動ける距離（m）を返す。",
  returns = "integer",
}, function(unit)
  -- A step is a tenth of Move, rounded up, so wounds cannot shorten the step of an ordinary fighter.
  if unit.move <= 10 then return 1 end
  return math.ceil(rule.call("move.current", unit) / 10)
end)

rule.define("move.sprint", {
  doc = "The movement points that { unit, points } become from the second turn of a straight run.",
  doc_ja = "全力疾走の移動力：まっすぐ走り続けて2ターン目から使える移動力を返す。",
  returns = "integer",
}, function(run)
  return math.floor(run.points * 6 / 5)
end)

rule.define("movement.refusal", {
  doc = "Why { unit } cannot go `meters`, or move in a way that `turns` or `circles`. Steps and retreats ask too.",
  doc_ja = "動けない理由：その距離の移動、向き変更、回り込みができない理由を返す（ステップと後退も従う）。",
  returns = "reason",
}, function(_move) end)

-- Turning

rule.define("move.turn_cost", {
  doc = "The points that a change of facing (向き変更) costs.",
  doc_ja = "向き変更の消費：向き変更で消費する移動力を返す。",
  returns = "integer",
}, function()
  return 3
end)

rule.define("move.turns_free", {
  doc = "Whether a turn after { unit, spent } points is free: not after half of Move or more (全力移動).",
  doc_ja = "消費なしの向き変更：移動後の向き変更を消費なしで行えるかどうかを返す（移動力の半分以上を使った全力移動の後は行えない）。",
  returns = "boolean",
}, function(move)
  return move.spent < rule.call("move.current", move.unit) / 2
end)

-- Running round a foe

rule.define("move.circle_cost", {
  doc = "The points to run round (回り込み) from a foe's front to its rear.",
  doc_ja = "背後への回り込みの消費：敵の正面から背後へ回り込むのに使う移動力を返す。",
  returns = "integer",
}, function()
  return 3
end)

rule.define("move.side_cost", {
  doc = "The points to run round from a foe's front as far as its side.",
  doc_ja = "側面への回り込みの消費：敵の正面から側面まで回り込むのに使う移動力を返す。",
  returns = "integer",
}, function()
  return 2
end)

rule.define("move.detour_cost", {
  doc = "The points that a detour (迂回) adds, once in a move, for the change of facing that it takes.",
  doc_ja = "迂回の消費：迂回に伴う向き変更で、1回の移動につき1度だけ余分に使う移動力を返す。",
  returns = "integer",
}, function(unit)
  return rule.call("move.turn_cost", unit)
end)
