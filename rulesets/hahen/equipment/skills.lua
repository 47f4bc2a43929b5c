-- The skill that each weapon and shield is used with. An item that has no level of its own takes it from
-- the sheet's skill that has the item's name, or else one of these names.

local function skill(names, items)
  for _, item in ipairs(items) do words { ["skill." .. item] = { also = names } } end
end

skill({ "Knife", "ナイフ" }, { "dagger", "large_knife" })
skill({ "Shortsword", "ショートソード", "短剣", "小剣" }, { "shortsword" })
skill({ "Broadsword", "ブロードソード", "Sword", "剣", "片手剣", "長剣" }, { "broadsword", "thrusting_broadsword" })
skill({ "Two-Handed Sword", "両手剣" }, { "greatsword" })
skill({ "Axe/Mace", "斧／メイス" }, { "hatchet", "axe", "mace" })
skill({ "Axe", "斧" }, { "hatchet" })
skill({ "Two-Handed Axe/Mace", "両手斧／メイス" }, { "great_axe" })
skill({ "Flail", "フレイル" }, { "morningstar" })
skill({ "Spear", "槍", "スピア" }, { "spear", "two_handed_spear" })
skill({ "Staff", "杖" }, { "quarterstaff" })
skill({ "Bow", "弓" }, { "short_bow", "regular_bow", "longbow" })
skill({ "Thrown Weapon (Spear)", "投げ武器／槍", "槍投げ" }, { "javelin" })
skill({ "Thrown Weapon (Knife)", "投げ武器／ナイフ", "ナイフ投げ" }, { "thrown_large_knife" })

skill({ "Shield (Buckler)", "Buckler", "盾／バックラー", "バックラー" }, { "light_buckler", "small_buckler", "medium_buckler" })
-- "shield" stands for a shield of the sheet's own.
skill({ "Shield (Shield)", "Shield", "盾", "盾技能", "シールド" }, {
  "shield", "light_shield", "small_shield", "medium_shield", "large_shield", "light_buckler", "small_buckler", "medium_buckler",
})
skill({ "Cloak", "クローク", "マント" }, { "light_cloak", "heavy_cloak" })
