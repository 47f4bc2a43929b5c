local S = require("support")

local WIDE = { traits = { "peripheral_vision" } }

local function run_round(f, where)
  return S.parts(S.act(f, S.LANDS, "move_and_attack", "A", "B", where), "defense_roll")
end

test("one maneuver can run round a foe and attack, if Move is enough", function(t)
  t:contains(S.duel(t, { move = 2 }):refusal("move_and_attack", "A", "B", "rear"), "3 movement points, and A has 2")
  t:equal(run_round(S.duel(t, { move = 3 }), "rear"), { dodge = 9, from_behind = -2 })
end)

test("13. An attacker that began its turn behind its target allows no defense. If it got there this turn, even from the side, the defense is at -2", function(t)
  local f = S.act(S.duel(t):act("move", "A", "rear", "B"), S.UNOPPOSED, "attack", "A", "B")
  t:equal({ f:last("no_defense").reason, #f:asked("defense"), f.B.hp }, { "the attack comes from behind", 0, 11 })
  t:equal(run_round(S.duel(t):act("move", "A", "side", "B"), "rear").from_behind, -2)
  f = S.act(S.duel(t, {}, { position = 4, facing = "away" }), S.UNOPPOSED, "move_and_attack", "A", "B")
  t:equal(f.B.hp, 11, "it began behind, however far off")
  f = S.act(S.duel(t, { weapons = { S.BOW } }, { position = 2, facing = "away" }), S.UNOPPOSED, "attack", "A", "B")
  t:equal(f.B.hp, 11, "and so does a shot")
  t:equal(S.defense(S.duel(t):act("move", "A", "rear", "B"):act("evaluate", "B", "A", "turn")), { dodge = 9 })
end)

test("14. A defense against an attack from the side is also at -2", function(t)
  local f = S.duel(t)
  t:equal(run_round(f, "side"), { dodge = 9, from_side = -2 })
  t:equal(S.defense(f), { dodge = 9, from_side = -2 }, "in later turns as well")
  t:equal(S.defense(S.duel(t, { weapons = { S.KNIFE } }):act("move", "A", "side", "B")).from_side, -2, "and on entering close combat")
end)

test("15. Circling a foe costs 3 points from front to rear, 2 from front to side, and 1 from side to rear, besides the distance to the foe", function(t)
  local function cost(f, where) return f:act("move", "A", where, "B"):last("circle_" .. where).cost.total end
  t:equal(cost(S.duel(t), "rear"), 3)
  local f = S.duel(t)
  t:equal({ cost(f, "side"), cost(f, "rear"), f.A.beside }, { 2, 1 })
  t:contains(f:refusal("move", "A", "rear", "B"), "there already")
  t:equal(cost(S.duel(t, {}, { position = 4 }), "rear"), 6)
  t:equal(cost(S.duel(t, {}, { position = 4 }), "side"), 5)
  t:contains(S.duel(t, {}, { position = 5 }):refusal("move", "A", "rear", "B"), "7 movement points")
  t:equal(cost(S.duel(t, { facing = "away" }), "rear"), 6, "a fighter who faces away turns first")
end)

test("16. A Move and Attack can circle a foe, with the usual -4, cap of 9 and loss of parry. A Move can circle too, but an All-Out Attack cannot", function(t)
  local f = S.duel(t, { answers = { defense = "parry" } })
  t:equal(S.attack(f, "move_and_attack", "A", "B", "rear"), { skill = 14, moving = -4, cap = -1 })
  S.act(f, S.STOPPED, "attack", "B", "A", "turn")
  t:equal({ S.asked(f, "defense").refusals.parry, f:last("dodged").unit }, { "no parry: A made a Move and Attack", "A" })
  t:equal(S.attack(S.duel(t, { weapons = { S.over(S.SWORD, { skill = 12 }) } }), "move_and_attack", "A", "B"), { skill = 12, moving = -4 })
  for _, action in ipairs({ "all_out_attack", "attack" }) do
    t:contains(S.duel(t, { move = 20 }):refusal(action, "A", "B", "rear"), "only move and move_and_attack")
  end
end)

test("17. When a fighter can defend at all, any defense works in any direction. With an option, only a dodge works against an attack from behind", function(t)
  local function options(where, b, chosen)
    local f = S.duel(t, {}, S.over({ shield = S.SHIELD }, b), chosen)
    if where then run_round(f, where) else S.defense(f) end
    return S.asked(f, "defense").options
  end
  local all, only, turned = { "dodge", "parry", "block", "none" }, { rear_defense = "dodge_only" }, S.over(WIDE, { facing = "away" })
  t:equal({ options("side"), options("rear"), options(nil, turned), options("side", {}, only) }, { all, all, all, all })
  t:equal({ options("rear", {}, only), options(nil, turned, only) }, { { "dodge", "none" }, { "dodge", "none" } })
end)

test("18. A shield's bonus counts against attacks from any direction. With the option of ruling 17, it does not count against attacks from behind", function(t)
  local function bonus(where, options) return run_round(S.duel(t, {}, { shield = S.SHIELD }, options), where).shield or 0 end
  local only = { rear_defense = "dodge_only" }
  t:equal({ bonus("side"), bonus("rear"), bonus("side", only), bonus("rear", only) }, { 2, 2, 2, 0 })
end)

test("19. Peripheral vision cancels the -2 of rulings 13 and 14. It also allows a defense at -2 against an attacker that began its turn behind", function(t)
  t:equal(run_round(S.duel(t, {}, WIDE), "side"), { dodge = 9 })
  t:equal(run_round(S.duel(t, {}, WIDE), "rear"), { dodge = 9 })
  t:equal(S.defense(S.duel(t, {}, WIDE):act("move", "A", "rear", "B")), { dodge = 9, from_behind = -2 })
  t:equal(run_round(S.duel(t, WIDE), "rear").from_behind, -2, "the attacker's trait is no help to the target")
end)
