-- The character sheet: what an encounter says about a unit, and the stats that a fight can change.
local common = require("common")
local lasting = require("lasting")

sheet("kind", {
  doc = "What the unit is. A driver, a squad and a soul fight on foot (生身戦).",
  values = { "mech", "boss", "beast", "minion", "driver", "squad", "soul" },
  default = "mech",
  check = function(unit)
    local first = fight.units()[1]
    if common.on_foot(unit) ~= common.on_foot(first) then
      return ("%s is a %s and %s is a %s, but a mech against a person is no fight; "
        .. 'give troops that face a mech kind = "minion"'):format(unit.name, unit.kind, first.name, first.kind)
    end
  end,
})

sheet("player", { doc = "A player runs the unit, which can break a tie in the turn order.", default = false })

local function stat(name, doc, required)
  sheet(name, { doc = doc, min = 0, max = 999, default = 0, required = required })
end

local function has_driver(unit) return unit.kind ~= "soul" end

-- The Soul (魂魄).
stat("body", "Body (肉体).", function(unit) return common.mech_grade(unit) or unit.kind == "soul" end)
stat("technique", "Technique (技術).", common.mech_grade)
stat("magic", "Magic (魔力).", common.mech_grade)
stat("will", "Will (心力).", common.mech_grade)

-- The Driver (御者). A minion's Melee and Shooting are fixed scores, not dice.
stat("melee", "Melee (白兵).", has_driver)
stat("shooting", "Shooting (射撃).", has_driver)
stat("reflex", "Reflex (反射).", has_driver)

sheet("hp", {
  doc = "Hit points.",
  min = 1,
  max = 99999,
  default = 1,
  required = function(unit) return not common.on_foot(unit) end,
})

sheet("lp", {
  doc = "Life points: what the Soul has left to give in overdrive.",
  min = 0,
  max = 99999,
  default = 0,
  required = common.mech_grade,
  check = function(unit)
    if unit.kind == "minion" and unit.sheet.lp > 0 then return "a minion has no LP; remove lp" end
  end,
})

sheet("bond", {
  doc = "Bond dice (絆ダイス).",
  min = 0,
  max = 999,
  default = 0,
  check = function(unit)
    if unit.sheet.bond > 0 and unit.kind ~= "mech" and not common.on_foot(unit) then
      return "a " .. unit.kind .. " has no bond dice; remove bond"
    end
  end,
})

sheet("attack", {
  doc = "Attack power (攻撃力), by attribute.",
  index = common.ATTRIBUTES,
  min = 0,
  max = 9999,
  default = 0,
})
sheet("defense", {
  doc = "Defense (防御力), by attribute.",
  index = common.ATTRIBUTES,
  min = 0,
  max = 9999,
  default = 0,
})

item_kind("weapon", {
  doc = "A weapon (武装).",
  check = lasting.fault,
  keys = {
    kind = {
      doc = "Whether the weapon is used with Melee or with Shooting.",
      values = { "melee", "ranged" },
      required = true,
    },
    attribute = { doc = "The attribute of the weapon's damage.", values = common.ATTRIBUTES, required = true },
    damage = {
      doc = "The weapon's damage dice. A minion's weapon has a fixed number instead.",
      kind = "dice",
      required = true,
    },
    area = { doc = "The weapon attacks a whole engagement (範囲).", default = false },
  },
})

local function weapon_list(key, doc)
  sheet(key, {
    doc = doc,
    of = "weapon",
    list = true,
    check = function(unit)
      for _, weapon in ipairs(unit[key]) do
        local least, most, mean = roll.span(weapon.damage)
        if unit.kind == "minion" and least ~= most then
          return ("a minion's damage is a fixed number, but %s rolls %s; write damage = %d"):format(
            weapon.name, weapon.damage, mean)
        end
      end
    end,
  })
end

weapon_list("weapons", "The equipped weapons.")
weapon_list("spares", "Weapons that a swap can bring in.")

-- A field that shares its name with a key of the sheet starts from the sheet's value.
field("melee", { doc = "Melee, less any injury." })
field("shooting", { doc = "Shooting, less any injury." })
field("reflex", { doc = "Reflex, less any injury." })
field("defense", { doc = "Defense by attribute, less any injury.", index = common.ATTRIBUTES })
field("hp", { doc = "Hit points left.", max = "hp", reset = "session", on_min = "hp.zero" })
field("lp", { doc = "Life points left.", max = "lp", reset = "session", on_min = "lp.zero" })
