--en Run this with: sunaba test {{test_path}}
--ja 実行するには：sunaba test {{test_path}}

local function morale(t, dice)
  local _, _, result = t:roll("{{morale|士気}} 7", { ruleset = "{{ruleset}}", house = { "{{file}}" }, dice = dice })
  return result.outcome
end

test("{{morale holds at the level, and breaks above it|目標値ちょうどなら踏みとどまり、超えると逃走する}}", function(t)
  t:equal(morale(t, { 3, 4 }), "holds")
  t:equal(morale(t, { 4, 4 }), "flees")
end)
