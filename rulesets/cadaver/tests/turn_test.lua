local S = require("support")
local mech, each = S.mech, lists.pluck

test("1. A fight between a mech and a person on foot is refused. Troops that face a mech are minions, and their attacks add to its focus penalty", function(t)
  t:fails(function() S.fight(t, { mech("A", "red"), S.driver("B", "blue") }) end, "a mech against a person is no fight")
  t:fails(function() S.fight(t, { S.soul("A", "red"), S.minion("B", "blue") }) end, "a mech against a person is no fight")
  local f = S.fight(t, { mech("A", "red"), S.minion("M", "blue") })
  f:force { defense = S.faces(4, 2) }:act("attack", "M", "A")
  t:equal(f.A.focus, 1)
end)

test("2. A large beast or a boss has the same sheet as a mech, but no bond dice", function(t)
  for _, kind in ipairs({ "beast", "boss" }) do
    local f = S.overdrive(S.duel(t, {}, { kind = kind }), "B")
    t:equal(f.B.overdrive, true, kind)
    t:fails(function() S.duel(t, {}, { kind = kind, bond = 1 }) end, "has no bond dice")
  end
end)

test("3. The limit of once per phase applies to the actions that a unit chooses. It does not limit defense rolls or damage", function(t)
  local f = S.fight(t, {
    mech("A", "red", { reflex = 3, answers = { major = "attack", weapon = "blade" } }),
    mech("B", "red", { answers = { major = "attack", weapon = "blade" } }),
    mech("C", "blue", { reflex = 1 }),
  })
  S.clash(f, { 4, 1 }, { 4, 0 }, { damage = { 1, 2 } })
  S.clash(f, { 4, 1 }, { 3, 0 }, { damage = { 2, 2 } }):next_round()
  t:equal(each(f:events("strike"), "attacker"), { "A", "B" })
  t:equal(f.C.hp, 20 - 3 - 4)
end)

test("4. What the game calls a turn is a whole round, in which everyone acts once", function(t)
  local f = S.trio(t):next_round()
  t:equal(S.story(f, "fight.round", "turn"), { "fight.round", "turn", "turn", "turn", "fight.round" })
end)

test("5. The turn order is worked out at each setup, by Reflex and then by Will, and holds for that round", function(t)
  local f = S.trio(t, { reflex = 2, will = 1 }, { reflex = 2, will = 4 }, { reflex = 3, will = 1 }):start()
  t:equal(f:order(), { "C", "B", "A" })
  f.A.reflex = 9
  f:next_round()
  t:equal(each(f:events("turn"), "unit"), { "C", "B", "A" })
  t:equal(f:order(), { "A", "C", "B" })
end)

test("6. If Reflex and Will are equal, the unit with lower current HP goes first. A mech in overdrive counts as having 0 HP", function(t)
  local f = S.trio(t, { hp = 20 }, { hp = 30 }, { hp = 10 }):start()
  t:equal(f:order(), { "C", "A", "B" })
  t:equal(S.overdrive(f, "B"):next_round():order(), { "B", "C", "A" })
end)

test("7. Players go first only when Reflex, Will and HP all tie (option players_first)", function(t)
  local function first(player, mode)
    player.player = true
    return S.duel(t, {}, player, { players_first = mode }):start():order()[1]
  end
  t:equal({ first({}), first({ hp = 21 }), first({ will = 2 }) }, { "B", "A", "A" })
  t:equal({ first({ will = 2 }, "reflex_tie"), first({ reflex = 1 }, "reflex_tie") }, { "B", "A" })
  t:equal({ first({ reflex = 1 }, "always"), first({ answers = { delay = true } }, "always") }, { "B", "A" })
  t:equal(first({}, "never"), "A")
end)

test("8. Units that are still tied act in the order of the encounter", function(t)
  t:equal(S.fight(t, { mech("Z", "red"), mech("A", "blue"), mech("M", "red") }):start():order(), { "Z", "A", "M" })
end)

test("9. All units declare at the same time, at setup, whether they delay. A delay lasts for that round only", function(t)
  local f = S.duel(t, { reflex = 5 }, { reflex = 1 }):answer("A", { delay = true }):start()
  t:equal(f:order(), { "B", "A" })
  t:equal(f:next_round():order(), { "A", "B" })
  t:equal(#f:asked("delay"), 4)

  local peeking = S.mech("B", "blue", { tactics = "peeking_tactics.lua" })
  peeking.answers.delay = nil
  f = S.fight(t, { mech("A", "red", { answers = { delay = true } }), peeking }):start()
  t:equal({ f.A.delayed, f.B.delayed }, { true, false }, "B cannot see A's choice")
end)

test("10. A unit that delays keeps all its reflex dice", function(t)
  local f = S.duel(t, {}, { reflex = 3, answers = { delay = true, reflex_dice = 9 } })
  S.clash(f, { 4, 0 }, { 7, 0 }):act("attack", "A", "B")
  t:equal(f.B.reflex_spent, 3)
end)

test("11. Units that delay are ordered among themselves by their real Reflex, then by Will, then by HP", function(t)
  local function delaying(name, changes)
    changes.answers = { delay = true }
    return mech(name, "red", changes)
  end
  local f = S.fight(t, {
    delaying("A", { reflex = 3, will = 1 }), delaying("B", { reflex = 3, will = 2 }),
    delaying("C", { reflex = 3, will = 2, hp = 9 }), delaying("D", { reflex = 4, will = 1 }), mech("E", "blue", { reflex = 1 }),
  })
  t:equal(f:start():order(), { "E", "D", "C", "B", "A" })
end)

test("a unit with Reflex 0 acts before those who delay, however many they are", function(t)
  local slow = mech("Z", "blue", { reflex = 0, will = 5 })
  local a = mech("A", "red", { reflex = 3, will = 1, answers = { delay = true } })
  local b = mech("B", "red", { reflex = 2, will = 9, answers = { delay = true } })
  t:equal(S.fight(t, { a, slow }):start():order(), { "Z", "A" })
  t:equal(S.fight(t, { b, slow }):start():order(), { "Z", "B" })
  t:equal(S.fight(t, { a, b, slow }):start():order(), { "Z", "A", "B" })
end)

test("which of two units acts first never depends on who else is in the fight", function(t)
  local state = 7
  local function pick(choices)
    state = state * 16807 % 2147483647
    return choices[state % #choices + 1]
  end
  for _, mode in ipairs({ "tie", "reflex_tie", "always", "never" }) do
    local units = {}
    for i = 1, 6 do
      units[i] = mech("U" .. i, i % 2 == 0 and "red" or "blue", {
        reflex = pick({ 0, 0, 1, 2 }), will = pick({ 1, 5 }), hp = pick({ 10, 20 }), player = pick({ true, false }),
        answers = { delay = pick({ true, false }) },
      })
    end
    local function order(some) return lists.pluck(S.fight(t, some, { players_first = mode }):start():order(), "name") end
    local whole = order(units)
    for i = 1, 5 do
      local pair = { units[i].name, units[i + 1].name }
      t:equal(order({ units[i], units[i + 1] }), lists.filter(whole, function(name) return lists.contains(pair, name) end), mode)
    end
  end
end)

test("12. The minor action comes before the major action, and either may be skipped", function(t)
  local f = S.duel(t, { reflex = 3, engagement = 2 }):answer("A", { minor = "engage", major = "attack", weapon = "blade" })
  S.clash(f, { 4, 0 }, { 4, 0 }):next_round()
  t:equal(S.story(f, "turn", "engage", "strike"), { "turn", "engage", "strike", "turn" })
end)

test("13. A unit may spend its major action on a second minor action, but it never gets a third action", function(t)
  local f = S.duel(t, { reflex = 3, engagement = 2, connected = false })
  f:answer("A", { minor = "connect", major = "engage" }):next_turn()
  t:equal(S.story(f, "connect", "engage", "strike"), { "connect", "engage" })
  t:equal({ #f:asked("minor"), #f:asked("major") }, { 1, 1 })
  t:equal(f:asked("minor")[1].options, { "none", "engage", "connect" }, "no major action is offered as the minor")
end)

test("14. Damage is settled within the major action, before cleanup", function(t)
  local f = S.duel(t, { reflex = 3, answers = { major = "attack", weapon = "blade" } }):start()
  f.A.aflame = 1
  S.clash(f, { 4, 1 }, { 4, 0 }, { damage = { 1, 1 } }):next_turn()
  t:equal(S.story(f, "damage", "scorched"), { "damage", "scorched" })
end)

test("15. There is a damage phase only when someone deals damage", function(t)
  local f = S.duel(t, {}, { arts = { "reliquary_ward" } })
  S.clash(f, { 4, 2 }, { 4, 2 }):act("attack", "A", "B")
  t:equal({ #f:events("damage"), #f:asked("use_auto") }, { 0, 0 })
end)

test("16. Cleanup follows each unit's main phase", function(t)
  local f = S.duel(t):start()
  f.A.aflame, f.B.aflame = 1, 1
  t:equal(S.story(f:next_round(), "turn", "scorched"), { "turn", "scorched", "turn", "scorched" })
end)

test("17. A unit that goes down before its place in the order is skipped", function(t)
  local f = S.trio(t, { reflex = 3, answers = { major = "attack", target = "B", weapon = "blade" } }, { hp = 2 })
  S.clash(f, { 4, 1 }, { 4, 0 }, { damage = { 1, 1 } }):next_round()
  t:equal(each(f:events("turn"), "unit"), { "A", "C" })
  t:equal(f.round, 2)
end)

test("18. An art of auto timing interrupts whatever phase is under way, and uses no action", function(t)
  local f = S.trio(t, { reflex = 3, answers = { major = "attack", target = "B", weapon = "blade" } }, {},
    { arts = { "bodyguard" }, answers = { use_auto = true } })
  S.clash(f, { 4, 0 }, { 4, 0 }):next_round()
  t:equal(S.story(f, "turn", "strike", "auto_art", "attack_roll"), { "turn", "strike", "auto_art", "attack_roll", "turn", "turn" })
end)

test("19. Auto effects resolve for the acting side first, and then in turn order. Each resolves only once for one trigger", function(t)
  local function watcher(name, side, reflex)
    return mech(name, side, { reflex = reflex, arts = { { name = "watch", timing = "auto", trigger = "attack" } },
      answers = { use_auto = true } })
  end
  local f = S.fight(t, { watcher("A", "red", 1), watcher("B", "blue", 3), watcher("C", "red", 2), watcher("D", "blue", 4) })
  S.clash(f, { 4, 0 }, { 4, 0 }):act("attack", "A", "B")
  t:equal(each(f:events("auto_art"), "unit"), { "C", "A", "D", "B" })
end)

test("auto arts can be triggered at setup, at each cleanup and at the end of the round", function(t)
  local arts = {}
  for i, trigger in ipairs({ "end", "cleanup", "setup" }) do arts[i] = { name = trigger, timing = "auto", trigger = trigger } end
  local f = S.duel(t, { arts = arts, answers = { use_auto = true } }):next_round()
  t:equal(each(f:events("auto_art"), "art"), { "setup", "cleanup", "cleanup", "end", "setup" })
end)

test("20. A mech starts ready. A mech that is not ready must connect and then revive before it can attack or counter (option start_ready)", function(t)
  t:equal(S.duel(t):refusal("attack", "A", "B"), nil)
  for _, f in ipairs({ S.duel(t, { connected = false, dormant = true }), S.duel(t, {}, {}, { start_ready = false }) }) do
    t:contains(f:refusal("attack", "A", "B"), "connect first")
    t:contains(f:refusal("revive", "A"), "connect first")
    t:contains(f:act("connect", "A"):refusal("attack", "A", "B"), "revive it first")
    t:equal(f:act("revive", "A"):refusal("attack", "A", "B"), nil)
  end
  local f = S.duel(t, {}, { dormant = true })
  S.clash(f, { 4, 0 }, { 4, 1 }):act("attack", "A", "B")
  t:equal(#f:asked("counter"), 0)
  t:equal(f:next_round():asked("major")[2].options, { "none", "withdraw", "revive" })
  t:equal(#f:asked("minor"), 0, "revive is no minor action")
end)

test("21. The fight ends when at most one side has anyone standing or about to return", function(t)
  local f = S.fight(t, { mech("A", "red"), mech("B", "blue", { hp = 2 }), mech("C", "green", { hp = 2 }) })
  t:equal(S.wound(f, "A", "B", { 1, 1 }).outcome, nil, "two sides still stand")
  S.clash(f, { 4, 0 }, { 4, 1 }, { damage = { 1, 1 } }):act("attack", "C", "A")
  t:equal(f.outcome, "red", "after a counter")

  f = S.trio(t, {}, {}, { hp = 2, arts = { "field_repair" } }):start()
  f.B.hp = 0
  f:force { healing = { 1, 1 } }:act("art", "C", "field_repair", "B")
  t:equal({ f.B.down, f.C.down, f.outcome or "open" }, { true, true, "open" }, "B is about to return")

  local function with_auto(hp, cost)
    return { hp = hp, arts = { { name = "last", timing = "auto", trigger = "setup", cost = cost } }, answers = { use_auto = true } }
  end
  t:equal(S.duel(t, with_auto(3, 3), with_auto(3, 3)):start().outcome, "blue", "after an auto effect")

  f = S.overdrive(S.overdrive(S.duel(t), "A"), "B"):pin("A", { release_overdrive = true }):pin("B", { release_overdrive = true })
  t:equal(f:act("withdraw", "A").outcome, "blue", "after the first release between actions")
  t:equal(S.overdrive(S.duel(t), "A"):act("release", "A").outcome, "blue", "after a release")
end)

test("when no side has anyone left, the fight is a draw", function(t)
  local s = t:session()
  local function die(name, other)
    local f = S.overdrive(s:fight(S.encounter({ mech(name, "red"), mech(other, "blue") })), name)
    f[name].lp = 0
    f:finish()
  end
  die("A", "X")
  die("B", "Y")
  t:equal(s:fight(S.encounter({ mech("A", "red"), mech("B", "blue") })):finish().outcome, "draw")
end)

test("a mech that an unfinished fight left at 0 HP starts the next one down", function(t)
  local s, encounter = t:session(), S.encounter({ mech("A", "red"), mech("B", "blue") })
  S.overdrive(s:fight(encounter, { set = { max_rounds = 1 } }), "B"):finish()
  t:equal(s:fight(encounter):start().outcome, "red")
end)

test("a fight that outlasts max_rounds is unfinished", function(t)
  local f = t:fight(S.encounter({ mech("A", "red"), mech("B", "blue") }), { set = { max_rounds = 3 } }):finish()
  t:equal({ f.outcome, f.round }, { "unfinished", 3 })
end)
