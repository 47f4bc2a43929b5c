--en Run this with: sunaba test {{typed}}
--en A fight under these rules is t:fight("{{id}}/duel"), for any encounter that it inherits.
--ja 実行するには：sunaba test {{typed}}
--ja 引き継いだ戦闘は、t:fight("{{id}}/duel") のようにすると、このルールで動きます。

test("{{the weather is fair up to 4, and then rain|出目4までは晴れ、5からは雨}}", function(t)
  local function weather(face)
    local _, _, rolled = t:roll("weather", { ruleset = "{{id}}", dice = { face } })
    return rolled.result
  end
  t:equal(weather(1), weather(4))
  t:ok(weather(4) ~= weather(5))
end)
