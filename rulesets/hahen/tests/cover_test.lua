-- Getting past foes: an ally's cover, the price of each way round, and a foe at the fighter's side.
local S = require("support")

--- A has fled to -3 m. C holds 0 m against B, who is at 1 m.
local function covered(t, b)
  return S.fight(t, { {}, b or {}, { position = 0 } }):act("move", "A", "back", 3)
end

--- The points that a fighter's last movement cost.
local function spent(f) return f:last("advance", "turn_and_advance", "detour", "circle_side", "circle_rear").cost.total end

test("an ally covers a retreat: 3 m, 1 for circling and 3 for the change of facing are too much for Move 6", function(t)
  t:equal(covered(t):refusal("move_and_attack", "B", "A", "detour"),
    "that takes 7 movement points, and B has 6; going on past C is a detour, which costs a change of facing")
  t:equal(covered(t):refusal("move_and_attack", "B", "A"), "C is in the way; go round with detour", "no other movement gets there")
  t:contains(covered(t):refusal("all_out_attack", "B", "A"), "C is in the way")
  local f = S.act(covered(t, { move = 7 }), S.UNOPPOSED, "move_and_attack", "B", "A", "detour")
  t:equal({ spent(f), f.B.position, f.A.hp }, { 7, -2, 11 })
  f = S.act(S.duel(t):act("move", "A", "back", 3), S.UNOPPOSED, "move_and_attack", "B", "A")
  t:equal(spent(f), 3, "with no cover")
end)

test("making for the runner's rear or side is the same detour", function(t)
  t:contains(covered(t):refusal("move_and_attack", "B", "A", "rear"), "7 movement points")
  t:contains(covered(t):refusal("move_and_attack", "B", "A", "side"), "8 movement points")
  t:contains(covered(t):refusal("move", "B", "enter", "A"), "C is in the way")
end)

test("foes who share a meter are circled together, with no detour", function(t)
  t:equal(spent(S.fight(t, { {}, {}, { side = "blue", position = 1 } }):act("move", "A", "rear", "B")), 3)
end)

test("a detour counts towards the half of Move that ends the free final turn", function(t)
  t:equal(spent(S.duel(t, { move = 15 }):act("move", "A", "detour_and_turn", 3)), 7)
  t:equal(spent(S.duel(t, { move = 14 }):act("move", "A", "detour_and_turn", 3)), 10)
end)

test("each way round a foe costs the same in both directions, whichever way the line runs", function(t)
  for _, position in ipairs({ 1, -1 }) do
    local function after(facing, ...)
      local f, costs = S.duel(t, {}, { position = position, facing = facing }), {}
      for _, command in ipairs({ ... }) do table.insert(costs, spent(f:act("move", "A", unpack(command)))) end
      return costs
    end
    local side, rear, across = { "side", "B" }, { "rear", "B" }, { "detour_and_turn", 2 }
    t:equal(after("toward", rear, across), { 3, 3 }, "front to rear, and back")
    t:equal(after("toward", side, rear, side, across), { 2, 1, 1, 2 }, "by way of the side, and back")
    t:equal(after("away", side, rear), { 1, 1 }, "rear to side, and back")
    t:equal(after("toward", side, across), { 2, 1 }, "the word for it does not matter")
  end
  t:equal(spent(S.duel(t, {}, { position = 4, facing = "away" }):act("move", "A", "side", "B")), 3 + 1)
end)

test("a fight and its mirror image allow the same movements, at the same price", function(t)
  local pick = S.picker(12)
  local commands = {
    { "forward", 1 }, { "forward", 3 }, { "back", 2 }, { "turn" }, { "detour", 3 }, { "detour_and_turn", 2 }, { "detour_and_turn", 4 },
    { "side", "B" }, { "rear", "B" }, { "side", "A" }, { "rear", "A" }, { "enter", "B" }, { "rear", "C" },
  }
  local moved = 0
  for _ = 1, 5 do
    local b, c, facing = pick({ 1, 2, 3 }), pick({ -2, -1, 4, 5 }), pick({ "toward", "away" })
    local function fight(way)
      return S.fight(t, { { move = 9 }, { position = b * way, facing = facing }, { side = "blue", position = c * way } })
    end
    local one, other = fight(1), fight(-1)
    for _ = 1, 30 do
      local actor, command = pick({ "A", "B" }), pick(commands)
      local refused = one:refusal("move", actor, unpack(command)) ~= nil
      t:equal(other:refusal("move", actor, unpack(command)) ~= nil, refused)
      if not refused then
        moved = moved + 1
        one:act("move", actor, unpack(command))
        other:act("move", actor, unpack(command))
        t:equal(one[actor].position + other[actor].position, 0)
        t:ok(one[actor].facing ~= other[actor].facing)
      end
    end
    local function prices(f) return lists.pluck(f:events("advance", "turn_and_advance", "detour", "circle_side", "circle_rear"), "cost") end
    t:equal(prices(one), prices(other))
  end
  t:ok(moved > 30, "enough of the movements were allowed")
end)

-- A foe at the side

--- A, at 0 m, is at the side of B, who is at 1 m and faces left.
local function flanked(t, b) return S.duel(t, {}, b):act("move", "A", "side", "B") end

test("a foe at the side does not block a step or a move straight ahead, and is then behind", function(t)
  local f = flanked(t):act("concentrate", "B", "forward")
  t:equal({ f.B.position, f.A.facing, f.A.beside, f.B.close_with }, { 0, "left" })
  t:equal(f:refusal("move", "B", 2), nil, "the way ahead stays open")
  t:contains(f:refusal("concentrate", "B", "back"), "A is in the way")
  t:equal(S.act(f, S.over(S.UNOPPOSED, { concentration = 9 }), "attack", "A", "B").B.hp, 11)
  f = flanked(t):act("move", "B", 6)
  t:equal({ f.B.position, spent(f), f.A.facing }, { -5, 6, "left" })
end)

test("a fighter who steps past the foe at its side has to turn to attack it", function(t)
  t:contains(flanked(t):refusal("attack", "B", "A", "forward"), "not in front")
  t:equal(S.parts(S.act(flanked(t), S.LANDS, "attack", "B", "A", "forward_and_turn"), "defense_roll"), { dodge = 9 })
end)

test("a foe at the side does not block a retreat", function(t)
  local f = S.fight(t, { {}, { answers = { retreat = true }, traits = { "peripheral_vision" } }, { position = 2 } })
  f.B.facing = "left"
  S.act(f:act("move", "A", "side", "B"), S.STOPPED, "attack", "C", "B")
  t:equal({ f.B.position, S.parts(f, "defense_roll").retreat }, { 0, 3 })
end)

test("that foe is still in the way of others, and of a fighter who turns to it or runs round it", function(t)
  local f = S.fight(t, { {}, {}, { side = "blue", position = 1 } }):act("move", "A", "side", "B")
  t:contains(f:refusal("move", "C", 2), "A is in the way")
  t:contains(f:refusal("move", "A", 2), "is in the way")
  t:contains(flanked(t, { facing = "away" }):refusal("move", "B", "back", 2), "A is in the way")
  f = flanked(t):act("move", "B", "rear", "A")
  t:equal({ spent(f), f.B.position, f.A.facing }, { 3, -1, "right" })
end)

-- Refusals

test("with no distance given, the refusal is about the distance that would have served", function(t)
  local f = S.fight(t, { {}, { position = 5 }, { side = "blue", position = 3 } })
  t:equal(f:refusal("move_and_attack", "A", "B", "forward"), "C is in the way; stop short, or go round with detour")
  t:contains(f:refusal("move_and_attack", "A", "B", "detour"), "8 movement points")
  t:contains(f:refusal("move", "A", "detour"), "8 movement points")
  t:contains(S.duel(t, { facing = "away" }, { position = 5 }):refusal("move_and_attack", "A", "B"), "7 movement points")
  t:contains(f:refusal("move", "A", "detour", 3), "is taken by C", "a distance that is given is the one that is refused")
end)

test("a refusal advises only what can be done", function(t)
  t:equal(S.duel(t):refusal("move", "A", 1), "B is in the way, and no one passes through a foe")
  t:equal(S.duel(t):refusal("move", "A", 2), "B is in the way; go round with detour")
  t:equal(S.duel(t, { facing = "away" }, { position = 2 }):refusal("move", "A", "back", 3), "B is in the way; stop short")
  t:contains(S.duel(t, { move = 2 }):refusal("move", "A", "back", 1), "has to turn about first")
  t:contains(S.duel(t, { move = 2 }):refusal("move", "A", "rear", "B"), "too far for one turn")
end)
