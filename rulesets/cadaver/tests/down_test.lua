local S = require("support")
local mech = S.mech

local HEALER = { arts = { "field_repair" } }

local function heal(f, faces) return f:force { healing = faces }:act("art", "C", "field_repair", "B") end

local function with_b_down(t, a, b)
  local f = S.trio(t, a, b, HEALER):start()
  f.B.hp = 0
  return f
end

--- B, with these changes, loses a duel of the session.
local function lose(session, b)
  local f = session:fight(S.encounter({ mech("A", "red"), mech("B", "blue", b) })):start()
  f.B.hp = 0
  return f
end

test("78. A downed unit takes no action and uses no auto art. Only another unit can heal it", function(t)
  local f = with_b_down(t, {}, { arts = { "field_repair", { name = "free", timing = "auto", trigger = "attack" } }, answers = { use_auto = true } })
  for _, command in ipairs({ { "attack", "B", "A" }, { "withdraw", "B" }, { "check", "B", "body" }, { "art", "B", "field_repair", "B" } }) do
    t:contains(f:refusal(unpack(command)), "is down and cannot act")
  end
  S.clash(f, { 4, 0 }, { 4, 0 }):act("attack", "A", "C")
  t:equal(#f:asked("use_auto"), 0)
end)

test("79. A downed unit cannot be attacked, even by an area attack, but it can be healed", function(t)
  local f = with_b_down(t, { weapons = { S.SCYTHE } })
  t:contains(f:refusal("attack", "A", "B"), "cannot be attacked")
  S.clash(f, { 4, 0 }, { 4, 0 }):act("attack", "A", "C")
  t:equal(f:last("strike").targets, { "C" })
  t:equal(heal(f, { 1, 2 }).B.hp, 5)
end)

test("80. A downed unit that is healed gains the HP at once. It stands at the next setup, before the order is fixed, and does not need to revive", function(t)
  local f = heal(with_b_down(t, {}, { reflex = 5 }), { 1, 2 })
  t:contains(f:refusal("attack", "A", "B"), "cannot be attacked")
  t:contains(f:refusal("attack", "B", "A"), "cannot act")
  f:next_round()
  t:equal(lists.pluck(f:events("turn"), "unit"), { "A", "C" })
  t:equal(f:last("fight.order").units, { "B", "C", "A" })
  t:equal(f:refusal("attack", "B", "A"), nil)
end)

test("81. A mech that was healed may enter overdrive a second time", function(t)
  local f = S.overdrive(S.trio(t, {}, {}, HEALER), "B"):act("release", "B")
  heal(f, { 1, 1 }):next_round():answer("B", { at_zero_hp = "overdrive" })
  t:equal(S.wound(f, "A", "B", { 2, 2 }).B.overdrive, true)
end)

test("82. If the fight ends before a healed unit has stood up, the unit still recovers, and pays for the recovery", function(t)
  for _, case in ipairs({ { hp = 20, wanted = 5 + 3 }, { hp = 6, wanted = 6 } }) do
    local f = heal(with_b_down(t, {}, { hp = case.hp }), { 1, 2 })
    f.A.hp = 0
    t:equal({ f:finish().outcome, f.B.hp, f.B.reflex_cap }, { "blue", case.wanted, 1 })
  end
end)

test("83. Every downed mech must recover, even on the losing side. It gives up 1 point of its reflex-dice cap, and regains HP equal to its Body", function(t)
  local f = lose(t:session(), { body = 4 }):finish()
  t:equal({ f.B.hp, f.B.reflex_cap, f.A.hp, f.A.reflex_cap }, { 4, 1, 20, 2 })
end)

test("a minion does not recover", function(t)
  local f = S.fight(t, { mech("A", "red"), S.minion("M", "blue") }):start()
  f.M.hp = 0
  t:equal({ f:finish().M.hp, #f:asked("at_zero_hp") }, { 0, 0 })
end)

test("84. Each further point of the cap buys 2d6 more HP, up to the HP on the sheet. The points are declared before the roll", function(t)
  local f = lose(t:session(), { reflex = 4 }):answer("B", { extra_recovery = 2 }):force { recovery = { 1, 2, 3, 4 } }:finish()
  t:equal({ f.B.hp, f.B.reflex_cap, f:asked("extra_recovery")[1].options }, { 13, 1, { 0, 1, 2, 3 } })
  f = lose(t:session(), { hp = 9, answers = { extra_recovery = 5 } }):force { recovery = { 6, 6 } }:finish()
  t:equal({ f.B.hp, f.B.reflex_cap }, { 9, 0 })
end)

test("85. A mech with a cap of 1 still pays, and regains HP equal to its Body. Only a mech whose cap is already 0 regains just 1 HP", function(t)
  local s = t:session()
  local f = lose(s, { reflex = 1 }):finish()
  t:equal({ f.B.hp, f.B.reflex_cap }, { 3, 0 })
  f = lose(s, { reflex = 1 }):finish()
  t:equal({ f.B.hp, f.B.reflex_cap }, { 1, 0 })
end)

test("86. A lower reflex-dice cap does not lower Reflex or change the turn order", function(t)
  local s = t:session()
  lose(s, { reflex = 3, will = 1 }):finish()
  local f = s:fight(S.encounter({ mech("A", "red"), mech("B", "blue", { reflex = 3, will = 1 }) })):start()
  t:equal({ f.B.reflex, f:rule("reflex.left", "B"), f:order() }, { 3, 2, { "B", "A" } })
end)

test("87. The lower cap carries over from fight to fight until the session is reset. So do HP, LP and bond dice", function(t)
  local s, sheet = t:session(), { reflex = 3, bond = 2 }
  local f = lose(s, sheet)
  f.B.lp, f.B.bond = 4, 1
  f:finish()
  local function state()
    local later = s:fight(S.encounter({ mech("A", "red"), mech("B", "blue", sheet) })):start()
    local values = { later.B.reflex_cap, later.B.hp, later.B.lp, later.B.bond, later.B.down }
    later.A.hp = 0
    later:finish()
    return values
  end
  t:equal(state(), { 2, 3, 4, 1, false })
  t:equal(state(), { 2, 3, 4, 1, false })
  s:reset()
  t:equal(state(), { 3, 20, 5, 2, false })
end)
