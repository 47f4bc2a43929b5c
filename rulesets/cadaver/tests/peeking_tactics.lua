-- Delays if it can see that anyone else has.
return {
  delay = function()
    for _, unit in ipairs(fight.units()) do
      if unit.delayed then return true end
    end
    return false
  end,
}
