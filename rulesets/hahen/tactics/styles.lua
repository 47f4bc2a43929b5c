-- Ways of fighting that a sheet can name, as in tactics = "flanker".
-- A question that a style does not answer goes to the usual tactics.
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

local function usual(q) return rule.call("tactics." .. q.id, q) end

--- Whether a maneuver is a way of getting at the foe, which a style may trade for its own.
local function goes_for_foe(maneuver)
  return maneuver == "attack" or maneuver == "feint" or maneuver == "move" or maneuver == "move_and_attack"
end

tactics("reckless", {
  doc = "Makes an All-Out Attack whenever it can.",
  doc_ja = "できるときは必ず全力攻撃を行う",
  maneuver = function(q)
    local wish = usual(q)
    local foe = sense.foe(q.unit)
    if not goes_for_foe(wish) then return wish end
    local weapon = sense.weapon(q.unit, foe)
    local act = { actor = q.unit, target = foe, weapon = weapon, mode = weapon and gear.modes(weapon)[1] }
    if can_take_action("all_out_attack", act) then return "all_out_attack" end
    return wish
  end,
})

--- Whether an ally of the fighter stands near the foe and in front of it.
local function is_held_up(foe, unit)
  return lists.find(fight.units(), function(ally)
    if ally == unit or ally.side ~= unit.side or not rule.call("unit.takes_turn", ally) then return false end
    return line.distance(ally, foe) <= 2 and line.arc(foe, ally) == "front"
  end)
end

--- Whether the foe is busy with an ally, and a Move and Attack could take the fighter behind the foe.
local function can_flank(unit, foe)
  local weapon = sense.weapon(unit, foe)
  if not is_held_up(foe, unit) then return false end
  if not weapon or not weapon.reach or line.arc(foe, unit) == "rear" then return false end
  return can_take_action("move_and_attack", { actor = unit, target = foe, weapon = weapon, movement = "rear" })
end

tactics("flanker", {
  doc = "Runs round behind a foe who is facing an ally, and strikes on the way.",
  doc_ja = "味方と向き合っている敵の背後へ回り込み、移動攻撃を行う",
  maneuver = function(q)
    local wish = usual(q)
    if goes_for_foe(wish) and can_flank(q.unit, sense.foe(q.unit)) then
      return "move_and_attack"
    end
    return wish
  end,
  movement = function(q)
    if q.about.action == "move_and_attack" then return sense.first_of(q, "rear") end
  end,
})

local function afraid(unit) return rule.call("injury.reeling", unit) end

local function escape_route(q)
  local foe = line.nearest_foe(q.unit)
  if foe and afraid(q.unit) and q.about.action == "move" then
    if line.direction(q.unit, foe) ~= line.heading(q.unit) then return "forward" end
    return sense.first_of(q, "back", "turn")
  end
end

tactics("timid", {
  doc = "Runs away once the fighter is reeling.",
  doc_ja = "ふらついたら逃げ出す",
  maneuver = function(q)
    if not afraid(q.unit) then return end
    if sense.way_up(q.unit) then return "change_posture" end
    return "move"
  end,
  movement = escape_route,
  meters = function(q)
    -- The last option is the farthest.
    if afraid(q.unit) and q.about.action == "move" then return q.options[#q.options] end
  end,
})
