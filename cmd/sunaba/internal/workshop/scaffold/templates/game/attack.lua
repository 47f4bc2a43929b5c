--en The attack: a d20 against armor.
--ja 攻撃：D20で装甲値以上なら命中。
local common = require("common")

option.define("critical_on", {
  doc = "{{The lowest d20 that always hits, for double damage.|D20がこの値以上なら必ず命中し、ダメージが2倍になる}}",
  default = 20,
  min = 2,
  max = 21,
})

question("target", {
  doc = "{{Whom to attack.|攻撃する相手}}",
  kind = "unit",
  en = "Whom does {unit} attack?", --en
  ja = "{unit}の攻撃対象は？",
})

--en Rules never print. They emit events, which are worded here.
--ja ルールは表示を行わず、イベントを起こします。その文面をここで決めます。
event("attack", {
  en = "{actor} attacks {target} {dice}: {total} against armor {armor}, a {outcome}.", --en
  ja = "{actor}が{target}を攻撃 {dice}：{total}、装甲{armor}に対して{outcome}。",
})
event("wound", {
  name = {
    en = "wound", --en
    ja = "負傷",
  },
  level = 3,
  en = "{unit} takes {amount} {dice}, and has {hp} HP.", --en
  ja = "{unit}に{amount}点のダメージ {dice}。残りHP {hp}。",
})
words {
  attack = { ja = "攻撃" }, hit = { ja = "命中" }, miss = { ja = "失敗" },
  critical = { ja = "クリティカル" }, critical_on = { ja = "クリティカル値" },
}

--en Each ruling is a small named rule, so that a house rule can change just that one.
--ja 裁定ごとに小さなルールに分けておくと、ハウスルールでそこだけを変えられます。
rule.define("attack.total", { doc = "{{The d20, and what is added to it.|D20の出目と、それに足す修正}}", returns = "modifiers" }, function(attack)
  return modifiers("d20", attack.die)
    :add("bonus", attack.actor.bonus)
    :add("gm_modifier", take_modifier(attack.actor))
end)

rule.define("attack.outcome", { doc = "{{How an attack went.|攻撃の結果}}", returns = { "miss", "hit", "critical" } }, function(attack)
  if attack.die >= option.get("critical_on") then return "critical" end
  if attack.total.total >= attack.target.armor then return "hit" end
  return "miss"
end)

rule.define("damage.amount", {
  doc = "{{Rolls the weapon's dice, doubled on a critical.|武器のダイスを振る。クリティカルなら2倍}}",
  returns = "integer",
}, function(hit)
  local damage = math.max(0, roll.sum("damage", hit.attacker.damage))
  if hit.critical then return 2 * damage end
  return damage
end)

rule.define("damage.apply", "{{The target loses HP, down to 0.|対象のHPを減らす。0より下にはならない}}", function(hit)
  hit.dealt = rule.call("damage.amount", hit)
  hit.target.hp = math.max(0, hit.target.hp - hit.dealt)
  emit("wound", { unit = hit.target, amount = hit.dealt, hp = hit.target.hp })
end)

action("attack", {
  doc = "{{Attacks one foe.|敵1体を攻撃する}}",
  doc_ja = "敵1体を攻撃する", --en
  timing = "action",
  args = { { question = "target", options = function(act) return common.foes(act.actor) end } },
  step = function(act)
    local attack = { actor = act.actor, target = act.target, die = roll.sum("attack", "1d20") }
    attack.total = rule.call("attack.total", attack)
    local outcome = rule.call("attack.outcome", attack)
    emit("attack", {
      actor = act.actor, target = act.target, total = attack.total, armor = act.target.armor, outcome = outcome,
    })
    if outcome ~= "miss" then
      queue("damage.apply", { attacker = act.actor, target = act.target, critical = outcome == "critical" })
    end
  end,
})

--en Tactics answer the questions when no player does.
--ja プレイヤーが答えない質問には、戦術が答えます。
rule.define("tactics.action", "{{Always attacks.|常に攻撃する}}", function() return "attack" end)

rule.define("tactics.target", "{{Picks the foe with the least HP.|HPが最も少ない敵を選ぶ}}", function(q)
  local weakest = lists.best(q.options, function(foe) return -foe.hp end)
  return weakest
end)

--en What sunaba sim reports about each unit.
--ja sunaba sim がユニットごとに集計する項目です。
measure("damage_taken", {
  en = "damage taken", --en
  ja = "被ダメージ",
  event = "wound",
  amount = "amount",
})
measure("hp_left", {
  en = "HP left", --en
  ja = "残りHP",
  field = "hp",
})
