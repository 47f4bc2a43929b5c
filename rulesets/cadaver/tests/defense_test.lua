local S = require("support")

--- A attacks B in melee to a scoreless tie, in which B must roll exactly `dice` dice.
local function probe(f, dice) return S.clash(f, { 4, 0 }, { dice, 0 }):act("attack", "A", "B") end

local function pools(f)
  local sizes = {}
  for i, roll in ipairs(f:events("defense_roll")) do sizes[i] = #roll.dice[1].faces end
  return sizes
end

test("56. The focus penalty counts this round's earlier attacks on a unit. It is 0 for the first attack, -1 for the second and -2 for the third", function(t)
  local f = probe(probe(probe(S.duel(t), 4), 3), 2)
  t:equal(pools(probe(f:next_round(), 4)), { 4, 3, 2, 4 })
end)

test("57. Every melee attack or shot from anyone adds to the focus penalty, even a tie or a miss. An area attack counts once for each target", function(t)
  local f = S.fight(t, {
    S.mech("A", "red"), S.mech("Ally", "red", { weapons = { S.MORTAR } }), S.mech("B", "blue", { melee = 9, shooting = 9 }), S.mech("C", "blue"),
  })
  S.clash(f, { 4, 1 }, { 9, 0 }, { damage = { 1, 1 } }):act("attack", "A", "B")
  S.clash(f, { 3, 0 }, { 8, 1 }):act("attack", "A", "B", "gun")
  S.clash(f, { 3, 0 }, { 7 + 3, 0 }):act("attack", "Ally", "B")
  t:equal({ f.B.focus, f.C.focus }, { 3, 1 })
end)

test("58. The focus penalty always leaves at least 1 die. Reflex dice and bond dice are added afterwards", function(t)
  local f = S.duel(t, {}, { melee = 2, bond = 1 })
  probe(probe(probe(f, 2), 1), 1):answer("B", { reflex_dice = 2, bond_dice = 1 })
  t:equal(pools(probe(f, 4)), { 2, 1, 1, 4 })
end)

test("the text's example: 3 dice at the sixth attack are -5 and so 1, and extra dice are added to that 1", function(t)
  local f = S.duel(t, {}, { melee = 3, bond = 2 })
  for _, dice in ipairs({ 3, 2, 1, 1, 1 }) do probe(f, dice) end
  probe(f:answer("B", { reflex_dice = 1, bond_dice = 2 }), 4)
  t:equal(f:last("defense_roll").pool, { total = 4, parts = {
    { name = "melee", value = 3 }, { name = "focus", value = -5 }, { name = "floor", value = 3 },
    { name = "reflex_dice", value = 1 }, { name = "bond_dice", value = 2 },
  } })
end)

test("the text's example: Reflex 3 gives +3 dice at once, or +1 three times", function(t)
  local f = S.duel(t, {}, { reflex = 3, answers = { reflex_dice = 3 } })
  t:equal(pools(probe(probe(f, 7), 3)), { 7, 3 })
  f = S.duel(t, {}, { reflex = 3, answers = { reflex_dice = 1 } })
  t:equal(pools(probe(probe(probe(probe(f, 5), 4), 3), 1)), { 5, 4, 3, 1 })
end)

test("59. Dice from gear and arts are added before the focus penalty and its minimum of 1 die are applied", function(t)
  local f = t:fight(S.encounter({ S.mech("A", "red"), S.mech("B", "blue", { melee = 1 }) }), { house = { "shield_house.lua" } })
  t:equal(pools(probe(probe(probe(probe(f, 3), 2), 1), 1)), { 3, 2, 1, 1 })
end)

test("60. The focus penalty also lowers a minion's fixed score, to no less than 1. A score of 0 on the sheet stays 0 (option minion_focus)", function(t)
  local function scores(melee, mode)
    local f = S.fight(t, { S.mech("A", "red"), S.minion("M", "blue", { melee = melee, weapons = {} }) }, { minion_focus = mode })
    for _ = 1, 4 do f:force { attack = S.faces(4, 0) }:act("attack", "A", "M") end
    return lists.pluck(f:events("defense_score"), "score")
  end
  t:equal(scores(3), { 3, 2, 1, 1 })
  t:equal(scores(0), { 0, 0, 0, 0 })
  t:equal(scores(2, "to_zero"), { 2, 1, 0, 0 })
  t:equal(scores(2, "none"), { 2, 2, 2, 2 })
end)

test("61. Reflex dice are for defense only. They are declared before the roll, and succeed like any other die", function(t)
  local f = S.duel(t, { answers = { reflex_dice = 2 } }, { weapons = {}, answers = { reflex_dice = 2 } })
  f:force { attack = S.faces(4, 1), defense = { 1, 1, 1, 1, 5, 6 } }:act("attack", "A", "B")
  t:equal({ f.A.reflex_spent, f.B.reflex_spent, f:last("defense_roll").score }, { 0, 2, 2 })
  t:equal(f:asked("reflex_dice")[1].options, { 0, 1, 2 })
end)

test("62. The defender sees the attack's score before it adds dice (option see_attack_score)", function(t)
  for sees, wanted in pairs({ [true] = 2, [false] = "hidden" }) do
    local f = S.duel(t, {}, { answers = { reflex_dice = 1 } }, { see_attack_score = sees })
    S.clash(f, { 4, 2 }, { 5, 2 }):act("attack", "A", "B")
    t:equal({ #f:asked("reflex_dice"), f:asked("reflex_dice")[1].about.score or "hidden" }, { 1, wanted })
  end
end)

test("63. Bosses have reflex dice, and minions have none", function(t)
  local f = S.fight(t, {
    S.mech("A", "red"), S.mech("B", "blue", { kind = "boss", answers = { reflex_dice = 9 } }), S.minion("M", "blue", { reflex = 5 }),
  })
  probe(f, 6):force { attack = S.faces(4, 2) }:act("attack", "A", "M")
  t:equal(lists.pluck(f:asked("reflex_dice"), "unit"), { "B" })
end)

test("64. Reflex dice start full and refill each round, with none carried over", function(t)
  local f = S.duel(t, {}, { reflex = 3 })
  t:equal(f:rule("reflex.left", "B"), 3)
  t:equal(probe(f:answer("B", { reflex_dice = 1 }), 5):rule("reflex.left", "B"), 2)
  t:equal(f:next_round():rule("reflex.left", "B"), 3)
  t:equal(f:next_round():rule("reflex.left", "B"), 3)
end)

test("65. Bond dice come from the sheet, are declared before a defense, and do not refill (option bond_dice)", function(t)
  t:equal(S.duel(t).B.bond, 0)
  local spender = { bond = 3, answers = { bond_dice = 2 } }
  local f = probe(S.duel(t, spender, spender), 6):next_round()
  t:equal({ f.A.bond, f.B.bond }, { 3, 1 })
  t:equal(pools(probe(probe(f, 5):next_round(), 4)), { 6, 5, 4 })
  f = S.clash(S.duel(t, spender, {}, { bond_dice = "any" }), { 6, 0 }, { 4, 0 }):act("attack", "A", "B")
  t:equal(f:force { check = S.faces(3 + 1, 0) }:act("check", "A", "body").A.bond, 0)
end)
