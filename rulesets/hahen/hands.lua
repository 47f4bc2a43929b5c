-- What a fighter holds: taking it in hand, and losing it.
-- 装備を手に取る、手放す。
local gear = require("gear")

local HELD = { "weapon", "shield" }

field("main_hand", { doc = "What the fighter's main hand holds.", doc_ja = "利き手に持っている物", kind = "item" })
field("off_hand", {
  doc = "What the fighter's off hand holds. A two-handed weapon is in both hands.",
  doc_ja = "逆手に持っている物。両手持ちの武器は両方の手にある",
  kind = "item",
})
field("unready", {
  doc = "The item is held, but needs a Ready before it can be used (非準備).",
  doc_ja = "手に持っているが、使う前に「準備」が必要",
  scope = HELD,
  default = false,
})
field("dropped", { doc = "The item is on the ground.", doc_ja = "地面に落ちている", scope = HELD, default = false })
field("lies_at", {
  doc = "The meter where the item lies, if it is on the ground.",
  doc_ja = "落ちている位置（m）",
  scope = HELD,
  min = -9999999,
  bookkeeping = true,
})

-- The subject of these rules is { item }.

rule.define("item.take", {
  doc = 'The owner takes an item in hand, ready, and drops what that hand held. `hand` may be "off".',
  doc_ja = "装備を手に取る：その手に持っていた物を落とし、指定の装備を準備状態で持つ（逆手も選べる）。",
}, function(take)
  local item, unit = take.item, take.item.owner
  for _, hand in ipairs(gear.hands_for(item, take.hand)) do
    if unit[hand] then rule.call("item.drop", { item = unit[hand] }) end
    unit[hand] = item
  end
  item.dropped = false
  item.lies_at = 0
end)

rule.define("item.release", {
  doc = "An item leaves its owner's hands.",
  doc_ja = "装備を手放す：装備が持ち主の手から離れる。",
}, function(release)
  local item, unit = release.item, release.item.owner
  if unit.main_hand == item then unit.main_hand = nil end
  if unit.off_hand == item then unit.off_hand = nil end
  item.unready = false
end)

rule.define("item.drop", {
  doc = "An item falls at its owner's feet, or at the meter `at`. It may be `deliberate`.",
  doc_ja = "装備の落下：装備が、持ち主の足元か指定の位置に落ちる（わざと落とす場合も含む）。",
}, function(drop)
  local item = drop.item
  rule.call("item.release", drop)
  item.dropped = true
  item.lies_at = drop.at or item.owner.position
  local event_id = "drop"
  if drop.at then
    event_id = "lands"
  elseif drop.deliberate then
    event_id = "discard"
  end
  emit(event_id, { unit = item.owner, item = item, at = item.lies_at })
end)

rule.define("item.unready", {
  doc = "A held item needs a Ready before it can be used again.",
  doc_ja = "装備の非準備：手に持っている装備を、「準備」をするまで使えなくする。",
}, function(change)
  change.item.unready = true
  emit("unready", { unit = change.item.owner, item = change.item })
end)

rule.after("unit.join", function(unit)
  for at, weapon in ipairs(unit.weapons) do
    local starts_ready = at == 1 or weapon.off_hand or weapon.hands == 0
    if starts_ready then
      local hand = weapon.off_hand and "off" or "main"
      if weapon.hands > 0 then rule.call("item.take", { item = weapon, hand = hand }) end
      weapon.loaded = weapon.reload > 0
    end
  end
  if unit.shield and not unit.off_hand then rule.call("item.take", { item = unit.shield }) end
end)
