-- Shields (盾), bucklers and cloaks, and the shield bash.
local gear = require("gear")

effect("bulky", {
  doc = "While this shield is held, its user's melee attacks are at -2.",
  doc_ja = "この盾を持っている間、白兵攻撃に-2",
  role = "attacker",
  adjust = { ["attack.skill"] = function(skill, attack, item)
    if gear.held(item) and not gear.ranged(attack.mode) then skill:add("bulky", -2) end
    return skill
  end },
})

shield("light_shield", { ja = "ライトシールド", db = 1, weight = 2 })
shield("light_buckler", { ja = "ライトバックラー", db = 1, weight = 2, strapped = false })
shield("small_shield", { ja = "スモールシールド", db = 1, weight = 8 })
shield("small_buckler", { ja = "スモールバックラー", db = 1, weight = 8, strapped = false })
shield("medium_shield", { ja = "ミディアムシールド", db = 2, weight = 15 })
shield("medium_buckler", { ja = "ミディアムバックラー", db = 2, weight = 15, strapped = false })
shield("large_shield", { ja = "ラージシールド", db = 3, weight = 25, effects = { "bulky" } })
shield("light_cloak", { ja = "ライトクローク", db = 1, weight = 2, strapped = false, bash = false })
shield("heavy_cloak", { ja = "ヘビークローク", db = 2, weight = 5, strapped = false, bash = false })

weapon("shield_bash", {
  ja = "シールドバッシュ", damage = "thr", type = "cr", hands = 0,
  replace = {
    ["weapon.refusal"] = function(use)
      local held = gear.worn_shield(use.unit)
      if held and held.bash and not held.unready then return end
      return { en = "{actor} has no shield ready to bash with", ja = "{actor}には殴るのに使える盾がありません" }
    end,
    ["weapon.level"] = function(use) return modifiers("shield_skill", use.unit.shield.skill) end,
    ["attack.mishap"] = function(attack) rule.call("shield.mishap", attack.attacker) end,
  },
})
