local S = require("support")

--- Makes the fights of one session. A is at 0 m, between B at 1 m and C at -5 m.
local function chain(t)
  local session = t:session()
  return function()
    return session:fight({ ruleset = "hahen", unit = {
      S.fighter("A", "red", { speed = 3, position = 0 }),
      S.fighter("B", "blue", { speed = 2, position = 1 }),
      S.fighter("C", "blue", { speed = 1, position = -5 }),
    } }):start()
  end, session
end

local function knock_out(f, name, injury) return S.act(f, { knockdown = 18 }, "injure", name, injury) end

test("a fighter who was knocked out at 0 HP or less starts the next fight unconscious, until the session is reset", function(t)
  local next_fight, session = chain(t)
  knock_out(knock_out(next_fight(), "B", 20), "A", 7):finish()
  local f = next_fight()
  t:equal({ f.B.hp, f.B.unconscious, f.B.posture, f.A.facing }, { -8, true, "lying", "left" })
  t:contains(f:log(), "B is still unconscious, at -8 HP.")
  knock_out(f, "C", 7):finish()
  f = next_fight()
  t:equal(f.B.unconscious, true, "and the one after")
  knock_out(f, "C", 7):finish()
  session:reset()
  t:equal(next_fight().B.unconscious, false)
end)

test("one who has HP left has come round, in time to be faced, and the dead stay dead", function(t)
  local next_fight = chain(t)
  knock_out(next_fight():act("injure", "C", 72), "B", 7):finish()
  local f = next_fight()
  t:equal({ f.B.hp, f.B.unconscious, f.B.posture, f:last("starts_awake").unit }, { 5, false, "standing", "B" })
  t:equal({ f.C.life, f.C.posture, f:last("starts_out").state }, { "dead", "lying", "dead" })
  next_fight = chain(t)
  knock_out(knock_out(next_fight(), "B", 7), "C", 7):finish()
  t:equal(next_fight().A.facing, "right")
end)

test("one who ended the last fight conscious, but hurt or tired, starts so, and the log says it", function(t)
  local next_fight = chain(t)
  local f = next_fight()
  f.B.hp, f.C.fp = -2, 1
  knock_out(f, "A", 7):finish()
  f = next_fight()
  t:equal({ f.B.unconscious, f:last("starts_near_collapse").hp }, { false, -2 })
  t:equal(lists.pluck(f:events("starts_halved"), "state"), { "reeling", "very_tired" })
end)

test("a newcomer wakes no one who was knocked out in this fight", function(t)
  local f = knock_out(chain(t)(), "B", 7):add(S.fighter("D", "red", { speed = 4 }))
  t:equal(f:next_round().B.unconscious, true)
end)
