-- However a fight is laid out, a fighter who is left to its tactics comes to blows with foes that it can catch.
local S = require("support")

local LAYOUTS = 12

local WEAPONS = {
  { S.SWORD }, { S.KNIFE }, { S.PIKE }, { S.BOW }, { S.DART }, {},
  { { base = "two_handed_spear", skill = 14 } }, { { base = "greatsword", skill = 14 } }, { S.over(S.SWORD, { reach = "2" }) },
}

-- A foe stands still, backs away a step at a time, or runs at 2 m a turn.
local CONDUCTS = {
  {},
  { answers = { maneuver = "concentrate", movement = "back" } },
  { facing = "away", answers = { maneuver = "move", movement = "forward", meters = 2 } },
}

test("tactics attack within eight seconds", function(t)
  local pick = S.picker(5)
  for layout = 1, LAYOUTS do
    local a = S.fighter("A", "red", {
      position = 0, move = 9, speed = 9, weapons = pick(WEAPONS), facing = pick({ "toward", "away" }),
      posture = pick({ "standing", "standing", "kneeling", "lying" }), tactics = pick({ "flanker", "reckless", "timid" }),
    })
    a.answers = nil
    local b = S.fighter("B", "blue", S.over({ speed = 6, position = pick({ 0, 1, 2, 3, 6 }) }, pick(CONDUCTS)))
    local c = S.fighter("C", "blue", S.over({ speed = 5, position = pick({ -3, -1, 1, 2, 4 }) }, pick(CONDUCTS)))
    local f = t:fight({ ruleset = "hahen", unit = { a, b, c }, options = { boundary = 99 } }, { seed = layout }):start()
    while f.round <= 8 and not f:last("attack_roll") do f:next_round() end
    t:ok(f:last("attack_roll"), "layout " .. layout)
  end
end)
