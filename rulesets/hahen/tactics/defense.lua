-- How a fighter defends when no one answers for it. q.about is the `defense` so far.
-- 誰も答えないときの、能動防御の方針。
local common = require("common")
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

rule.define("estimate.gives_ground", {
  doc = "Whether a `defense` is worth a retreat. The fighter must still be able to strike back, or reach its weapon.",
  doc_ja = "後退する価値：後退しても反撃できるか、落とした武器に手が届くかを見て、後退してよいかどうかを返す。",
  returns = "boolean",
}, function(defense)
  local unit, attacker = defense.unit, defense.attacker
  local lost = sense.lost_weapon(unit)
  if lost then
    local after_retreat = unit.position - line.direction(unit, attacker)
    return math.abs(lost.lies_at - after_retreat) <= 1
  end
  local weapon = sense.weapon(unit, attacker)
  if not weapon or not weapon.reach then return true end
  local distance = line.distance(unit, attacker)
  local _, reach = gear.reach(weapon)
  return distance <= reach
end)

--- The target of a defense, with a retreat if the fighter could and would make one.
local function level(defense)
  defense.retreat = not rule.call("retreat.refusal", defense) and rule.call("estimate.gives_ground", defense)
  local total = rule.call("defense.skill", defense).total
  -- Of two equal defenses, the one that stands its ground scores higher.
  if defense.retreat then return total - 0.5 end
  return total
end

-- The score of making no defense, which is lower than that of any defense.
local LAST_RESORT = -1000

sense.tactic("defense", {
  doc = "Picks the defense with the highest target.",
  doc_ja = "能動防御の方針：目標値がいちばん高い能動防御を選ぶ。",
}, function(q)
  local best = lists.best(q.options, function(answer)
    if answer == "none" then return LAST_RESORT end
    return level(rule.call("defense.best", common.with(q.about, { answer = answer })))
  end)
  return best
end)

sense.tactic("parry_with", {
  doc = "Picks the weapon with the highest Parry.",
  doc_ja = "受ける武器の方針：「受け」がいちばん高い武器を選ぶ。",
}, function(q)
  local best = lists.best(q.options, function(weapon) return level(common.with(q.about, { with = weapon })) end)
  return best
end)

sense.tactic("retreat", {
  doc = "Retreats whenever the fighter can afford to give ground.",
  doc_ja = "後退の方針：下がっても困らないときは、必ず後退する。",
}, function(q)
  return rule.call("estimate.gives_ground", q.about)
end)
