-- What a sheet adds to one defense alone, as Enhanced Block does. A weapon has its own `parry`.

local function bonus(key, rule_name, doc, doc_ja)
  sheet(key, { doc = doc, doc_ja = doc_ja, min = -99, max = 99, default = 0 })
  rule.adjust(rule_name, function(level, defense) return level:add(key, defense.unit[key]) end)
end

bonus("block_bonus", "block.base", "What is added to Block, besides traits and DB.", "特徴や防御ボーナスとは別に「止め」に足す値")
bonus("hand_parry_bonus", "parry.hand", "What is added to a bare-handed Parry, besides traits and DB.",
  "特徴や防御ボーナスとは別に、素手の「受け」に足す値")

words {
  block_bonus = { en = "Block bonus", ja = "止め修正" },
  hand_parry_bonus = { en = "bare-hand Parry bonus", ja = "素手の受け修正" },
}
