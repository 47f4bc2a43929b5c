-- A critical table on 2d6, with nothing that kills outright.
-- 過酷な痛打表：2D6で振る痛打表。即死の結果はありません。
local common = require("common")

option.default("critical", "table")

rule.replace("critical.table", dice_table("2d6", {
  { "2-3", { en = "the Soul cries out, and loses 2 LP", ja = "魂魄が悲鳴を上げ、LPを2失う" }, function(hit)
    rule.call("lp.lose", { unit = hit.target, amount = 2 })
  end },
  { "4-5", { en = "thrown off balance, with no reflex dice this round", ja = "体勢が崩れ、このターンは反射ダイスを使えない" }, function(hit)
    hit.target.reflex_spent = hit.target.reflex_cap
  end },
  { "6-8", { en = "a heavy blow, for 2d6 more", ja = "重い一撃。ダメージ+2D6" }, function(hit)
    hit.bonus = true
  end },
  { "9-10", { en = "the sword arm falters", ja = "得物を持つ腕が鈍る" }, function(hit)
    rule.call("stat.injure", { unit = hit.target, stat = common.STAT_OF[hit.weapon.kind] })
  end },
  { "11-12", { en = "through a gap in the armor, past any defense", ja = "装甲の隙間を貫く。防御力を無視" }, function(hit)
    -- A hit may carry entries of our own to the later rules.
    hit.past_armor = true
  end },
}))

rule.adjust("damage.armor", function(armor, hit)
  if hit.past_armor then return 0 end
  return armor
end)
