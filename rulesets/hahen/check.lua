-- Success rolls (成功判定), and the thresholds of criticals and fumbles (クリティカルとファンブル).
-- 成功判定と、クリティカルやファンブルになる出目。
--
-- A `check` has these entries:
--   unit           who rolls
--   purpose        what the roll is for, which is also the label of its dice
--   skill          the named modifiers that add up to the target
--   level          that target (目標値), as a number
--   rolled         the total of the dice, once they are rolled
-- It may also have:
--   weapon         the weapon that is used
--   ranged         true for a ranged attack
--   plain          true if the roll has no criticals or fumbles
--   dice_modifier  a number added to the dice for success and the margin, but not for criticals and fumbles

option.define("fumble_by_ten", {
  doc = "Which rolls fumble at 10 over their target: rolls with a melee weapon, or all but ranged attacks.",
  doc_ja = "目標値を10上回るとファンブルになるのは、白兵武器の判定か、射撃以外のすべてか",
  values = { "melee_weapon", "all_but_ranged" },
  default = "melee_weapon",
})

rule.define("check.dice", {
  doc = "Rolls the dice of a check.",
  doc_ja = "判定の出目：判定のダイスを振る。",
  returns = "integer",
}, function(check)
  return roll.sum(check.purpose, "3d6")
end)

rule.define("check.critical_on", {
  doc = "The highest roll that is a critical success.",
  doc_ja = "クリティカルの出目：クリティカル成功になる、いちばん大きい出目を返す。",
  returns = "integer",
}, function(check)
  if check.level >= 16 then return 6 end
  if check.level >= 15 then return 5 end
  return 4
end)

rule.define("check.fumble_on", {
  doc = "The lowest roll that is a fumble.",
  doc_ja = "ファンブルの出目：ファンブルになる、いちばん小さい出目を返す。",
  returns = "integer",
}, function(check)
  local lowest = check.level >= 16 and 18 or 17
  if check.ranged then return lowest end
  local melee_weapon = check.weapon and not check.weapon.natural
  if not melee_weapon and option.get("fumble_by_ten") == "melee_weapon" then return lowest end
  return math.min(lowest, check.level + 10)
end)

local function modified_roll(check)
  return check.rolled + (check.dice_modifier or 0)
end

rule.define("check.grade", {
  doc = "Grades check.rolled against check.level.",
  doc_ja = "判定の成否：出目を目標値と比べて、成功、失敗、クリティカル、ファンブルのどれかを決める。",
  returns = { "critical", "success", "failure", "fumble" },
}, function(check)
  if check.rolled <= rule.call("check.critical_on", check) then
    if check.plain then return "success" end
    return "critical"
  end
  if check.rolled >= rule.call("check.fumble_on", check) then
    if check.plain then return "failure" end
    return "fumble"
  end
  if check.rolled >= 17 then return "failure" end
  if modified_roll(check) <= check.level then return "success" end
  return "failure"
end)

rule.define("check.allowed", {
  doc = "Whether a check may be tried. Only a defense may be tried at a target below 3.",
  doc_ja = "判定できるか：判定を試みられるかどうかを返す（目標値が3未満でも振れるのは能動防御だけ）。",
  returns = "boolean",
}, function(check)
  return check.level >= 3 or check.purpose == "defense"
end)

words { bare_dice = { en = "dice", ja = "出目" } }

local EVENT_OF = { attack = "attack_roll", defense = "defense_roll" }

-- These rolls come between a command and the command's own roll, so they do not use up the GM's modifier.
local BEFORE_ACTING = { consciousness = true, stun = true }

rule.define("check.roll", {
  doc = "Makes a check, and gives { success, margin, grade, rolled }. A check that is not allowed has no `rolled`.",
  doc_ja = "成功判定：判定を行い、成否、目標値との差、出目を返す（試みられない判定に出目はない）。",
  returns = "table",
}, function(check)
  if not BEFORE_ACTING[check.purpose] then check.skill:add("gm_modifier", take_modifier(check.unit)) end
  check.level = check.skill.total
  if not rule.call("check.allowed", check) then
    emit("no_attempt", { unit = check.unit, purpose = check.purpose, skill = check.skill })
    -- The check fails as if the dice had shown 18.
    return { success = false, margin = check.level - 18, grade = "failure" }
  end
  check.rolled = rule.call("check.dice", check)
  local result = contest.under(check.level, modified_roll(check))
  result.rolled = check.rolled
  result.grade = rule.call("check.grade", check)
  result.success = result.grade == "success" or result.grade == "critical"
  emit(EVENT_OF[check.purpose] or "check_roll", {
    unit = check.unit,
    purpose = check.purpose,
    skill = check.skill,
    rolled = check.rolled,
    margin = result.margin,
    grade = result.grade,
    modified = check.dice_modifier and modifiers("bare_dice", check.rolled):add("modifier", check.dice_modifier),
  })
  return result
end)

-- Targets

rule.define("skill.dx_based", {
  doc = "Adds to { unit, skill } the penalties to every roll on DX or a DX-based skill, except defenses.",
  doc_ja = "敏捷力基準の修正：敏捷力と、それが基準の技能の判定すべてにかかるペナルティを加える（能動防御は除く）。",
  returns = "modifiers",
}, function(check)
  return check.skill
    :add("shock", -check.unit.shock)
    :add("shield_in_close", rule.call("close.shield_penalty", check.unit))
end)

local NOT_DX_BASED = { st = true, iq = true, ht = true, will = true, per = true }

rule.define("skill.stat", {
  doc = "The target of a roll on { unit, stat }.",
  doc_ja = "能力値判定の目標値：能力値や技能で判定するときの目標値を返す。",
  returns = "modifiers",
}, function(check)
  local unit, stat = check.unit, check.stat
  local skill = modifiers(stat, unit[stat])
  if not NOT_DX_BASED[stat] then return rule.call("skill.dx_based", { unit = unit, skill = skill }) end
  if stat == "iq" then skill:add("shock", -unit.shock) end
  return skill
end)

rule.define("check.stat", {
  doc = "Makes a check on { unit, stat, purpose }.",
  doc_ja = "能力値判定：指定された能力値や技能で判定を行う。",
  returns = "table",
}, function(check)
  check.skill = rule.call("skill.stat", check)
  return rule.call("check.roll", check)
end)
