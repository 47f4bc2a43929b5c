test("a 4 succeeds for the unit in overdrive, and not for its foe", function(t)
  local f = t:fight("cadaver/duel", { house = { "overdrive-surge" } }):start()
  f:pin("Aster", { at_zero_hp = "overdrive" }):pin("Bram", { reflex_dice = 0 })
  f.Aster.hp = 0
  f:force { attack = { 4, 4, 3, 3, 3 }, defense = { 4, 4, 4, 4 }, damage = { 1, 2 } }
  f:act("attack", "Aster", "Bram")
  t:equal({ f:last("attack_roll").score, f:last("defense_roll").score }, { 2, 0 })
end)
