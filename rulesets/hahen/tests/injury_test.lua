local S = require("support")

--- B is hurt. C keeps the fight going if B falls.
local function hurt(t, amount, totals, b)
  return S.act(S.fight(t, { {}, b or {}, { side = "blue", position = 9 } }), totals or {}, "injure", "B", amount)
end

local function shock(f) return S.attack(f, "attack", "B", "A").shock or 0 end

test("shock is -1 for each HP lost, at most -4, in the victim's next turn only, and never to a defense", function(t)
  t:equal({ shock(hurt(t, 1)), shock(hurt(t, 4)), shock(hurt(t, 5)), shock(hurt(t, 1):act("injure", "B", 2)) }, { -1, -4, -4, -3 })
  local f = hurt(t, 3, {}, { dr = 9 })
  t:equal({ shock(f), S.defense(f), shock(f) }, { -3, { dodge = 9 }, 0 })
  f = hurt(t, 2):act("do_nothing", "B")
  for _, stat in ipairs({ "dx", "iq", "ht", "will" }) do S.act(f, { check = 9 }, "check", "B", stat) end
  t:equal(S.levels(f, "check_roll"), { 10, 10, 12, 12 })
end)

test("from 20 HP, shock is -1 for each tenth of HP", function(t)
  t:equal({ shock(hurt(t, 3, {}, { hp = 19 })), shock(hurt(t, 3, {}, { hp = 20 })), shock(hurt(t, 14, {}, { hp = 39 })) }, { -3, -1, -4 })
end)

test("High Pain Threshold has no shock, and +3 against knockdown", function(t)
  local f = hurt(t, 7, { knockdown = 15 }, { traits = { "high_pain_threshold" } })
  t:equal({ f.B.stun, shock(f) }, { "none", 0 })
end)

test("a major wound is more than half of HP; failing stuns and fells, and by 5 or a fumble knocks out", function(t)
  t:equal(#hurt(t, 6):events("major_wound"), 0)
  local function after(rolled, b)
    local unit = hurt(t, 7, { knockdown = rolled }, b).B
    return unit.unconscious and "out" or unit.stun .. " " .. unit.posture
  end
  t:equal({ after(12), after(13), after(16), after(17) }, { "none standing", "physical lying", "physical lying", "out" })
  t:equal({ after(15, { ht = 10 }), after(17, { ht = 15 }), after(17, { ht = 16 }) }, { "out", "out", "physical lying" })
end)

test("a stunned fighter does nothing, defends at -4, and rolls HT at the end of its turn to act in the next", function(t)
  local f = S.duel(t, {}, { stun = "physical", ht = 11, dr = 9 })
  t:contains(f:refusal("attack", "B", "A"), "stunned")
  t:equal(S.act(f, { stun = 12 }, "do_nothing", "B").B.stun, "physical")
  t:equal({ S.act(f, { stun = 11 }, "do_nothing", "B").B.stun, S.defense(f).stunned }, { "none", -4 })
  t:equal(S.defense(f:act("evaluate", "B", "A")).stunned, nil)
end)

test("mental stun rolls IQ, at +6 with Combat Reflexes", function(t)
  local function level(b) return S.levels(S.act(S.duel(t, {}, S.over({ iq = 9 }, b)), { stun = 10 }, "do_nothing", "B"), "check_roll")[1] end
  local quick = { "combat_reflexes" }
  t:equal({ level({ stun = "mental" }), level({ stun = "mental", traits = quick }), level({ stun = "physical", traits = quick }) }, { 9, 15, 12 })
end)

test("below a third of HP, Move and the sheet's Dodge are halved, rounding up, before the rest is added", function(t)
  local f = S.duel(t, {}, { move = 5, shield = S.SHIELD, posture = "lying", dr = 9 })
  f.B.hp = 4
  t:equal({ f:rule("move.current", f.B), S.defense(f).reeling }, { 5 })
  f.B.hp = 3
  t:equal(f:rule("move.current", f.B), 3)
  t:equal(S.defense(f:answer("B", { retreat = true })), { dodge = 9, reeling = -4, shield = 2, retreat = 3, posture = -3 })
end)

local function at_hp(t, hp)
  local f = S.fight(t, { {}, {}, { side = "blue", position = 9 } })
  f.B.hp = hp
  return f
end

test("at 0 HP or less a fighter rolls HT as each turn begins, at -1 for each full multiple of HP below zero", function(t)
  t:equal(#at_hp(t, 1):act("concentrate", "B"):events("check_roll"), 0)
  for hp, level in pairs({ [0] = 12, [-11] = 12, [-12] = 11, [-24] = 10 }) do
    t:equal(#S.act(at_hp(t, hp), { consciousness = level }, "concentrate", "B"):events("concentrate"), 1)
    local f = S.act(at_hp(t, hp), { consciousness = level + 1 }, "concentrate", "B")
    t:equal({ f.B.unconscious, f.B.posture, #f:events("concentrate") }, { true, "lying", 0 })
  end
end)

test("there is no such roll at the moment of injury, or for doing nothing, until the fighter defends", function(t)
  local f = at_hp(t, 1):act("injure", "B", 2):act("do_nothing", "B")
  S.act(f:answer("B", { defense = "none" }), S.UNOPPOSED, "attack", "A", "B")
  S.act(S.act(f, { attack = 7, consciousness = 12, defense = 5 }, "attack", "A", "B"), { attack = 7, defense = 5 }, "attack", "A", "B")
  t:equal(#f:events("check_roll"), 1)
  S.act(f:act("do_nothing", "B"), { attack = 7, consciousness = 13, damage = 1 }, "attack", "A", "B")
  t:equal({ f.B.unconscious, f.B.hp }, { true, -3 })
end)

test("each multiple of HP below zero needs an HT roll; failing by 1 or 2 is a mortal wound, and by more is death", function(t)
  t:equal(at_hp(t, -10):act("injure", "B", 1).B.life, "alive")
  for rolled, life in pairs({ [12] = "alive", [13] = "mortally_wounded", [14] = "mortally_wounded", [15] = "dead" }) do
    t:equal(S.act(at_hp(t, -11), { death = rolled }, "injure", "B", 1).B.life, life)
  end
  t:equal(#at_hp(t, -12):act("injure", "B", 1):events("check_roll"), 0, "a mark is rolled for once")
  t:equal(S.act(at_hp(t, -47), { death = 15 }, "injure", "B", 1).B.life, "dead")
end)

test("a blow that crosses two marks needs two rolls, and a second failure kills", function(t)
  t:equal(hurt(t, 36, { death = { 12, 12 }, knockdown = 12 }).B.life, "alive")
  t:equal(hurt(t, 36, { death = { 13, 12 } }).B.life, "mortally_wounded")
  t:equal(hurt(t, 36, { death = { 13, 13 } }).B.life, "dead")
  t:equal(hurt(t, 36, { death = 15 }).B.life, "dead")
end)

test("five times HP below zero is death with no roll, and ten times destroys the body", function(t)
  t:equal(at_hp(t, -58):act("injure", "B", 1).B.life, "alive")
  t:equal({ hurt(t, 72).B.life, hurt(t, 131).B.life, hurt(t, 132).B.life }, { "dead", "dead", "destroyed" })
end)

test("below a third of FP, Move and Dodge are halved, rounding up, and once more if the fighter is reeling too", function(t)
  local f = S.duel(t, {}, { fp = 10, move = 5, shield = S.SHIELD, dr = 9 })
  t:equal(f:status("B").bars, { hp = 12 })
  f.B.fp = 4
  t:equal({ f:rule("move.current", f.B), S.defense(f) }, { 5, { dodge = 9, shield = 2 } })
  f.B.fp = 3
  t:equal({ f:rule("move.current", f.B), S.defense(f) }, { 3, { dodge = 9, very_tired = -4, shield = 2 } })
  t:equal(S.defense(f:answer("B", { defense = "parry" })), { parry = 10, shield = 2 })
  t:equal(f:status("B").bars, { hp = 12, fp = 3 })
  t:contains(f:status("B").conditions, "very_tired")
  f.B.hp = 3
  t:equal({ f:rule("move.current", f.B), S.defense(f) }, { 2, { dodge = 9, reeling = -4, very_tired = -2, shield = 2 } })
  f.A.fp = 4
  t:equal(f:rule("move.current", f.A), 6, "exactly a third is not below it")
end)
