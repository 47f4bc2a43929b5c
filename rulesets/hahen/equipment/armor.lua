-- Armor (防具). There are no hit locations, so every blow meets the torso's.

effect("mail", {
  doc = "Its DR is 2 against crushing.",
  adjust = { ["armor.dr"] = function(dr, layer) return layer.type == "cr" and math.min(dr, 2) or dr end },
})

effect("front_only", {
  doc = "It does nothing against an attack from behind.",
  adjust = { ["armor.dr"] = function(dr, layer) return (layer.arc == "rear" or layer.arc == "runaround") and 0 or dr end },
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
  ja = "ブーツ",
  dr = 0,
  role = "attacker",
  adjust = { ["damage.bonuses"] = function(damage, hit) return damage:add("boots", hit.weapon.name == "kick" and 1 or 0) end },
})
