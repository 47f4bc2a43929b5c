-- Every 6 in a pool is a success and earns another die, which may do the same.
-- 振り足し：判定で出た6は成功に数えたうえで、もう1個振り足す。

rule.replace("pool.roll", function(check)
  local lowest = rule.call("pool.hit_on", check)
  local dice = check.count
  local successes = 0
  while dice > 0 do
    local faces = roll.faces(check.purpose, dice, 6)
    dice = 0
    for _, face in ipairs(faces) do
      if face >= lowest then successes = successes + 1 end
      if face == 6 then dice = dice + 1 end
    end
  end
  return successes
end)
