-- Undoes the supplement's simplifications, where the Basic Set has a rule of its own.
-- ベーシック準拠：サプリメントの簡略化をやめ、ベーシックのルールに戻す。

option.default("repeated_parries", "any")
option.default("retreat_bonus", "lasting")
option.default("entry_defenses", "full")
option.default("stray_roll", "capped")
option.default("fumble_by_ten", "all_but_ranged")
option.default("critical_defense", "melee")

-- The book's range table, at every distance.
rule.replace("range.modifier", function(shot) return rule.call("range.table", shot) end)

local DEFENSE = { standing = 0, crouching = 0, kneeling = -2, sitting = -2, crawling = -3, lying = -3 }

rule.replace("posture.defense", function(unit) return DEFENSE[unit.posture] end)

-- Any defense may retreat, but the defenses that the supplement leaves out gain only 1.
rule.replace("retreat.kind_refusal", function() end)

rule.adjust("retreat.bonus", function(bonus, defense)
  if defense.kind == "dodge" then return bonus end
  if defense.kind == "parry" and (not defense.with or defense.with.fencing) then return bonus end
  return 1
end)
