-- Reading weapons, and what a fighter has in hand.
local damage_text = require("damage_text")

local gear = {}

--- A weapon's `parry` above this must be a whole Parry, written there by mistake.
gear.MOST_PARRY_MODIFIER = 5

--- Reads damage such as "2d+1", "sw+2(2)" or "6dx2", or gives nil.
---@type fun(text: string): WrittenDamage?
gear.read_damage = damage_text.read

local function parse_reach(text)
  local near, far = text:match("^ *([Cc%d]) *[,-] *(%d%d?) *$")
  near = near or text:match("^ *([Cc]) *$") or text:match("^ *(%d%d?) *$")
  if not near then return nil end
  near = tonumber(near) or 0 -- "C" is not a number, and stands for 0.
  far = tonumber(far or near)
  if near <= far then return near, far end
end

-- Every attack asks for a reach many times, so the usual ones are read as the file loads.
local USUAL_REACHES = {}
for _, text in ipairs({ "C", "1", "2", "3", "C,1", "1,2", "2,3", "1-2", "1-3" }) do
  USUAL_REACHES[text] = { parse_reach(text) }
end

--- Reads a reach such as "1", "C,1" or "1-2", or gives nil. Reach C is 0.
---@param text string
---@return integer? near
---@return integer? far
function gear.read_reach(text)
  local usual = USUAL_REACHES[text]
  if usual then return usual[1], usual[2] end
  return parse_reach(text)
end

--- The ways to attack with a weapon.
---@param weapon Item
---@return string[]
function gear.modes(weapon)
  local modes = {}
  if weapon.reach then
    table.insert(modes, weapon.thrusting and "thrust" or "swing")
  end
  if weapon.thrust_damage then table.insert(modes, "thrust") end
  if weapon.range[1] or weapon.range_st[1] then
    table.insert(modes, weapon.thrown and "throw" or "shoot")
  end
  return modes
end

---@param mode string
---@return boolean
function gear.ranged(mode)
  return mode == "shoot" or mode == "throw"
end

---@param weapon Item
---@return string? mode
function gear.ranged_mode(weapon)
  return lists.find(gear.modes(weapon), gear.ranged)
end

--- Whether a weapon has to be reloaded before it can shoot.
---@param weapon Item
---@return boolean
function gear.empty(weapon)
  return weapon.reload > 0 and not weapon.loaded
end

--- The weapon's "damage", "type" or "reach" in one of its modes.
---@param weapon Item
---@param mode string?
---@param key string
---@return string
function gear.stat(weapon, mode, key)
  if mode == "thrust" and weapon.thrust_damage then return weapon["thrust_" .. key] or weapon[key] end
  return weapon[key]
end

--- The nearest and farthest meter that a melee weapon reaches now.
---@param weapon Item
---@param mode string?
---@return integer near
---@return integer far
function gear.reach(weapon, mode)
  local reach = rule.call("weapon.reach", { weapon = weapon, mode = mode })
  return reach.near, reach.far
end

---@param item Item
---@return boolean
function gear.held(item)
  return item.owner.main_hand == item or item.owner.off_hand == item
end

--- Refuses an act whose `item` is not in hand.
---@param act table
---@return Reason?
function gear.not_held(act)
  if not gear.held(act.item) then
    return { en = "{actor} is not holding the {item}", ja = "{actor}は{item}を手にしていません" }
  end
end

--- Whether a weapon or shield is ready (準備状態). An item that takes no hands is always ready.
---@param item Item
---@return boolean
function gear.ready(item)
  if item.hands == 0 then return true end
  return gear.held(item) and not item.unready
end

--- The shield on a fighter's arm, ready or not.
---@param unit Unit
---@return Item?
function gear.worn_shield(unit)
  if unit.shield and unit.off_hand == unit.shield then return unit.shield end
end

--- Whether an item needs the hand that its owner's shield is on.
---@param item Item
---@return boolean
function gear.barred_by_shield(item)
  return item.hands == 2 and gear.worn_shield(item.owner) ~= nil
end

--- The weapons in a fighter's hands, the main hand's first.
---@param unit Unit
---@return Item[]
function gear.held_weapons(unit)
  local main, off = unit.main_hand, unit.off_hand
  local weapons = { main }
  if off and off ~= main and off ~= unit.shield then weapons[#weapons + 1] = off end
  return weapons
end

--- Everything that a fighter could attack with: what it holds first, its body last.
---@param unit Unit
---@return Item[]
function gear.arsenal(unit)
  local weapons = gear.held_weapons(unit)
  for _, weapon in ipairs(unit.weapons) do
    if not gear.held(weapon) then weapons[#weapons + 1] = weapon end
  end
  for _, weapon in ipairs(unit.innate) do weapons[#weapons + 1] = weapon end
  return weapons
end

--- A fighter's weapons and its shield, wherever they are now.
---@param unit Unit
---@return Item[]
function gear.equipment(unit)
  local items = { unpack(unit.weapons) }
  items[#items + 1] = unit.shield
  return items
end

---@param unit Unit
---@return integer
function gear.free_hands(unit)
  if not unit.hands then return 0 end
  local free = 2
  if unit.main_hand then free = free - 1 end
  if unit.off_hand then free = free - 1 end
  return free
end

--- The fields of the hands that an item takes. `hand` is "main" or "off".
---@param item Item
---@param hand string?
---@return string[]
function gear.hands_for(item, hand)
  if item.hands == 2 then return { "main_hand", "off_hand" } end
  if hand == "off" or item == item.owner.shield then return { "off_hand" } end
  return { "main_hand" }
end

return gear
