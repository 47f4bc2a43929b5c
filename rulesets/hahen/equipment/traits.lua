-- Traits (特徴). A hook runs when the fighter who has the trait is the rule's subject, or its `unit`.
-- An attack or a hit has no `unit`: for those rules, give the trait role = "attacker" or role = "target".

trait("combat_reflexes", {
  doc = "The fighter has +1 to every defense, and +6 to shake off mental stun.",
  doc_ja = "すべての能動防御に+1。精神的な朦朧状態からの回復判定に+6",
  ja = "戦闘即応",
  adjust = {
    ["defense.base"] = function(skill) return skill:add("combat_reflexes", 1) end,
    ["stun.skill"] = function(skill, unit)
      if unit.stun == "mental" then skill:add("combat_reflexes", 6) end
      return skill
    end,
  },
})

trait("high_pain_threshold", {
  doc = "The fighter suffers no shock, and has +3 against knockdown.",
  doc_ja = "衝撃を受けず、転倒判定に+3",
  ja = "我慢強さ",
  adjust = {
    ["shock.limit"] = function() return 0 end,
    ["knockdown.skill"] = function(skill) return skill:add("high_pain_threshold", 3) end,
  },
})

trait("peripheral_vision", {
  doc = "The fighter defends with no penalty against side and runaround attacks, and at -2 against rear attacks.",
  doc_ja = "側面や回り込みの攻撃をペナルティなしで防げる。背後からの攻撃も-2で防げる",
  ja = "広視界",
  adjust = {
    ["flank.blind"] = function() return false end,
    ["flank.penalty"] = function(penalty, defense)
      if defense.arc == "rear" then return penalty end
      return 0
    end,
  },
})
