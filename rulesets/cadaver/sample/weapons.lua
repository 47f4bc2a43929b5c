-- Sample weapons. They are sunaba's own inventions, not the game's official equipment.
-- weapon_effects.lua has their effects.

weapon("bone_blade", { en = "bone blade", ja = "骨の長剣", kind = "melee", attribute = "body", damage = "2d6" })

weapon("titan_maul", {
  en = "titan maul", ja = "巨神の大槌", kind = "melee", attribute = "body", damage = "3d6", effects = { "unwieldy" },
})

weapon("reaper_scythe", {
  en = "reaper scythe", ja = "刈り手の大鎌", kind = "melee", attribute = "body", damage = "1d6+2", area = true,
})

weapon("needle_lance", {
  en = "needle lance", ja = "針の騎槍", kind = "melee", attribute = "technique", damage = "2d6",
  effects = { "piercing" },
})

weapon("mirror_saber", {
  en = "mirror saber", ja = "鏡のサーベル", kind = "melee", attribute = "technique", damage = "1d6+3",
  effects = { "riposte" },
})

weapon("snare_chain", {
  en = "snare chain", ja = "縛めの鎖", kind = "melee", attribute = "technique", damage = "1d6+2",
  effects = { "entangling" },
})

weapon("pyre_brand", {
  en = "pyre brand", ja = "葬火の剣", kind = "melee", attribute = "magic", damage = "1d6+2", effects = { "incendiary" },
})

weapon("hungry_fang", {
  en = "hungry fang", ja = "飢えた牙", kind = "melee", attribute = "will", damage = "1d6+2", effects = { "leeching" },
})

weapon("sinew_bow", {
  en = "sinew bow", ja = "神腱の大弓", kind = "ranged", attribute = "technique", damage = "2d6", effects = { "steady" },
})

weapon("starfall_mortar", {
  en = "starfall mortar", ja = "星落としの臼砲", kind = "ranged", attribute = "magic", damage = "1d6+2", area = true,
})

weapon("dread_horn", {
  en = "dread horn", ja = "畏れの角笛", kind = "ranged", attribute = "will", damage = "1d6+1",
  effects = { "suppressing" },
})
