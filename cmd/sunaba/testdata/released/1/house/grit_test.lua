local function duel(t)
  local function fighter(name, side, position, dx)
    return {
      name = name, side = side, st = 10, dx = dx, iq = 10, ht = 10, position = position, traits = { "thick_hide" },
      weapons = { { name = "stick", skill = 12, reach = "1", damage = "1d", type = "cr" } },
    }
  end
  return t:fight({ ruleset = "hahen", unit = { fighter("A", "red", 0, 11), fighter("B", "blue", 1, 10) } }, { house = { "grit.lua" } })
end

test("breathing trades FP for HP", function(t)
  local f = duel(t):start()
  f.A.hp = 5
  f:act("breathe", "A")
  t:equal({ f.A.hp, f.A.fp }, { 6, 8 })
end)

test("13 hits at skill 12 when near, and straining makes Dodge 8 into 10", function(t)
  local f = duel(t):pin("B", { defense = "dodge", retreat = false, strain = true })
  f:force { attack = { 4, 4, 5 }, defense = { 3, 3, 4 } }:act("attack", "A", "B")
  t:equal({ #f:events("dodged"), f.B.fp }, { 1, 9 })
end)

test("a thick hide stops a stick", function(t)
  local f = duel(t):pin("B", { defense = "none" })
  f:force { attack = { 3, 3, 3 }, damage = { 6 } }:act("attack", "A", "B")
  t:equal({ #f:events("hit"), f.B.hp }, { 1, 10 })
end)
