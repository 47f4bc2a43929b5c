--en Run these with: sunaba test {{typed}}
--ja 実行するには：sunaba test {{typed}}

--en Aster (+4, 1d8+2) attacks Bram (armor 12, 22 HP). The dice are forced by their labels.
--ja Aster（+4、1D8+2）が Bram（装甲12、HP22）を攻撃します。出目はラベルごとに固定します。
local function attack(t, dice)
  return t:fight("{{id}}/duel"):force(dice):act("attack", "Aster", "Bram")
end

test("{{an attack below the armor misses|装甲に届かない攻撃は外れる}}", function(t)
  t:equal(attack(t, { attack = { 7 } }).Bram.hp, 22)
end)

test("{{an attack that reaches the armor hits|装甲に届いた攻撃は命中する}}", function(t)
  t:equal(attack(t, { attack = { 8 }, damage = { 5 } }).Bram.hp, 22 - (5 + 2))
end)

test("{{a 20 deals double damage|出目20ならダメージは2倍}}", function(t)
  t:equal(attack(t, { attack = { 20 }, damage = { 5 } }).Bram.hp, 22 - 2 * (5 + 2))
end)

test("{{the faster acts first, and the last side standing wins|素早いほうが先に動き、最後に残った陣営が勝つ}}", function(t)
  local f = t:fight("{{id}}/duel", { set = { ["Bram.hp"] = 3 } })
  f:force { attack = { 8 }, damage = { 1 } }
  t:equal(f:finish().outcome, "{{red|赤}}")
  t:equal(f:status("Bram").bars.hp, 0)
end)

test("{{tactics pick the foe with the least HP|戦術はHPが最も少ない敵を狙う}}", function(t)
  local f = t:fight("{{id}}/duel"):add { name = "{{Imp|小鬼}}", side = "{{blue|青}}", hp = 3 }
  f:force { attack = { 1 } }:act("attack", "Aster")
  t:equal(f:last("attack").target, "{{Imp|小鬼}}")
end)
