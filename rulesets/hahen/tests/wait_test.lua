local S = require("support")

--- A waits with a weapon of reach 1 to 3, and B stands 6 m off.
local function waiting(t, b, ...)
  return S.duel(t, { weapons = { S.PIKE } }, S.over({ position = 6 }, b)):act("wait", "A", ...)
end

test("a Wait for an approach strikes at the first meter in reach, and the foe then goes on", function(t)
  local f = S.act(waiting(t), { attack = { 16, 16 } }, "move_and_attack", "B", "A")
  t:equal({ lists.pluck(f:events("swing"), "attacker"), lists.pluck(f:events("swing"), "distance"), f.B.position }, { { "A", "B" }, { 3, 1 }, 1 })
end)

test("it is not set off outside reach, or by an ally, and only once", function(t)
  t:equal(#waiting(t):act("move", "B", 2):events("wait_over"), 0)
  t:equal(#S.fight(t, { {}, { position = 9 }, { position = 3 } }):act("wait", "A"):act("move", "C", "back", 2):events("wait_over"), 0)
  t:equal(#S.act(waiting(t), S.MISSES, "move", "B", 3):act("move", "B", 1):events("wait_over"), 1)
end)

test("a foe who is felled or who retreats stops there, and loses an attack that no longer reaches", function(t)
  local f = S.act(waiting(t, { hp = 8 }), { attack = 7, defense = 16, damage = 5, knockdown = 13 }, "move_and_attack", "B", "A")
  t:equal({ f.B.position, #f:events("swing"), f.B.stun }, { 3, 1, "physical" })
  f = S.act(waiting(t, { answers = { retreat = true } }), S.STOPPED, "move", "B", 5)
  t:equal({ f.B.position, f:last("halted").at }, { 4, 4 })
  f = S.act(waiting(t), { attack = 7, defense = 18, damage = 1 }, "move_and_attack", "B", "A")
  t:equal({ f.B.position, f:last("maneuver_lost").unit }, { 3, "B" })
end)

test("a waiting fighter strikes before a foe enters close combat", function(t)
  local f = S.duel(t, {}, { weapons = { S.KNIFE } }):act("wait", "A")
  t:equal(S.story(S.act(f, { attack = { 16, 16 } }, "attack", "B", "A"), "swing", "close_enter"), { "swing", "close_enter", "swing" })
end)

test("a Wait for an attack comes before it, and may take the weapon out of the attacker's hand", function(t)
  local f = S.duel(t, {}, { answers = { defense = "parry" } }):act("wait", "A", "attack")
  S.act(f, { attack = 7, defense = 18, damage = 1 }, "attack", "B", "A")
  t:equal(S.story(f, "wait_over", "swing", "drop", "maneuver_lost"), { "wait_over", "swing", "drop", "maneuver_lost" })
end)

test("the response may be a feint, an All-Out Attack with its option, or a Ready", function(t)
  local f = S.act(waiting(t, {}, "approach", "feint"), { feinting = 8, resist = 12 }, "move", "B", 3)
  t:equal(S.defense(f).feint, -4)
  f = S.act(waiting(t, {}, "approach", "all_out_attack", "strong"), S.LANDS, "move", "B", 3)
  t:equal({ f.B.hp, f.A.guard }, { 9, "open" })
  f = S.duel(t, { weapons = { S.SWORD, S.KNIFE } }):act("wait", "A", "signal", "ready"):answer("A", { item = "knife" })
  t:equal(f:act("signal", "A").A.main_hand, "knife")
end)

test("a signal waits for the GM, and a Wait lapses at the next turn", function(t)
  local f = waiting(t, {}, "signal")
  t:contains(f:refusal("signal", "A"), "cannot attack from here")
  t:equal(#f:act("move", "B", 4):events("wait_over"), 0)
  t:equal(S.act(f, S.LANDS, "signal", "A").B.hp, 11)
  t:contains(f:refusal("signal", "A"), "not waiting")
  t:equal(#waiting(t):act("do_nothing", "A"):act("move", "B", 4):events("wait_over"), 0)
end)

test("the response is part of the turn that waited: its shock and evaluation count, and lapse with it", function(t)
  local function prepared() return S.duel(t):act("evaluate", "A", "B"):act("injure", "A", 2):act("wait", "A", "signal") end
  t:equal(S.attack(prepared(), "signal", "A"), { skill = 14, evaluate = 1, shock = -2 })
  t:equal(S.attack(prepared(), "attack", "A", "B"), { skill = 14 })
end)

test("a runaround from 1 m sets it off, and one who falls does not get round", function(t)
  for _, where in ipairs({ "side", "rear" }) do
    local f = S.act(S.duel(t):act("wait", "B"), { attack = 7, defense = 18, damage = 1 }, "move", "A", where, "B")
    t:equal({ f.A.posture, f.A.position, f.A.beside }, { "lying", 0 })
  end
end)

test("a fighter who is dragged into close combat loses its shot, aim or reload", function(t)
  local function dragged(trigger, position, ...)
    local f = S.fight(t, { { weapons = { S.KNIFE } }, { weapons = { S.over(S.BOW, { reload = 1 }) }, position = position }, { position = -5 } })
    f.B.weapons[1].loaded = (...) ~= "ready"
    return S.story(S.act(f:act("wait", "A", trigger), S.MISSES, ...), "close_enter", "shoot", "aim", "reloaded", "maneuver_lost")
  end
  local lost = { "close_enter", "maneuver_lost" }
  t:equal(dragged("attack", 1, "attack", "B", "C"), lost)
  t:equal(dragged("approach", 2, "aim", "B", "A", "forward"), lost)
  t:equal(dragged("approach", 2, "ready", "B", "bow", "forward"), lost)
end)
