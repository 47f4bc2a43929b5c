--en Run these with: sunaba test {{test_path}}
--ja 実行するには：sunaba test {{test_path}}

--en Bram has Broadsword 13 and 13 HP. Aster here makes no defense, and has DR 2.
--ja Bram はブロードソード13、HP13。Aster はここでは防御せず、防護点は2です。
local function duel(t)
  local f = t:fight("{{ruleset}}/duel", { house = { "{{file}}" } })
  return f:pin("Aster", { defense = "none" })
end

test("{{at half HP, an attack is at +2|HPが半分なら、命中判定に+2}}", function(t)
  local f = duel(t)
  f.Bram.hp = 6
  --en A test gives every die its face. Too few or too many is a failure.
  --ja テストでは出目をすべて指定します。足りなくても余っても失敗になります。
  f:force { attack = { 5, 5, 5 }, damage = { 2, 2 } }
  f:act("attack", "Bram", "Aster")
  t:equal(f:last("attack_roll").skill.total, 13 + 2)
  t:equal(f.Aster.hp, 11 - (2 + 2 - 2) * 1.5)
end)

test("{{above half HP, nothing changes|HPが半分より多ければ、何も変わらない}}", function(t)
  local f = duel(t)
  f.Bram.hp = 7
  f:force { attack = { 5, 5, 5 } }
  f:act("attack", "Bram", "Aster")
  t:equal(f:last("attack_roll").skill.total, 13)
end)
