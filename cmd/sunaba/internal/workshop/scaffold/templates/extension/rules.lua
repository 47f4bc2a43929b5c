--en What {{id}} does differently.
--ja {{id}} で変えるルール。
--
--en Find the rules to change with: sunaba rules -r {{typed}}
--en Then write, as in a house rule:
--ja 変えたいルールは sunaba rules -r {{typed}} で調べ、ハウスルールと同じように書きます。
--   rule.adjust("{{its.name|ルール名}}", function(result, subject) return result + 1 end)
--   option.default("{{its_name|オプション名}}", true)

--en As a start, it adds a table. Roll it with: sunaba roll -r {{typed}} weather
--ja 手始めに表を1つ足しています。sunaba roll -r {{typed}} 天候表 で振れます。
rule.define("weather", "{{The weather over the field.|戦場の天候}}", dice_table("1d6", {
  { "1-4", "{{fair|晴れ}}" },
  { "5-6", "{{rain|雨}}" },
}))

words { weather = { ja = "天候表" } }
