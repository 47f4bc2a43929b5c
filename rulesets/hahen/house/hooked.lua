-- A new weapon property: a hooked weapon that hits may pull its target down.
-- 鉤付き：武器の新しい特性。命中すると、目標を引き倒せることがある。
local common = require("common")

event("hooked", { en = "{attacker} hooks {target}, and pulls.", ja = "{attacker}は{target}に鉤をかけ、引いた。" })
words { ["event.hooked"] = { ja = "鉤で引く" } }
words { hook = { ja = "引き倒し" } }

local function pull(unit)
  return rule.call("check.stat", { unit = unit, stat = "st", purpose = "hook" })
end

-- Any weapon can take this in an encounter file: effects = ["hooked"].
effect("hooked", {
  doc = "After a swing that hits, a standing target falls if it loses a Quick Contest of ST.",
  doc_ja = "振りが命中したとき、立っている目標は体力の即決勝負に負けると転倒する",
  ja = "鉤付き",
  after = { ["damage.apply"] = function(hit)
    if hit.mode ~= "swing" or hit.target.posture ~= "standing" or not common.active(hit.target) then return end
    emit("hooked", { attacker = hit.attacker, target = hit.target })
    local winner = contest.quick(pull(hit.attacker), pull(hit.target))
    if winner == "first" then rule.call("unit.fall", hit.target) end
  end },
})

weapon("war_hook", {
  en = "war hook", ja = "戦鉤", damage = "sw-1", type = "cut", st = 10, weight = 4, effects = { "hooked" },
})
