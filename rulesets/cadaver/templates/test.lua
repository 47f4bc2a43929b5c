--en Run these with: sunaba test {{test_path}}
--ja 実行するには：sunaba test {{test_path}}

--en Aster has Melee 5 and 30 HP. Bram defends with Melee 4, and here adds no reflex dice.
--ja Aster は白兵5、HP30。Bram は白兵4で防御し、ここでは反射ダイスを使いません。
local function duel(t)
  local f = t:fight("{{ruleset}}/duel", { house = { "{{file}}" } })
  return f:pin("Bram", { reflex_dice = 0 })
end

test("{{at half HP, an attack has one die more|HPが半分なら、命中判定のダイスが1つ増える}}", function(t)
  local f = duel(t)
  f.Aster.hp = 15
  --en A test gives every die its face. Too few or too many is a failure.
  --ja テストでは出目をすべて指定します。足りなくても余っても失敗になります。
  f:force { attack = { 1, 1, 1, 1, 1, 6 }, defense = { 1, 1, 1, 1 }, damage = { 3, 4 } }
  f:act("attack", "Aster", "Bram")
  t:equal(f:last("attack_roll").pool.total, 5 + 1)
  t:equal(f.Bram.hp, 36 - (3 + 4))
end)

test("{{above half HP, nothing changes|HPが半分より多ければ、何も変わらない}}", function(t)
  local f = duel(t)
  f.Aster.hp = 16
  f:force { attack = { 1, 1, 1, 1, 1 }, defense = { 1, 1, 1, 1 } }
  f:act("attack", "Aster", "Bram")
  t:equal(f:last("attack_roll").pool.total, 5)
end)
