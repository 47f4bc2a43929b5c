-- The weapons that a sheet can name. kinds.lua explains their keys, and weapon_effects.lua their effects.

-- Melee weapons (白兵武器)

weapon("dagger", {
  ja = "ダガー", damage = "thr-1", type = "imp", reach = "C",
  parry = -1, st = 5, weight = 0.25,
})
weapon("large_knife", {
  ja = "大型ナイフ", damage = "sw-2", type = "cut", reach = "C,1",
  thrust_damage = "thr", thrust_type = "imp", thrust_reach = "C",
  parry = -1, st = 6, weight = 1,
})
weapon("shortsword", {
  ja = "ショートソード", damage = "sw", type = "cut", reach = "1",
  thrust_damage = "thr", thrust_type = "imp",
  st = 8, weight = 2,
})
weapon("broadsword", {
  ja = "ブロードソード", damage = "sw+1", type = "cut", reach = "1",
  thrust_damage = "thr+1", thrust_type = "cr",
  st = 10, weight = 3,
})
weapon("thrusting_broadsword", {
  ja = "刺突用ブロードソード", damage = "sw+1", type = "cut", reach = "1",
  thrust_damage = "thr+2", thrust_type = "imp",
  st = 10, weight = 3,
})
weapon("greatsword", {
  ja = "グレートソード", damage = "sw+3", type = "cut", reach = "1-2",
  thrust_damage = "thr+2", thrust_type = "cr", thrust_reach = "2",
  hands = 2, st = 12, weight = 7,
})
weapon("rapier", {
  ja = "レイピア", damage = "thr+1", type = "imp", reach = "1-2",
  fencing = true, st = 9, weight = 2.75,
})
weapon("saber", {
  ja = "サーベル", damage = "sw-1", type = "cut", reach = "1",
  thrust_damage = "thr+1", thrust_type = "imp",
  fencing = true, st = 8, weight = 2,
})
weapon("smallsword", {
  ja = "スモールソード", damage = "thr+1", type = "imp", reach = "1",
  fencing = true, st = 5, weight = 1.5,
})
weapon("hatchet", {
  ja = "ハチェット", damage = "sw", type = "cut", reach = "1",
  st = 8, weight = 2,
})
weapon("axe", {
  ja = "アックス", damage = "sw+2", type = "cut", reach = "1",
  st = 11, weight = 4, effects = { "unbalanced" },
})
weapon("great_axe", {
  ja = "グレートアックス", damage = "sw+3", type = "cut", reach = "1-2",
  hands = 2, st = 12, weight = 8, effects = { "unbalanced", "heavy", "awkward" },
})
weapon("mace", {
  ja = "メイス", damage = "sw+3", type = "cr", reach = "1",
  st = 12, weight = 5, effects = { "unbalanced" },
})
weapon("morningstar", {
  ja = "モーニングスター", damage = "sw+3", type = "cr", reach = "1",
  st = 12, weight = 6, effects = { "unbalanced", "flail" },
})
weapon("spear", {
  ja = "スピア", damage = "thr+2", type = "imp", reach = "1",
  st = 9, weight = 4,
})
weapon("two_handed_spear", {
  en = "two-handed spear", ja = "両手持ちのスピア", damage = "thr+3", type = "imp", reach = "1-2",
  hands = 2, st = 9, weight = 4, effects = { "awkward" },
})
weapon("quarterstaff", {
  ja = "クォータースタッフ", damage = "sw+2", type = "cr", reach = "1-2",
  thrust_damage = "thr+2",
  parry = 2, hands = 2, st = 7, weight = 4,
})

-- Ranged weapons (射撃武器)

weapon("short_bow", {
  ja = "ショートボウ", damage = "thr", type = "imp",
  acc = 1, range_st = { 10, 15 }, reload = 2, bulk = -6,
  hands = 2, st = 7, weight = 2,
})
weapon("regular_bow", {
  ja = "レギュラーボウ", damage = "thr+1", type = "imp",
  acc = 2, range_st = { 15, 20 }, reload = 2, bulk = -7,
  hands = 2, st = 10, weight = 2,
})
weapon("longbow", {
  ja = "ロングボウ", damage = "thr+2", type = "imp",
  acc = 3, range_st = { 15, 20 }, reload = 2, bulk = -8,
  hands = 2, st = 11, weight = 3,
})
weapon("crossbow", {
  ja = "クロスボウ", damage = "thr+4", type = "imp",
  acc = 4, range_st = { 20, 25 }, reload = 4, bulk = -6,
  hands = 2, st = 7, weight = 6, effects = { "cocked", "braceable" },
})
weapon("sling", {
  ja = "スリング", damage = "sw", type = "pi",
  range_st = { 6, 10 }, reload = 2, bulk = -4,
  st = 6, weight = 0.5,
})
weapon("javelin", {
  ja = "ジャベリン", damage = "thr+1", type = "imp",
  acc = 3, range_st = { 1.5, 2.5 }, thrown = true, bulk = -4,
  st = 6, weight = 2,
})
weapon("thrown_large_knife", {
  en = "throwing knife", ja = "投げナイフ", damage = "thr", type = "imp",
  range_st = { 0.8, 1.5 }, thrown = true, bulk = -2,
  st = 6, weight = 1,
})
