local S = require("tests.support")

local function book(t, a, b) return S.duel(t, a, b, {}, { "by-the-book" }) end

test("the book's range table is 1 harsher at 4, 6, 8 and 9 m", function(t)
  for distance, modifier in ipairs({ 0, 0, -1, -2, -2, -3, -3, -4, -4, -4, -5 }) do
    t:equal(S.attack(book(t, { weapons = { S.BOW } }, { position = distance }), "attack", "A", "B").range or 0, modifier)
  end
end)

test("the book's postures defend at 0, -2 or -3", function(t)
  for posture, modifier in pairs({ crouching = 0, kneeling = -2, sitting = -2, crawling = -3, lying = -3 }) do
    t:equal(S.defense(book(t, {}, { posture = posture })).posture or 0, modifier)
  end
end)

test("a block or an ordinary parry retreats for +1, and the rest for +3", function(t)
  local function bonus(kind, weapon)
    return S.defense(book(t, {}, { weapons = { weapon }, shield = S.SHIELD, answers = { defense = kind, retreat = true } })).retreat
  end
  t:equal({ bonus("block", S.SWORD), bonus("parry", S.SWORD), bonus("parry", S.FOIL), bonus("dodge", S.SWORD) }, { 1, 1, 3, 3 })
end)

test("the retreat lasts, and a sword parries again at -4", function(t)
  local f = book(t, {}, { answers = { defense = "parry", retreat = true } })
  t:equal(S.levels(S.act(f, { attack = { 7, 7 }, defense = { 7, 7 } }, "all_out_attack", "A", "B", "double"), "defense_roll"), { 11, 7 })
end)
