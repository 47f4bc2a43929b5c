local S = require("support")
local wound = S.wound

local EAGER = { at_zero_hp = "overdrive" }

test("66. Damage is the weapon's dice plus the attack power for the weapon's attribute. The margin of the contest adds nothing", function(t)
  for margin = 1, 2 do
    local f = S.duel(t, { attack = { body = 3, technique = 9 } })
    t:equal(S.clash(f, { 4, margin }, { 4, 0 }, { damage = { 2, 5 } }):act("attack", "A", "B").B.hp, 10)
  end
end)

test("67. Damage is never below 0. A critical has its effect even when the damage is 0", function(t)
  local f = S.duel(t, {}, { defense = { body = 9 } }, { critical = "table" }):start()
  f.B.hp = 10
  S.clash(f, { 4, 3 }, { 4, 0 }, { ["critical.table"] = { 3 }, damage = { 1, 1 } }):act("attack", "A", "B")
  t:equal({ f.B.hp, f.B.melee }, { 10, 3 })
end)

test("68. All four attributes of damage work in the same way as Body", function(t)
  local attack, defense = { body = 1, technique = 3, magic = 6, will = 10 }, { body = 1, technique = 2, magic = 3, will = 4 }
  for attribute, hp in pairs({ body = 18, technique = 17, magic = 15, will = 12 }) do
    local weapon = { name = "rod", kind = "melee", attribute = attribute, damage = "2d6" }
    local f = S.duel(t, { attack = attack, weapons = { weapon } }, { defense = defense })
    t:equal(wound(f, "A", "B", { 1, 1 }).B.hp, hp, attribute)
  end
end)

test("69. HP stops at 0, and the excess does not carry into LP (option excess_to_lp)", function(t)
  local function after_blow(b, spills)
    local f = wound(S.duel(t, {}, b, { excess_to_lp = spills }), "A", "B", { 3, 3 })
    return { f.B.hp, f.B.lp, f.B.dead }
  end
  t:equal(after_blow({ hp = 3, answers = EAGER }), { 0, 5, false })
  t:equal(after_blow({ hp = 3, answers = EAGER }, true), { 0, 2, false })
  t:equal(after_blow({ hp = 1, answers = EAGER }, true), { 0, 0, true })
  t:equal(after_blow({ hp = 3 }, true), { 0, 5, false }, "going down loses no LP")
end)

test("70. A mech can enter overdrive only at the moment when its HP reaches 0. Entering costs no action, and the mech keeps its place in the order", function(t)
  local f = wound(S.trio(t, { reflex = 4 }, { reflex = 3, hp = 3, answers = EAGER }), "A", "B", { 1, 1 })
  t:equal(#f:asked("at_zero_hp"), 0)
  t:equal(wound(f, "A", "B", { 1, 1 }).B.overdrive, true)
  f.C.hp = 0
  f:next_round()
  t:equal(lists.pluck(f:events("turn"), "unit"), { "A", "B" })
  t:equal(lists.pluck(f:asked("at_zero_hp"), "unit"), { "B", "C" })
end)

test("71. An art may cost all the HP that is left, but no more. The art resolves, and then the unit goes down or enters overdrive", function(t)
  local function healer(hp) return S.trio(t, {}, { hp = hp, arts = { "field_repair" } }) end
  t:contains(healer(1):refusal("art", "B", "field_repair", "C"), "costs more HP")
  local f = healer(2):force { healing = { 1, 1 } }:act("art", "B", "field_repair", "C")
  t:equal(S.story(f, "hp_lost", "heal", "down"), { "hp_lost", "heal", "down" })
end)

test("72. In overdrive, each point of damage that gets past defense takes 1 LP. At 0 LP the Soul dies", function(t)
  local f = S.overdrive(S.duel(t, {}, { defense = { body = 3 } }), "B")
  t:equal({ wound(f, "A", "B", { 3, 4 }).B.lp, f.B.dead }, { 1, false })
  t:equal({ wound(f, "A", "B", { 6, 6 }).B.lp, f.B.dead, f.B.hp }, { 0, true, 0 })
end)

test("73. In overdrive an art costs no HP and no LP, but its other limits stay", function(t)
  local f = S.overdrive(S.duel(t, { arts = { "overcharge" } }), "A"):act("prepare", "A", "overcharge")
  t:equal({ f.A.hp, f.A.lp, f.A.overcharged }, { 0, 5, true })
  t:contains(f:refusal("prepare", "A", "overcharge"), "used up")
end)

test("74. Healing does nothing for a mech in overdrive, and does not end the overdrive", function(t)
  local f = S.overdrive(S.trio(t, {}, {}, { arts = { "field_repair" } }), "B")
  f:force { healing = { 6, 6 } }:act("art", "C", "field_repair", "B")
  t:equal({ f.B.hp, f.B.overdrive }, { 0, true })
end)

test("75. A mech may leave overdrive between actions, or just before damage. It then goes down without the damage (option release_overdrive)", function(t)
  local f = S.overdrive(S.trio(t), "B"):answer("B", { release_overdrive = true })
  S.clash(f, { 4, 4 }, { 4, 0 }):act("attack", "A", "B")
  t:equal({ f.B.down, f.B.overdrive, f.B.lp }, { true, false, 5 })

  f = S.overdrive(S.trio(t, {}, {}, {}, { release_overdrive = "between_actions" }), "B")
  wound(f:answer("B", { release_overdrive = true }), "A", "B", { 1, 1 })
  t:equal({ f.B.down, f.B.overdrive, f.B.lp }, { true, false, 3 })
  t:contains(f:refusal("release", "C"), "not in overdrive")
end)

test("76. Overdrive ends with the fight. The mech goes down and pays for recovery, even on the winning side", function(t)
  local f = S.overdrive(S.duel(t, {}, { hp = 2 }), "A")
  wound(f, "A", "B", { 1, 1 }):finish()
  t:equal({ f.outcome, f.A.overdrive, f.A.down, f.A.hp, f.A.reflex_cap }, { "red", false, true, 3, 1 })
end)

test("77. When the Soul dies the whole character is out for good, with no healing or recovery", function(t)
  local s = t:session()
  local encounter = S.encounter({ S.mech("A", "red"), S.mech("B", "blue"), S.mech("C", "blue", { arts = { "field_repair" } }) })
  local f = wound(S.overdrive(s:fight(encounter), "B"), "A", "B", { 6, 6 })
  t:contains(f:refusal("art", "C", "field_repair", "B"), "living ally")
  f.A.hp = 0
  t:equal({ f:finish().B.hp, f.B.reflex_cap }, { 0, 2 })
  s:reset()
  f = s:fight(encounter):next_round()
  t:equal({ f.B.dead, f.B.down }, { true, true })
end)
