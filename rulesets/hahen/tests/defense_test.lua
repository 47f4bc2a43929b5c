local S = require("support")

local function attacked(f, times, totals)
  for _ = 1, times do S.act(f, totals or S.LANDS, "attack", "A", "B") end
  return S.levels(f, "defense_roll")
end

local function defender(t, kind, b, options) return S.duel(t, {}, S.over({ dr = 9, answers = { defense = kind } }, b), options) end

test("a defense succeeds on its target, and fails on 1 more", function(t)
  for kind, level in pairs({ dodge = 11, parry = 12, block = 11 }) do
    local b = { dr = 0, shield = S.SHIELD }
    t:equal(S.act(defender(t, kind, b), { attack = 7, defense = level }, "attack", "A", "B").B.hp, 12)
    t:equal(S.act(defender(t, kind, b), { attack = 7, defense = level + 1, damage = 3 }, "attack", "A", "B").B.hp, 9)
  end
end)

test("Dodge is Basic Speed, rounded down, plus 3, less encumbrance, at least 1, and has no limit", function(t)
  t:equal(attacked(defender(t, "dodge", { speed = 5.75 }), 3), { 8, 8, 8 })
  t:equal(S.defense(defender(t, "dodge", { encumbrance = 3 })), { dodge = 9, encumbrance = -3 })
  t:equal(attacked(defender(t, "dodge", { speed = 0.5, encumbrance = 4 }), 1), { 1 })
end)

test("a block needs a ready shield, is half of its skill plus 3, and comes once a turn", function(t)
  local f = defender(t, "block", { shield = { skill = 15, db = 1 } })
  t:equal(S.defense(f), { block = 10, shield = 1 })
  S.defense(f)
  t:equal(f:last("fight.barred").reason, "no block: B has blocked once this turn")
  t:equal(S.defense(f:act("do_nothing", "B")).block, 10)
  f = defender(t, "block")
  S.defense(f)
  t:equal(S.asked(f, "defense").refusals.block, "no block: B holds no shield")
end)

test("Parry is half of the skill plus 3, with the weapon's modifier, and the off hand halved", function(t)
  t:equal(S.defense(defender(t, "parry", { weapons = { S.over(S.SWORD, { skill = 15, parry = 2 }) } })), { parry = 12 })
  local f = defender(t, "parry", { weapons = { S.SWORD, S.over(S.FOIL, { off_hand = true }) } }):answer("B", { parry_with = "foil" })
  t:equal(S.defense(f), { parry = 10, off_hand = -2 })
  t:equal(S.defense(defender(t, "parry", { weapons = { S.over(S.SWORD, { st = 13 }) } })), { parry = 10, too_weak = -1 })
end)

test("Combat Reflexes adds 1 to every defense", function(t)
  for _, kind in ipairs({ "dodge", "parry", "block" }) do
    t:equal(S.defense(defender(t, kind, { shield = S.SHIELD, traits = { "combat_reflexes" } })).combat_reflexes, 1)
  end
end)

test("a bare hand parries at half of the best skill plus 3, at -3 against a swung weapon unless with Karate or Judo", function(t)
  local function parry(b, weapon)
    return S.defense(S.duel(t, { weapons = { weapon or S.SWORD } }, S.over({ weapons = {}, answers = { defense = "parry" } }, b)))
  end
  t:equal(parry({}), { hand_parry = 9, against_weapon = -3 })
  t:equal(parry({ brawling = 16 }), { hand_parry = 11, against_weapon = -3 })
  t:equal(parry({}, S.over(S.SWORD, { damage = "thr" })), { hand_parry = 9 })
  t:equal(parry({ brawling = 16, karate = 12 }), { hand_parry = 9 })
  t:equal(parry({ judo = 14, encumbrance = 1 }), { hand_parry = 10, encumbrance = -1 })
  t:equal(S.defense(S.duel(t, {}, { answers = { defense = "hand_parry" } })).hand_parry, 9, "one who holds a sword may choose it")
end)

test("a weapon that parries an unarmed attack gets a free roll, at -4 against Karate, to deal its damage", function(t)
  local function kicked(a, totals) return S.act(S.duel(t, a, { answers = { defense = "parry" } }), totals, "attack", "A", "B", "kick") end
  t:equal(kicked({}, { attack = 7, defense = 10, wound_limb = 14, damage = 4 }).A.hp, 8)
  t:equal(kicked({}, { attack = 7, defense = 10, wound_limb = 15 }).A.hp, 12)
  t:equal(S.parts(kicked({ karate = 13 }, { attack = 7, defense = 10, wound_limb = 11 }), "check_roll"), { skill = 14, against_karate = -4 })
end)

test("a fighter who is unaware or unconscious has no defense", function(t)
  local f = S.act(S.duel(t, {}, { unaware = true }), S.UNOPPOSED, "attack", "A", "B")
  t:equal({ f.B.hp, S.defense(f) }, { 11, { dodge = 9 } })
  t:equal(S.defense(S.duel(t, {}, { unaware = true }):act("do_nothing", "B")), { dodge = 9 })
  f = S.fight(t, { {}, {}, { side = "blue", position = 5 } })
  f.B.unconscious = true
  t:equal(S.act(f, S.UNOPPOSED, "attack", "A", "B"):last("no_defense").reason, "B is helpless")
end)

-- Fencing

test("a fencing weapon parries any number of times, at a growing -2", function(t)
  local f = defender(t, "parry", { weapons = { S.FOIL } })
  t:equal(attacked(f, 4, { attack = 7, defense = 11, damage = 1 }), { 10, 8, 6, 4 })
  t:equal(S.defense(f:act("do_nothing", "B")), { parry = 10 })
end)

test("32. A hand, or a weapon that is not a fencing weapon, parries only once a turn. With an option, it may parry again at a further -4 each time", function(t)
  local f = defender(t, "parry", { shield = { skill = 1, db = 0 } })
  t:equal(attacked(f, 2), { 10, 9 }, "the second is a dodge")
  t:equal(S.asked(f, "defense").refusals.parry, "no parry: the sword has parried this turn, and is not a fencing weapon")
  t:equal(attacked(defender(t, "parry", { weapons = {}, karate = 14 }), 3), { 10, 10, 9 }, "two hands")
  t:equal(attacked(defender(t, "parry", { karate = 16 }), 3), { 10, 11, 9 }, "the sword, and then the free hand")
  local any, fails = { repeated_parries = "any" }, { attack = 7, defense = 11, damage = 1 }
  t:equal(attacked(defender(t, "parry", {}, any), 3, fails), { 10, 6, 2 })
  t:equal(attacked(defender(t, "parry", { weapons = {}, karate = 14 }, any), 3, fails), { 10, 10, 6 })
  t:equal(attacked(defender(t, "parry", { weapons = { S.FOIL } }, any), 2, fails), { 10, 8 })
end)

test("33. Each fencing weapon counts its own parries, including failed ones, until the fencer's own turn. Encumbrance lowers a fencing parry", function(t)
  local f = defender(t, "parry", { weapons = { S.FOIL, S.over(S.FOIL, { name = "gauche", skill = 18, off_hand = true }) } })
  f:answer("B", { parry_with = "foil" }):answer("B", { parry_with = "gauche" }):answer("B", { parry_with = "foil" })
  t:equal(attacked(f, 3), { 10, 10, 8 })
  -- B acts between A and C, so its count runs from C's attack to A's in the next round.
  local attacker = { answers = { maneuver = "attack" }, position = 0 }
  f = S.fight(t, { attacker, { weapons = { S.FOIL }, answers = { defense = "parry" } }, attacker })
  S.roll(f, { attack = { 7, 7, 7, 7 }, defense = { 7, 7, 7, 7 } }):next_round():next_round()
  t:equal(S.levels(f, "defense_roll"), { 10, 10, 8, 10 })
  t:equal(S.defense(defender(t, "parry", { weapons = { S.FOIL }, encumbrance = 2 })), { parry = 10, encumbrance = -2 })
  t:equal(S.defense(defender(t, "parry", { encumbrance = 2 })), { parry = 10 })
  t:equal(S.attack(S.duel(t, { weapons = { S.FOIL }, encumbrance = 2 }), "attack", "A", "B"), { skill = 14, encumbrance = -2 })
end)

-- All-Out Defense

test("Increased Defense adds 2 to the chosen defense alone, until the next turn", function(t)
  for _, guard in ipairs({ "dodge", "parry", "block" }) do
    for _, kind in ipairs({ "dodge", "parry", "block" }) do
      local f = defender(t, kind, { shield = S.SHIELD }):act("all_out_defense", "B", guard)
      t:equal(S.defense(f).increased, kind == guard and 2 or nil)
      t:equal(S.defense(f:act("do_nothing", "B")).increased, nil)
    end
  end
end)

test("Increased Dodge may go half of Move, and the other options only step", function(t)
  local f = S.duel(t, { move = 5 }, { position = 9 })
  t:contains(f:refusal("all_out_defense", "A", "parry", "forward", 2), "a step takes A 1 m")
  t:contains(f:refusal("all_out_defense", "A", "dodge", "forward", 4), "A has 3")
  t:equal(f:act("all_out_defense", "A", "dodge", "forward", 3).A.position, 3)
end)

test("Double Defense tries one other defense when the first fails", function(t)
  local f = defender(t, "parry", { dr = 0 }):act("all_out_defense", "B", "double")
  S.act(f, { attack = 7, defense = { 11, 9 } }, "attack", "A", "B")
  t:equal({ S.levels(f, "defense_roll"), S.asked(f, "defense").options, f.B.hp }, { { 10, 9 }, { "dodge", "none" }, 12 })
  f = defender(t, "dodge", { dr = 0 }):act("all_out_defense", "B", "double")
  t:equal(S.act(f, { attack = 7, defense = { 10, 11 }, damage = 1 }, "attack", "A", "B").B.hp, 11)
end)
