-- Armor (防具). There are no hit locations, so every blow meets the armor of the torso.

effect("mail", {
  doc = "The armor's DR is at most 2 against crushing damage.",
  doc_ja = "「叩き」に対しては、防護点が2までになる",
  ja = "鎖編み",
  adjust = { ["armor.dr"] = function(dr, layer)
    if layer.type == "cr" then return math.min(dr, 2) end
    return dr
  end },
})

effect("front_only", {
  doc = "The armor does nothing against an attack from behind.",
  doc_ja = "背後からの攻撃には役に立たない",
  ja = "前面のみ",
  adjust = { ["armor.dr"] = function(dr, layer)
    if layer.arc == "rear" or layer.arc == "runaround" then return 0 end
    return dr
  end },
})

armor("cloth_armor", { ja = "クロースアーマー", dr = 1, weight = 6 })
armor("leather_jacket", { ja = "レザージャケット", dr = 1, weight = 4 })
armor("leather_armor", { ja = "レザーアーマー", dr = 2, weight = 10 })
armor("mail_shirt", { ja = "メイルシャツ", dr = 4, weight = 16, effects = { "mail" } })
armor("mail_hauberk", { ja = "メイルホーバーク", dr = 4, weight = 25, effects = { "mail" } })
armor("scale_armor", { ja = "スケイルアーマー", dr = 4, weight = 35 })
armor("lorica_segmentata", { ja = "ロリカ・セグメンタタ", dr = 5, weight = 26 })
armor("steel_breastplate", { ja = "鋼の胸当て", dr = 5, weight = 18, effects = { "front_only" } })
armor("steel_corselet", { ja = "鋼の胴鎧", dr = 6, weight = 35 })
armor("heavy_steel_corselet", { ja = "厚い鋼の胴鎧", dr = 7, weight = 45 })

armor("boots", {
  doc = "A kick deals 1 more.",
  doc_ja = "キックのダメージに+1",
  ja = "ブーツ",
  dr = 0,
  role = "attacker",
  adjust = { ["damage.bonuses"] = function(damage, hit)
    if hit.weapon.name == "kick" then damage:add("boots", 1) end
    return damage
  end },
})
