-- Shields (盾), bucklers and cloaks, and the shield bash.
local gear = require("gear")

effect("bulky", {
  doc = "While it is held, its user's melee attacks are at -2.",
  role = "attacker",
  adjust = { ["attack.skill"] = function(skill, attack, item)
    return skill:add("bulky", gear.held(item) and not gear.ranged(attack.mode) and -2 or 0)
  end },
})

for _, size in ipairs({ { "light", "ライト", 1, 2 }, { "small", "スモール", 1, 8 }, { "medium", "ミディアム", 2, 15 } }) do
  local en, ja, db, weight = unpack(size)
  shield(en .. "_shield", { ja = ja .. "シールド", db = db, weight = weight })
  shield(en .. "_buckler", { ja = ja .. "バックラー", db = db, weight = weight, strapped = false })
end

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
