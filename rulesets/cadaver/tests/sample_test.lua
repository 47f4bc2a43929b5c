local S = require("support")
local wound = S.wound

local function armed(t, weapon, b) return S.duel(t, { weapons = { weapon } }, b) end

test("bone_blade deals 2d6 of Body", function(t)
  t:equal(wound(armed(t, "bone_blade", { defense = { body = 2 } }), "A", "B", { 3, 4 }).B.hp, 15)
end)

test("titan_maul deals 3d6, and rolls one die less to attack but not to defend", function(t)
  local f = S.clash(armed(t, "titan_maul"), { 3, 1 }, { 4, 0 }, { damage = { 1, 2, 3 } }):act("attack", "A", "B")
  S.clash(f, { 4, 0 }, { 4, 0 }):act("attack", "B", "A")
  t:equal(f.B.hp, 14)
end)

test("reaper_scythe and starfall_mortar attack a whole engagement", function(t)
  for weapon, dice in pairs({ reaper_scythe = 4, starfall_mortar = 3 }) do
    local f = S.clash(S.trio(t, { weapons = { weapon } }), { dice, 1 }, { 2 * dice, 0 }, { damage = { 4 } }):act("attack", "A", "B")
    t:equal({ f.B.hp, f.C.hp }, { 14, 14 }, weapon)
  end
end)

test("needle_lance counts half of the defense, rounded down, and no other weapon of its owner does", function(t)
  local f = S.duel(t, { weapons = { "needle_lance", S.GUN } }, { defense = { technique = 5 } })
  t:equal(wound(f, "A", "B", { 3, 3 }).B.hp, 16)
  t:equal(S.clash(f, { 3, 1 }, { 2, 0 }, { damage = { 3, 3 } }):act("attack", "A", "B", "gun").B.hp, 15)
end)

test("mirror_saber deals 1d6 more on a counter only", function(t)
  local f = wound(armed(t, "mirror_saber"), "A", "B", { 1 })
  t:equal(f.B.hp, 16)
  t:equal(S.clash(f, { 4, 0 }, { 4, 1 }, { damage = { 1, 5 } }):act("attack", "B", "A").B.hp, 7)
end)

test("snare_chain drains the round's reflex dice and 1 Reflex, if it wounds", function(t)
  local f = wound(armed(t, "snare_chain", { reflex = 3, defense = { technique = 3 } }), "A", "B", { 1 })
  t:equal({ f:rule("reflex.left", "B"), f.B.reflex }, { 3, 3 })
  t:equal({ wound(f, "A", "B", { 2 }):rule("reflex.left", "B"), f.B.reflex }, { 0, 2 })
  t:equal({ f:next_round():rule("reflex.left", "B"), f.B.reflex }, { 3, 2 })
end)

test("pyre_brand burns for 2, past defense, after each of the target's next two turns", function(t)
  local f = wound(armed(t, "pyre_brand", { defense = { magic = 3 } }), "A", "B", { 2 })
  t:equal({ f.B.hp, f:next_round().B.hp, f:next_round().B.hp, f:next_round().B.hp }, { 19, 17, 15, 15 })
end)

test("fire can end a fight", function(t)
  t:equal(wound(armed(t, "pyre_brand", { hp = 5 }), "A", "B", { 1 }):finish().outcome, "red")
end)

test("overdrive can be left before fire does its damage", function(t)
  local f = S.overdrive(S.trio(t, {}, { lp = 2 }), "B"):answer("B", { release_overdrive = true })
  f.B.aflame = 2
  t:equal({ f:next_round().B.down, f.B.dead, f.B.lp }, { true, false, 2 })
end)

test("hungry_fang heals its wielder by half of the damage dealt", function(t)
  local f = armed(t, "hungry_fang"):start()
  f.A.hp = 10
  t:equal({ wound(f, "A", "B", { 5 }).A.hp, f.B.hp }, { 13, 13 })
end)

test("sinew_bow rolls one die more while no foe is engaged with the shooter", function(t)
  for engagement, dice in ipairs({ 3, 4 }) do
    local f = S.clash(armed(t, "sinew_bow", { engagement = engagement }), { dice, 0 }, { 3, 0 }):act("attack", "A", "B")
    t:equal(f:last("attack_roll").pool.total, dice)
  end
end)

test("dread_horn counts twice towards the focus penalty", function(t)
  t:equal(S.clash(armed(t, "dread_horn"), { 3, 0 }, { 3, 0 }):act("attack", "A", "B").B.focus, 2)
end)

test("an encounter's own weapon can take an effect, or build on a sample", function(t)
  local armored = { defense = { body = 4 } }
  local own = { name = "spike", kind = "melee", attribute = "body", damage = "1d6", effects = { "piercing" } }
  t:equal(wound(armed(t, own, armored), "A", "B", { 6 }).B.hp, 16)
  t:equal(wound(armed(t, { base = "needle_lance", attribute = "body" }, armored), "A", "B", { 6, 6 }).B.hp, 10)
end)

test("overcharge costs 4 HP and adds 2d6 to that turn's attack, not to a counter or a later turn", function(t)
  local f = S.duel(t, { arts = { "overcharge" } }, { hp = 40 }):act("prepare", "A", "overcharge")
  t:equal({ wound(f, "A", "B", { 1, 1, 5, 5 }).B.hp, f.A.hp }, { 28, 16 })
  t:equal(S.clash(f, { 4, 0 }, { 4, 1 }, { damage = { 1, 1 } }):act("attack", "B", "A").B.hp, 26)
  t:equal(wound(f:next_round(), "A", "B", { 1, 1 }).B.hp, 24)
  t:contains(f:refusal("art", "A", "overcharge"), "another timing")
end)

test("sweeping_arc makes that turn's melee attack an area attack", function(t)
  local f = S.trio(t, { arts = { "sweeping_arc" } }):act("prepare", "A", "sweeping_arc")
  S.clash(f, { 4, 1 }, { 8, 0 }, { damage = { 2, 2 } }):act("attack", "A", "B")
  t:equal({ f.A.hp, f.B.hp, f.C.hp }, { 18, 16, 16 })
  t:equal(S.clash(f, { 3, 0 }, { 2, 0 }):act("attack", "A", "B", "gun"):last("shot").targets, { "B" })
  t:equal(wound(f:next_round(), "A", "B", { 1, 1 }).C.hp, 16)
end)

test("field_repair heals another ally by 2d6 plus Technique", function(t)
  local f = S.trio(t, {}, {}, { arts = { "field_repair" }, technique = 4 }):start()
  f.B.hp = 5
  f:force { healing = { 2, 3 } }:act("art", "C", "field_repair", "B")
  t:equal({ f.B.hp, f.C.hp }, { 14, 18 })
  t:contains(f:refusal("art", "C", "field_repair", "C"), "another living ally")
  t:contains(f:refusal("art", "C", "field_repair", "A"), "another living ally")
end)

test("bodyguard takes an attack on an engaged ally, once a round", function(t)
  local guard = { arts = { "bodyguard" }, melee = 2, answers = { use_auto = true } }
  local f = S.clash(S.trio(t, {}, {}, guard), { 4, 1 }, { 2, 0 }, { damage = { 2, 2 } }):act("attack", "A", "B")
  t:equal({ f.B.hp, f.B.focus, f.C.hp, f.C.focus }, { 20, 0, 15, 1 })
  t:equal(wound(f, "A", "B", { 1, 1 }).B.hp, 18)
  f = S.clash(S.trio(t, { weapons = { S.SCYTHE } }, {}, guard), { 4, 0 }, { 4 + 2, 0 }):act("attack", "A", "B")
  t:equal(#f:asked("use_auto"), 0, "against an area attack")
  guard.engagement = 2
  t:equal(wound(S.trio(t, {}, {}, guard), "A", "B", { 1, 1 }).B.hp, 18, "from another engagement")
end)

test("reliquary_ward takes 5 off one hit in a fight", function(t)
  local f = S.duel(t, {}, { arts = { "reliquary_ward" }, answers = { use_auto = true } })
  t:equal(wound(f, "B", "A", { 4, 4 }).A.hp, 12, "it is for its owner")
  t:equal(wound(f, "A", "B", { 4, 4 }).B.hp, 17)
  t:equal(wound(f:next_round(), "A", "B", { 4, 4 }).B.hp, 9)
end)

test("first_breath costs 3 HP at setup, for 3 Reflex in that round's order", function(t)
  local f = S.duel(t, { reflex = 4 }, { arts = { "first_breath" } }):answer("B", { use_auto = true }):start()
  t:equal({ f:order(), f.B.hp, f:rule("reflex.left", "B") }, { { "B", "A" }, 17, 2 })
  t:equal(f:next_round():order(), { "A", "B" })
end)

test("a minor art that is aimed checks its target", function(t)
  local f = S.trio(t, {}, { arts = { { name = "cheer", timing = "minor", aim = "ally" } } })
  t:contains(f:refusal("prepare", "B", "cheer", "A"), "another living ally")
  t:equal(f:refusal("prepare", "B", "cheer", "C"), nil)
end)
