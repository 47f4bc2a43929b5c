-- A house rule forbids standing up, moving, or a kind of maneuver by adjusting one rule.
local S = require("support")

local function hindered(t, hindrance, a, b)
  local f = S.duel(t, a, b, {}, { "houses/hindrances.lua" })
  f.A[hindrance] = true
  return f
end

test("posture.refusal bars every way of standing up, and no other change", function(t)
  local f = hindered(t, "pinned", { posture = "crouching", weapons = { S.SWORD, S.KNIFE } })
  for _, command in ipairs({
    { "rise", "A" }, { "change_posture", "A", "standing" }, { "attack", "A", "B", "stand" }, { "feint", "A", "B", "stand" },
    { "evaluate", "A", "B", "stand" }, { "concentrate", "A", "stand" }, { "all_out_defense", "A", "parry", "stand" },
    { "ready", "A", "knife", "stand" },
  }) do
    t:equal(f:refusal(unpack(command)), "A is pinned", command[1])
  end
  t:equal(f:act("concentrate", "A", "kneel").A.posture, "kneeling")
end)

test("movement.refusal bars moves, steps, entering close combat and retreats", function(t)
  local f = hindered(t, "rooted", { weapons = { S.KNIFE } })
  for _, command in ipairs({
    { "move", "A", "back", 1 }, { "move", "A", "side", "B" }, { "concentrate", "A", "back" }, { "attack", "A", "B" },
    { "all_out_defense", "A", "dodge", "back", 1 },
  }) do
    t:equal(f:refusal(unpack(command)), "A is rooted", command[1])
  end
  S.act(f, S.STOPPED, "attack", "B", "A")
  t:equal(S.asked(f, "retreat").refusals["true"], "A is rooted")
  t:equal(f:act("move", "A", "turn").A.facing, "left")
  f = hindered(t, "rooted", {}, { position = 0 }):act("concentrate", "A", "leave")
  t:equal({ f.A.position, f.A.close_with }, { 0 }, "close combat ends, though it cannot step away")
end)

test("maneuver.refusal bars any maneuver but Do Nothing", function(t)
  local f = hindered(t, "cowed")
  t:equal(f:refusal("attack", "A", "B"), "A is too cowed for attack")
  t:contains(f:refusal("wait", "A"), "too cowed")
  t:equal({ f:refusal("all_out_defense", "A", "dodge"), f:refusal("do_nothing", "A") }, {})
end)
