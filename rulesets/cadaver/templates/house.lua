--en Last stand: a unit at half HP or less attacks with one die more.
--ja 背水の陣：HPが半分以下なら、命中判定のダイスが1つ増える。
--
--en Change this file into a rule of your own. To try it, test it and check it:
--ja このファイルを書き換えて、自分のルールにしてください。試す・テストする・検査するコマンドは次のとおりです。
--   sunaba fight {{duel}} --house {{path}}
--   sunaba test {{test_path}}
--   sunaba check {{path}} -r {{typed}}

--en "pool.base" is the game's rule for the dice of a check. To see its argument, and the other rules:
--ja "pool.base" は、判定のダイス数を決めるルールです。その引数や、ほかのルールは次のコマンドで調べられます。
--   sunaba rules -r {{typed}} pool.base
--   sunaba rules -r {{typed}}
--
--en rule.adjust gets the rule's result and then its argument, and returns the new result.
--ja rule.adjust の関数は、ルールの結果と引数をこの順に受け取り、新しい結果を返します。
rule.adjust("pool.base", function(pool, check)
  local unit = check.unit
  --en unit.hp is the HP that the unit has left, and unit.sheet.hp is the HP on its sheet.
  --ja unit.hp は今のHP、unit.sheet.hp はシートに書かれた最大HPです。
  if check.purpose == "attack" and unit.hp <= unit.sheet.hp / 2 then
    return pool:add("last_stand", 1)
  end
  return pool
end)

--en The name that the log shows for this bonus.
--ja ログに表示する名前。
words { last_stand = { ja = "背水の陣" } }
