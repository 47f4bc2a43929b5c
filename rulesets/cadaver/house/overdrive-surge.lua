-- In overdrive, dice succeed on 4 or more.
-- 励起の奔流：励起中は、4以上の出目が成功になる。

rule.adjust("pool.hit_on", function(face, check)
  if check.unit.overdrive then return face - 1 end
  return face
end)
