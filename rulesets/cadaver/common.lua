-- Helpers for every section. A house rule gets them with: local common = require("common")
local common = {}

--- The Soul's four stats, which are also the attributes of damage.
common.ATTRIBUTES = { "body", "technique", "magic", "will" }

--- The stat that a kind of weapon is used and defended with.
common.STAT_OF = { melee = "melee", ranged = "shooting" }

--- Whether a unit fights on foot (生身戦).
---@param unit Unit|Sheet
---@return boolean
function common.on_foot(unit)
  return unit.kind == "driver" or unit.kind == "squad" or unit.kind == "soul"
end

--- Whether a unit is built like a character: a mech (神骸騎), a boss, or a beast of that grade.
---@param unit Unit|Sheet
---@return boolean
function common.mech_grade(unit)
  return unit.kind == "mech" or unit.kind == "boss" or unit.kind == "beast"
end

--- Whether a unit can act.
---@param unit Unit
---@return boolean
function common.active(unit)
  return rule.call("unit.active", unit)
end

--- The active units of other sides.
---@param unit Unit
---@return Unit[]
function common.foes(unit)
  return lists.filter(fight.units(), function(other) return other.side ~= unit.side and common.active(other) end)
end

--- The active foes in the unit's engagement (接敵).
---@param unit Unit
---@return Unit[]
function common.engaged_foes(unit)
  return lists.filter(common.foes(unit), function(foe) return foe.engagement == unit.engagement end)
end

--- The stat that a unit rolls in a clash over `stat`. A Soul on foot has only Body.
---@param unit Unit
---@param stat string
---@return string
function common.rolled_stat(unit, stat)
  if unit.kind == "soul" then return "body" end
  return stat
end

--- All of a unit's weapons, whether equipped or spare.
---@param unit Unit
---@return Item[]
function common.carried_weapons(unit)
  local weapons = { unpack(unit.weapons) }
  for _, spare in ipairs(unit.spares) do weapons[#weapons + 1] = spare end
  return weapons
end

---@param unit Unit
---@return Item[]
function common.equipped_weapons(unit)
  return lists.filter(common.carried_weapons(unit), function(weapon) return weapon.equipped end)
end

--- For a hook on "damage.rolled" or "damage.armor": has the log show what the hook adds under a name of its own.
--- It gives the amount back, as in: return rolled + common.share(hit, "poison", 2)
---@param hit table
---@param name string
---@param amount integer
---@return integer
function common.share(hit, name, amount)
  hit.shares = hit.shares or {}
  table.insert(hit.shares, { name = name, amount = amount })
  return amount
end

--- Why a unit can take no action at all, or nil.
---@param unit Unit
---@return Reason?
function common.down_refusal(unit)
  if not common.active(unit) then
    return { en = "{actor} is down and cannot act", ja = "{actor}は戦闘不能のため行動できません" }
  end
end

--- Why a unit cannot take an action that needs a mech, or nil.
---@param unit Unit
---@return Reason?
function common.mech_refusal(unit)
  if common.on_foot(unit) then
    return {
      en = "{actor} is on foot, where there are only attacks and checks",
      ja = "{actor}は生身戦の最中です。攻撃か判定を行ってください",
    }
  end
  return common.down_refusal(unit)
end

return common
