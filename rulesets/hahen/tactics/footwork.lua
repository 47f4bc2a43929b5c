-- Where a fighter moves when no one answers for it.
-- 誰も答えないときの、移動の方針。
local common = require("common")
local line = require("line")
local route = require("route")
local sense = require("tactics.sense")

-- Routes are compared by a score. Only the differences between scores matter.
local FACES_THE_FOE = 5
local EACH_METER_OFF_RANGE = -3
local EACH_METER_FROM_LOST_WEAPON = -10
local IMPOSSIBLE = -math.huge
-- Close combat is entered by an attack that needs it, and otherwise only if nothing else is allowed.
local LAST_RESORT = -1000

--- A shooter likes to be 2 m away, where range costs it nothing. Anyone else stays at the end of its reach.
local function wanted_distance(weapon)
  if weapon and not weapon.reach then return 2 end
  return sense.reach(weapon)
end

rule.define("estimate.route", {
  doc = "How good it is for the `actor` of an `action` to end at the meter `to` with a `heading`, against a `foe`.",
  doc_ja = "移動先の評価：その位置と向きで移動を終えると、敵に対してどれだけ有利かを返す。",
  returns = "number",
}, function(move)
  local unit, foe = move.actor, move.foe
  local score = 0
  if line.direction_from(move.to, unit, foe) == move.heading then score = FACES_THE_FOE end

  local lost_weapon = move.action == "move" and sense.weapon_to_fetch(unit)
  if lost_weapon then
    -- A weapon can be picked up from 1 m away.
    local meters_to_go = math.max(0, math.abs(lost_weapon.lies_at - move.to) - 1)
    return score + EACH_METER_FROM_LOST_WEAPON * meters_to_go
  end
  local distance = math.abs(foe.position - move.to)
  local meters_off = math.abs(distance - wanted_distance(sense.weapon(unit, foe)))
  return score + EACH_METER_OFF_RANGE * meters_off
end)

--- The score of one route. Of two that end equally well, the cheaper scores a little more.
local function score_route(act, foe)
  local plan = route.plan(act)
  if plan.refusal or line.off_field(plan.to, plan.way) then return IMPOSSIBLE end
  local effort = plan.meters
  if plan.cost then effort = plan.cost.total end
  local move = { action = act.action, actor = act.actor, foe = foe, to = plan.to, heading = plan.heading }
  return rule.call("estimate.route", move) - effort / 100
end

--- The score of a movement word, at the distance that suits it best.
local function score_movement(q, movement, foe)
  if movement == "enter" then return LAST_RESORT end
  local shape = route.SHAPES[movement]
  local act = common.with(q.about, { movement = movement })
  if shape.to_foe then act.target = foe end
  if not shape.way then return score_route(act, foe) end

  local best = IMPOSSIBLE
  for meters = 1, route.farthest(act) do
    best = math.max(best, score_route(common.with(act, { meters = meters }), foe))
  end
  return best
end

--- The obvious movement for a fighter who has something to do besides move, if that is allowed.
local function obvious_movement(q, foe)
  local unit = q.unit
  local far = line.distance(unit, foe) > 1
  if line.arc(unit, foe) ~= "front" then
    if far then return sense.first_of(q, "turn", "back_and_turn") end
    return sense.first_of(q, "turn")
  end
  if unit.posture == "kneeling" or unit.posture == "crouching" then return sense.first_of(q, "stand", "none") end
  if far then return sense.first_of(q, "none", "forward") end
  if line.partner(unit) then return sense.first_of(q, "none", "leave") end
  -- A fighter who may not stay as it is has something to pick up.
  return sense.first_of(q, "none", "kneel")
end

sense.tactic("movement", {
  doc = "Stands up, stays put if the foe is in reach, and otherwise moves into reach.",
  doc_ja = "動きの方針：まず立ち上がり、敵に届くならその場にとどまり、届かなければ届く所まで動く。",
}, function(q)
  local foe = q.about.target or sense.foe(q.unit)
  if not foe then return end
  if q.about.action ~= "move" then
    local obvious = obvious_movement(q, foe)
    if obvious then return obvious end
  end
  local best = lists.best(q.options, function(movement) return score_movement(q, movement, foe) end)
  return best
end)

sense.tactic("meters", {
  doc = "Picks the distance that ends in the best place.",
  doc_ja = "移動距離の方針：いちばん良い位置で止まれる距離を選ぶ。",
}, function(q)
  local foe = q.about.target or sense.foe(q.unit)
  if not foe then return end
  local best = lists.best(q.options, function(meters)
    return score_route(common.with(q.about, { meters = meters }), foe)
  end)
  return best
end)
