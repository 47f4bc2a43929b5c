-- Damage beyond the last HP comes off LP at once, whether or not the mech then enters overdrive.
-- 余剰ダメージ：HPを超えたダメージは、励起するかどうかにかかわらず、ただちにLPから引く。
local common = require("common")

rule.after("hp.lose", function(loss, beyond)
  if beyond == 0 or not common.mech_grade(loss.unit) then return end
  -- The option excess_to_lp would otherwise take the same damage from LP a second time.
  loss.unit.excess = 0
  rule.call("lp.lose", { unit = loss.unit, amount = beyond })
end)
