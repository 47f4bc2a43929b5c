-- Attacks from the side and from behind (移動攻撃・死角からの攻撃).
-- 側面や背後からの攻撃。
--
-- An attack's `arc` is "front", "side", "runaround" (回り込み: the attacker got behind in this turn) or
-- "rear" (it began its turn there).
local line = require("line")

option.define("rear_defense", {
  doc = "What a fighter may do against an attack from behind that it can defend against at all.",
  doc_ja = "背後からの攻撃に防御できる場合に、何ができるか",
  values = { "any", "dodge_only" },
  default = "any",
})

field("beside", { doc = "The foe at whose side the fighter stands.", doc_ja = "側面についている敵", kind = "unit" })

rule.define("flank.shake_off", {
  doc = "A fighter has turned or moved: no one is at its side any more.",
  doc_ja = "側面の敵の振り切り：向きを変えるか動いたユニットの側面には、誰もいないことにする。",
}, function(unit)
  for _, other in ipairs(fight.units()) do
    if other.beside == unit then other.beside = nil end
  end
end)

rule.define("flank.end", {
  doc = "A fighter has moved: it is at no one's side, and no one is at its side.",
  doc_ja = "側面の解消：動いたユニットは誰の側面にもおらず、その側面にも誰もいないことにする。",
}, function(unit)
  unit.beside = nil
  rule.call("flank.shake_off", unit)
end)

rule.define("flank.behind", {
  doc = "Whether an act's actor is behind its target.",
  doc_ja = "背後にいるか：行動者が目標の背後にいるかどうかを返す。",
  returns = "boolean",
}, function(act)
  return line.arc(act.target, act.actor) == "rear"
end)

rule.define("flank.arc", {
  doc = "The arc of an act's attack.",
  doc_ja = "攻撃の来る方向：攻撃が正面、側面、回り込み、背後のどれに当たるかを返す。",
  returns = "text",
}, function(act)
  if act.from_side then return "side" end
  local arc = line.arc(act.target, act.actor)
  if arc == "rear" and not act.started_behind then return "runaround" end
  return arc
end)

-- The subject of these is a `defense`: see defense.lua.

rule.define("flank.blind", {
  doc = "Whether the arc leaves no defense at all.",
  doc_ja = "死角で防御不能か：攻撃の来る方向のせいで、能動防御をまったく行えないかどうかを返す。",
  returns = "boolean",
}, function(defense)
  return defense.arc == "rear"
end)

rule.define("flank.penalty", {
  doc = "What the arc adds to a defense.",
  doc_ja = "方向による防御修正：攻撃の来る方向によって、能動防御に加わる修正を返す。",
  returns = "integer",
}, function(defense)
  if defense.arc == "front" then return 0 end
  return -2
end)

rule.define("flank.dodge_only", {
  doc = "Whether the arc rules out parry, block and the shield's bonus.",
  doc_ja = "「よけ」に限られるか：攻撃の来る方向のせいで、「受け」「止め」と盾の防御ボーナスを使えないかどうかを返す。",
  returns = "boolean",
}, function(defense)
  local from_behind = defense.arc == "rear" or defense.arc == "runaround"
  return from_behind and option.get("rear_defense") == "dodge_only"
end)
