-- Builders for the tests. Their units answer every question in the plainest way, so that a test
-- states all that matters to it.
local support = {}

---@alias SheetBuilder fun(name: string, side: string, changes?: table): table

local function merged(base, changes)
  local result = {}
  for key, value in pairs(base) do result[key] = value end
  for key, value in pairs(changes or {}) do result[key] = value end
  return result
end

local PLAIN_ANSWERS = {
  delay = false, minor = "none", major = "none", reflex_dice = 0, bond_dice = 0, counter = true,
  at_zero_hp = "down", release_overdrive = false, extra_recovery = 0, use_auto = false,
}

local function unit(base, name, side, changes)
  local sheet = merged(base, changes)
  sheet.name, sheet.side, sheet.answers = name, side, merged(PLAIN_ANSWERS, sheet.answers)
  return sheet
end

support.BLADE = { name = "blade", kind = "melee", attribute = "body", damage = "2d6" }
support.GUN = { name = "gun", kind = "ranged", attribute = "technique", damage = "2d6" }
support.SCYTHE = { name = "scythe", kind = "melee", attribute = "body", damage = "2d6", area = true }
support.MORTAR = { name = "mortar", kind = "ranged", attribute = "magic", damage = "2d6", area = true }

--- Melee 4, Shooting 3, Reflex 2, HP 20, LP 5, a blade and a gun, no attack or defense; in engagement 1.
---@type SheetBuilder
function support.mech(name, side, changes)
  return unit({
    body = 3, technique = 2, magic = 2, will = 3, melee = 4, shooting = 3, reflex = 2, hp = 20, lp = 5,
    engagement = 1, weapons = { support.BLADE, support.GUN },
  }, name, side, changes)
end

--- Fixed scores of 2, HP 10 and a pike of 6 damage; in engagement 1.
---@type SheetBuilder
function support.minion(name, side, changes)
  return unit({
    kind = "minion", melee = 2, shooting = 2, reflex = 1, hp = 10, engagement = 1,
    weapons = { { name = "pike", kind = "melee", attribute = "body", damage = 6 } },
  }, name, side, changes)
end

--- Melee 4, Shooting 3, Reflex 2, on foot.
---@type SheetBuilder
function support.driver(name, side, changes)
  return unit({ kind = "driver", melee = 4, shooting = 3, reflex = 2 }, name, side, changes)
end

--- Body 2, on foot.
---@type SheetBuilder
function support.soul(name, side, changes)
  return unit({ kind = "soul", body = 2 }, name, side, changes)
end

function support.encounter(units, options)
  return { ruleset = "cadaver", unit = units, options = options or {} }
end

function support.fight(t, units, options)
  return t:fight(support.encounter(units, options))
end

--- The mechs A (red) and B (blue).
function support.duel(t, a, b, options)
  return support.fight(t, { support.mech("A", "red", a), support.mech("B", "blue", b) }, options)
end

--- The mechs A (red), and B and C (blue): the fight goes on when one of the two falls.
function support.trio(t, a, b, c, options)
  return support.fight(t, { support.mech("A", "red", a), support.mech("B", "blue", b), support.mech("C", "blue", c) }, options)
end

--- The faces of `count` dice, of which `successes` succeed. The rest show the highest miss.
function support.faces(count, successes)
  local faces = {}
  for i = 1, count do faces[i] = i <= successes and 5 or 4 end
  return faces
end

--- Forces one clash, each side as { dice, successes }, and any other rolls by label.
function support.clash(f, attack, defense, others)
  return f:force(merged({ attack = support.faces(unpack(attack)), defense = support.faces(unpack(defense)) }, others))
end

--- `attacker` (4 dice) hits `target` (4 dice, less its focus penalty) in melee, with these damage faces.
function support.wound(f, attacker, target, damage)
  support.clash(f, { 4, 1 }, { math.max(1, 4 - f[target].focus), 0 }, { damage = damage })
  return f:act("attack", attacker, target)
end

--- Takes a mech to 0 HP and into overdrive.
function support.overdrive(f, name)
  f:start():answer(name, { at_zero_hp = "overdrive" })
  f[name].hp = 0
  return f
end

--- The ids of the events so far that are among the wanted ones, in order.
function support.story(f, ...)
  return lists.pluck(f:events(...), "id")
end

return support
