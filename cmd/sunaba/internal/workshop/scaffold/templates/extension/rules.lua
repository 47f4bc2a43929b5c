--en What {{id}} does differently.
--ja {{id}} で変えるルール。
--
--en Find the rules to change with: sunaba rules -r {{typed}}
--en Then write, as in a house rule:
--ja 変えたいルールは sunaba rules -r {{typed}} で調べ、ハウスルールと同じように書きます。
--   rule.adjust("its.name", function(result, subject) return result + 1 end)
--   option.default("its_name", true)

--en As a start, it adds a table. Roll it with: sunaba roll -r {{typed}} weather
--ja 手始めに表を1つ足しています。sunaba roll -r {{typed}} weather で振れます。
rule.define("weather", "The weather over the field.", dice_table("1d6", {
  { "1-4", { en = "fair", ja = "晴れ" } },
  { "5-6", { en = "rain", ja = "雨" } },
}))
