-- What a fighter holds: taking it in hand, and losing it.
local gear = require("gear")

local HELD = { "weapon", "shield" }

field("main_hand", { doc = "What its main hand holds.", kind = "item" })
field("off_hand", { doc = "What its off hand holds. A two-handed weapon is in both.", kind = "item" })
field("unready", { doc = "It is held, but needs a Ready before it can be used (非準備).", scope = HELD, default = false })
field("dropped", { doc = "It is on the ground.", scope = HELD, default = false })
field("lies_at", { doc = "The meter where it lies, if it is.", scope = HELD, min = -9999999, bookkeeping = true })

-- The subject of these is { item }.

rule.define("item.take", "Its owner takes an item in hand, ready, and lets fall what was there. `hand` may be \"off\".", function(take)
  local item, unit = take.item, take.item.owner
  for _, hand in ipairs(gear.hands_for(item, take.hand)) do
    if unit[hand] then rule.call("item.drop", { item = unit[hand] }) end
    unit[hand] = item
  end
  item.dropped, item.lies_at = false, 0
end)

rule.define("item.release", "An item leaves its owner's hands.", function(release)
  local item, unit = release.item, release.item.owner
  if unit.main_hand == item then unit.main_hand = nil end
  if unit.off_hand == item then unit.off_hand = nil end
  item.unready = false
end)

rule.define("item.drop", "An item falls at its owner's feet, or at the meter `at`. It may be `deliberate`.", function(drop)
  local item = drop.item
  rule.call("item.release", drop)
  item.dropped, item.lies_at = true, drop.at or item.owner.position
  emit(drop.at and "lands" or drop.deliberate and "discard" or "drop", { unit = item.owner, item = item, at = item.lies_at })
end)

rule.define("item.unready", "A held item needs a Ready before it can be used again.", function(change)
  change.item.unready = true
  emit("unready", { unit = change.item.owner, item = change.item })
end)

rule.after("unit.join", function(unit)
  for at, weapon in ipairs(unit.weapons) do
    if at == 1 or weapon.off_hand or weapon.hands == 0 then
      if weapon.hands > 0 then rule.call("item.take", { item = weapon, hand = weapon.off_hand and "off" or "main" }) end
      weapon.loaded = weapon.reload > 0
    end
  end
  if unit.shield and not unit.off_hand then rule.call("item.take", { item = unit.shield }) end
end)
