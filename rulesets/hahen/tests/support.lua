-- Builders for the tests. Their fighters dodge, never retreat and do nothing unless told, so that a test
-- states all that matters to it.
local support = {}

---@param base table
---@param changes? table
---@return table
function support.over(base, changes)
  local result = {}
  for _, source in ipairs({ base, changes }) do
    for key, value in pairs(source) do result[key] = value end
  end
  return result
end

local over = support.over

support.SWORD = { name = "sword", skill = 14, damage = "1d", type = "cr" }
support.FOIL = over(support.SWORD, { name = "foil", fencing = true })
support.KNIFE = over(support.SWORD, { name = "knife", reach = "C" })
support.PIKE = over(support.SWORD, { name = "pike", reach = "1-3" })
support.BOW = { name = "bow", skill = 14, damage = "1d", type = "cr", acc = 2, bulk = -6, range = { 500, 1000 }, hands = 2 }
support.DART = { name = "dart", skill = 14, damage = "1d", type = "cr", range = { 10, 20 }, thrown = true, weight = 2 }
support.SHIELD = { skill = 12, db = 2 }
support.BUCKLER = { skill = 12, db = 2, strapped = false }

--- Every attribute is 12, so Move is 6 and Dodge 9. The sword has skill 14, Parry 10 and 1d crushing.
---@param name string
---@param side string
---@param changes? table
---@return table
function support.fighter(name, side, changes)
  local sheet = over({ name = name, side = side, st = 12, dx = 12, iq = 12, ht = 12, encumbrance = 0, weapons = { support.SWORD } }, changes)
  sheet.answers = over({ maneuver = "do_nothing", defense = "dodge", retreat = false }, sheet.answers)
  return sheet
end

--- A (red, at 0 m), B (blue, at 1 m), and with sheets for them C and D (red, at -1 m). They act in that order.
---@param t table
---@param sheets? table[]
---@param options? table
---@param house? string[]
function support.fight(t, sheets, options, house)
  local units = {}
  for i = 1, math.max(2, #(sheets or {})) do
    local place = { position = ({ 0, 1, -1, -1 })[i], speed = 6.5 - i / 10 }
    units[i] = support.fighter(("ABCD"):sub(i, i), i == 2 and "blue" or "red", over(place, (sheets or {})[i]))
  end
  return t:fight({ ruleset = "hahen", unit = units, options = options or {} }, { house = house or {} }):start()
end

function support.duel(t, a, b, options, house)
  return support.fight(t, { a or {}, b or {} }, options, house)
end

--- A and B on one meter, and so in close combat.
function support.clinch(t, a, b, options)
  return support.duel(t, over({ weapons = { support.KNIFE } }, a), over({ position = 0 }, b), options)
end

--- Forces rolls by label. Each is a total of 3d6 or a list of totals, but `damage` is a list of faces.
---@param f table
---@param totals table<string, integer|integer[]>
function support.roll(f, totals)
  local faces = {}
  for label, given in pairs(totals) do
    faces[label] = {}
    for _, total in ipairs(type(given) == "table" and given or { given }) do
      if label == "damage" then
        table.insert(faces[label], total)
      else
        for die = 0, 2 do table.insert(faces[label], math.floor((total + die) / 3)) end
      end
    end
  end
  return f:force(faces)
end

--- Forces rolls, and takes an action.
function support.act(f, totals, ...)
  return support.roll(f, totals):act(...)
end

--- An attack that succeeds plainly, and is stopped by a plain 7 or else does nothing.
support.STOPPED = { attack = 7, defense = 7 }
--- An attack that succeeds plainly, beats a defense that fails plainly, and rolls a 1 for damage.
support.LANDS = { attack = 7, defense = 16, damage = 1 }
--- An attack that succeeds plainly and meets no defense.
support.UNOPPOSED = { attack = 7, damage = 1 }
--- An attack that fails plainly, at a target from 7 to 15.
support.MISSES = { attack = 16 }

--- The named parts of the last such roll's target, as { name = value }.
---@param f table
---@param id string
---@return table<string, integer>
function support.parts(f, id)
  local event, parts = f:last(id), {}
  for _, part in ipairs((event.skill or event.damage or event.cost).parts) do parts[part.name] = part.value end
  return parts
end

--- A attacks B, whose defense fails. Gives the named parts of that defense.
---@return table<string, integer>
function support.defense(f, ...)
  return support.parts(support.act(f, support.LANDS, "attack", "A", "B", ...), "defense_roll")
end

--- Takes an action whose attack roll of 16 misses. Gives the named parts of that roll.
---@return table<string, integer>
function support.attack(f, ...)
  return support.parts(support.act(f, support.MISSES, ...), "attack_roll")
end

--- The targets of all such rolls so far.
---@return integer[]
function support.levels(f, id)
  return lists.pluck(lists.pluck(f:events(id), "skill"), "total")
end

--- The ids of the events so far that are among these, in order.
---@return string[]
function support.story(f, ...)
  return lists.pluck(f:events(...), "id")
end

--- The last time that a question was put.
function support.asked(f, id)
  local asked = f:asked(id)
  return asked[#asked]
end

--- Makes a function that picks one of a list's entries at random, the same ones for the same seed.
---@param seed integer
---@return fun(choices: any[]): any
function support.picker(seed)
  return function(choices)
    seed = seed * 16807 % 2147483647
    return choices[seed % #choices + 1]
  end
end

return support
