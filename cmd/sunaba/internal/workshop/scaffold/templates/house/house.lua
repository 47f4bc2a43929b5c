--en A morale roll: 2d6 at or under a level.
--ja 士気判定：2D6で目標値以下なら成功。
--
--en This house rule adds a roll of its own. Try it, and test it:
--ja ダイスコマンドを1つ足すハウスルールです。次のように試し、テストできます。
--   sunaba roll -r {{typed}} --house {{path}} "{{morale|士気}} 7"
--   sunaba test {{test_path}}
--
--en To change a rule of the game instead, find its name with: sunaba rules -r {{typed}}
--en and write rule.adjust("its.name", function(result, subject) return result + 1 end)
--ja ゲームのルールを変えるには、sunaba rules -r {{typed}} でルール名を調べ、
--ja rule.adjust("ルール名", function(result, subject) return result + 1 end) のように書きます。

notation("morale", {
  doc = "{{A morale roll: 2d6 at or under a level.|士気判定：2D6で目標値以下なら成功}}",
  patterns = { "{{morale|士気}} {level}" },
  example = "{{morale|士気}} 7",
  roll = function(typed)
    --en "morale" labels the dice, so that a test can force them.
    --ja "morale" はダイスのラベルです。
    local total = roll.sum("morale", "2d6")
    local holds = total <= typed.level
    return { outcome = holds and "holds" or "flees", total = total, success = holds }
  end,
})

words { holds = { ja = "踏みとどまる" }, flees = { ja = "逃走" } }
