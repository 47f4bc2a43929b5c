-- The arguments and checks that every maneuver with a weapon shares.
local gear = require("gear")
local line = require("line")
local route = require("route")

local strike = {}

--- A command that names no weapon means the weapon in hand, or else the first weapon that needs no hands.
---@param act table
---@return Item?
function strike.default_weapon(act)
  local unit = act.actor
  return gear.held_weapons(unit)[1] or lists.find(gear.arsenal(unit), gear.ready)
end

---@type Argument
strike.WEAPON = {
  question = "weapon",
  optional = true,
  default = strike.default_weapon,
  options = function(act) return gear.arsenal(act.actor) end,
  refusal = function(act) return rule.call("weapon.refusal", { unit = act.actor, weapon = act.weapon }) end,
}

--- Why a weapon cannot be used over `distance` meters, or nil.
---@param act table
---@param distance integer
---@return Reason?
function strike.distance_refusal(act, distance)
  return rule.call("attack.refusal", {
    attacker = act.actor, target = act.target, weapon = act.weapon, mode = act.mode, distance = distance,
  })
end

---@type Argument
strike.MODE = {
  question = "mode",
  optional = true,
  options = function(act) return gear.modes(act.weapon) end,
  refusal = function(act)
    if not lists.contains(gear.modes(act.weapon), act.mode) then
      return { en = "the {weapon} cannot {mode}; leave that out", ja = "{weapon}では「{mode}」は行えません" }
    end
    if gear.ranged(act.mode) then
      return rule.call("ranged.refusal", { unit = act.actor, weapon = act.weapon, mode = act.mode })
    end
    -- A target that no movement could bring in reach is refused here, so that no movement has to be tried.
    local distance = line.distance(act.actor, act.target)
    if distance <= 2 then return end
    local _, reach = gear.reach(act.weapon, act.mode)
    if distance > reach + route.farthest(act) then
      return {
        en = "{target} is {distance} m away, too far for {action} ({weapon}); move closer first",
        ja = "{target}は{distance}m先にいて、「{action}」では{weapon}が届きません。先に移動してください",
        distance = distance,
      }
    end
  end,
}

--- Why the weapon cannot be used on the target from where a movement ends, or nil.
---@param act table
---@param plan Route
---@return Reason?
function strike.route_refusal(act, plan)
  local partner = line.partner(act.actor)
  if partner and partner ~= act.target and not plan.leaves then
    return {
      en = "{actor} is in close combat with {other}; add the movement leave",
      ja = "{actor}は{other}と近接戦闘中です。先に「離脱」を選んでください",
      other = partner,
    }
  end
  return route.facing_refusal(act, plan) or strike.distance_refusal(act, route.distance(act, plan))
end

--- Whether the blow can still be struck as the fighters now stand. An interruption may have changed that.
---@param act table
---@return boolean
function strike.still_possible(act)
  return not strike.WEAPON.refusal(act) and not strike.route_refusal(act, route.standstill(act.actor))
end

--- The melee modes in which a weapon could make this attack.
---@param attack table
---@param weapon Item
---@return string[]
function strike.melee_modes(attack, weapon)
  return lists.filter(gear.modes(weapon), function(mode)
    local act = { actor = attack.attacker, target = attack.target, weapon = weapon, mode = mode }
    return not gear.ranged(mode) and not strike.distance_refusal(act, attack.distance)
  end)
end

return strike
