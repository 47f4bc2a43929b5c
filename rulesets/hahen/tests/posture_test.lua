local S = require("support")

local LOW = { "crouching", "kneeling", "sitting", "crawling", "lying" }

test("every defense is at -3 in every posture but standing", function(t)
  for kind, base in pairs({ dodge = 9, parry = 10, block = 9 }) do
    local function defense(posture) return S.defense(S.duel(t, {}, { posture = posture, shield = S.SHIELD, answers = { defense = kind } })) end
    t:equal(defense("standing"), { [kind] = base, shield = 2 })
    for _, posture in ipairs(LOW) do t:equal(defense(posture), { [kind] = base, shield = 2, posture = -3 }, posture) end
  end
end)

test("9. A sitting fighter cannot move, turn or retreat, but can change posture", function(t)
  local f = S.duel(t, { weapons = { S.PIKE } }, { posture = "sitting", position = 3 })
  for _, command in ipairs({ { "move", "B", 1 }, { "move", "B", "turn" }, { "concentrate", "B", "back" }, { "concentrate", "B", "turn" } }) do
    t:contains(f:refusal(unpack(command)), "B is sitting")
  end
  S.defense(f)
  t:equal(S.asked(f, "retreat").refusals["true"], "no retreat: B is sitting")
  t:equal(f:act("change_posture", "B", "standing").B.posture, "standing")
end)

test("10. In the other low postures, a fighter may move 1 m or turn, but never both, whatever the maneuver", function(t)
  for _, posture in ipairs({ "crouching", "kneeling", "crawling", "lying" }) do
    local f = S.duel(t, { posture = posture, move = 20 }, { position = 9 })
    for _, command in ipairs({
      { "move", "A", 2 }, { "move", "A", "back", 1 }, { "move", "A", "forward_and_turn", 1 }, { "concentrate", "A", "forward", 2 },
      { "concentrate", "A", "back_and_turn" }, { "all_out_defense", "A", "dodge", "forward", 2 },
    }) do
      t:contains(f:refusal(unpack(command)), "either move 1 m or turn")
    end
    f:act("move", "A", 1):act("move", "A", "turn"):act("concentrate", "A", "back")
    t:equal({ f.A.position, f.A.facing }, { 2, "left" })
  end
  t:contains(S.duel(t, { posture = "kneeling" }):refusal("move", "A", "side", "B"), "either move 1 m or turn")
  t:contains(S.duel(t):act("move", "A", "side", "B"):act("crouch", "A"):refusal("move", "A", "rear", "B"), "either move 1 m or turn")
end)

test("11. Crouching is not standing, so a crouching fighter defends at -3. The book's penalties to its attacks, and to shots at it, still apply", function(t)
  t:equal(S.defense(S.duel(t):act("crouch", "B")).posture, -3)
  for posture, penalty in pairs({ crouching = -2, kneeling = -2, sitting = -2, crawling = -4, lying = -4 }) do
    t:equal(S.attack(S.clinch(t, { posture = posture }), "attack", "A", "B").posture, penalty)
    t:equal(S.attack(S.duel(t, { weapons = { S.BOW }, posture = posture }, { posture = posture }), "attack", "A", "B"), { skill = 14, low_target = -2 })
  end
end)

test("12. A fighter who falls is lying down, and must kneel before it can stand. If it is also stunned, it defends at -7", function(t)
  local f = S.act(S.duel(t), { knockdown = 13 }, "injure", "B", 7)
  t:equal({ f.B.posture, S.defense(f) }, { "lying", { dodge = 9, posture = -3, stunned = -4 } })
  f = S.duel(t, { posture = "lying" })
  t:contains(f:refusal("change_posture", "A", "standing"), "kneeling first")
  t:contains(f:refusal("change_posture", "A", "crouching"), "kneeling first")
  t:contains(f:refusal("concentrate", "A", "stand"), "cannot stand as a step")
  f:act("change_posture", "A", "kneeling")
  t:equal(f:refusal("change_posture", "A", "standing"), nil)
  t:equal({ S.attack(f, "attack", "A", "B", "stand"), f.A.posture }, { { skill = 14 }, "standing" })
end)

test("crouching and rising are free, and kneeling replaces the step", function(t)
  local f = S.duel(t):act("crouch", "A")
  t:equal(f.A.posture, "crouching")
  t:equal(f:act("rise", "A").A.posture, "standing")
  t:contains(f:refusal("rise", "A"), "not crouching")
  t:contains(f:refusal("all_out_attack", "A", "B", "kneel"), "no step")
  t:contains(S.duel(t, { weapons = { S.KNIFE } }):refusal("attack", "A", "B", "kneel"), "takes the step")
  t:equal(S.attack(f, "attack", "A", "B", "kneel").posture, -2)
end)

test("a crawling fighter attacks only at reach C", function(t)
  local f = S.duel(t, { posture = "crawling" })
  t:contains(f:refusal("attack", "A", "B"), "only reach C")
  t:equal(S.act(f, { attack = 16, balance = 7 }, "attack", "A", "B", "kick").A.close_with, "B")
end)

local function fallen(t, b) return S.act(S.duel(t, {}, b), { knockdown = 13 }, "injure", "B", 7) end

test("a fall leaves the fighter lying, and drops what both hands hold", function(t)
  local f = fallen(t, { weapons = { S.SWORD, S.over(S.KNIFE, { off_hand = true }), S.PIKE } })
  t:equal({ f.B.posture, f.B.main_hand, f.B.off_hand }, { "lying" })
  t:equal(lists.pluck(f.B.weapons, "dropped"), { true, true, false })
end)

test("51. A fighter who falls always drops a buckler or a cloak", function(t)
  for _, base in ipairs({ "light_buckler", "small_buckler", "medium_buckler", "light_cloak", "heavy_cloak" }) do
    local f = fallen(t, { shield = { base = base, skill = 12 } })
    t:equal({ f.B.shield.dropped, S.defense(f).shield }, { true }, base)
  end
end)

test("53. A strapped shield stays ready when its user falls", function(t)
  local f = fallen(t, { shield = S.SHIELD, answers = { defense = "block" } })
  t:equal(S.defense(f), { block = 9, shield = 2, posture = -3, stunned = -4 })
end)

test("52. A dropped weapon lies where it fell. A Ready picks it up from within 1 m. A fighter who is not already down must kneel as its step", function(t)
  local f = S.duel(t):act("drop", "A", "sword"):act("concentrate", "A", "back"):act("concentrate", "A", "back")
  t:contains(f:refusal("ready", "A", "sword"), "lies at 0 m")
  f:act("concentrate", "A", "forward")
  t:contains(f:refusal("ready", "A", "sword", "none"), "has to kneel")
  f:act("ready", "A", "sword")
  t:equal({ f.A.posture, f.A.main_hand, f.A.weapons[1].dropped }, { "kneeling", "sword", false })
  f = S.duel(t, { posture = "lying" }):act("drop", "A", "sword"):act("ready", "A", "sword")
  t:equal({ f.A.posture, f.A.main_hand }, { "lying", "sword" })
end)
