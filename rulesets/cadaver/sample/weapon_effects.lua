-- The special properties of the sample weapons. They are sunaba's own inventions, not the game's official rules.
--
-- An effect runs only for the weapon that carries it. Any weapon can take one, even in an encounter
-- file: effects = ["piercing"].
local common = require("common")

effect("unwieldy", {
  doc = "The weapon attacks with one die less.",
  doc_ja = "命中判定のダイスが1個減る",
  ja = "大振り",
  adjust = { ["pool.base"] = function(pool, check)
    if check.purpose == "attack" then pool:add("unwieldy", -1) end
    return pool
  end },
})

effect("steady", {
  doc = "The weapon attacks with one die more while no foe is engaged with the shooter.",
  doc_ja = "敵と接敵していなければ、命中判定のダイスが1個増える",
  ja = "安定射撃",
  adjust = { ["pool.base"] = function(pool, check)
    local undisturbed = check.purpose == "attack" and #common.engaged_foes(check.unit) == 0
    if undisturbed then pool:add("steady", 1) end
    return pool
  end },
})

--- Adds the half of the defense that a piercing weapon ignores to an estimate of its damage.
local function pierce_more(damage, plan)
  return damage + math.ceil(plan.target.defense[plan.weapon.attribute] / 2)
end

effect("piercing", {
  doc = "Only half of the target's defense counts, rounded down.",
  doc_ja = "対象の防御力を半分（端数切り捨て）にする",
  ja = "防御力半減",
  adjust = {
    ["damage.armor"] = function(armor, hit) return armor + common.share(hit, "piercing", -math.ceil(armor / 2)) end,
    ["estimate.damage"] = pierce_more,
    ["estimate.worst_damage"] = pierce_more,
  },
})

effect("riposte", {
  doc = "A counter deals 1d6 more.",
  doc_ja = "突き返しのダメージが+1D6される",
  ja = "返し技",
  adjust = {
    ["damage.rolled"] = function(rolled, hit)
      if hit.counter then return rolled + common.share(hit, "riposte", roll.sum("damage", "1d6")) end
      return rolled
    end,
    ["estimate.worst_damage"] = function(worst, hit)
      if hit.counter then return worst + 6 end
      return worst
    end,
  },
})

effect("suppressing", {
  doc = "Hit or miss, the attack counts twice towards the focus penalty.",
  doc_ja = "命中してもしなくても、連続ターゲット補正では攻撃2回と数える",
  ja = "制圧",
  after = { ["defense.score"] = function(clash) clash.target.focus = clash.target.focus + 1 end },
})

effect("entangling", {
  doc = "A wound drains the target's reflex dice for this round, and 1 Reflex for the fight.",
  doc_ja = "ダメージを与えると、対象はこのターンの反射ダイスを失い、戦闘終了まで反射が1減る",
  ja = "絡め取り",
  after = { ["damage.apply"] = function(hit)
    if hit.dealt == 0 then return end
    hit.target.reflex_spent = math.max(hit.target.reflex_spent, hit.target.reflex_cap)
    emit("entangled", { unit = hit.target })
    rule.call("stat.injure", { unit = hit.target, stat = "reflex" })
  end },
})

effect("leeching", {
  doc = "The wielder regains half of the damage dealt, rounded down.",
  doc_ja = "与えたダメージの半分（端数切り捨て）だけ、使い手のHPが回復する",
  ja = "吸収",
  after = { ["damage.apply"] = function(hit)
    if hit.dealt >= 2 and common.active(hit.attacker) then
      rule.call("hp.heal", { unit = hit.attacker, amount = math.floor(hit.dealt / 2) })
    end
  end },
})

local FIRE_DAMAGE = 2
local FIRE_TURNS = 2

field("aflame", {
  doc = "How many more turns the unit burns for.",
  doc_ja = "あと何回の手番のあいだ燃え続けるか",
  max = FIRE_TURNS,
})

effect("incendiary", {
  doc = "A wound sets the target on fire: 2 damage, past any defense, after each of its next two turns.",
  doc_ja = "ダメージを与えると炎上させる。対象は次の2回の手番の後に、防御力を無視して2点ずつ受ける",
  ja = "着火",
  after = { ["damage.apply"] = function(hit)
    if hit.dealt == 0 then return end
    hit.target.aflame = FIRE_TURNS
    emit("set_aflame", { unit = hit.target })
  end },
  adjust = { ["estimate.damage"] = function(damage) return damage + FIRE_DAMAGE end },
})

rule.after("phase.cleanup", function(unit)
  if unit.aflame == 0 or not common.active(unit) then return end
  unit.aflame = unit.aflame - 1
  emit("scorched", { unit = unit })
  if rule.call("overdrive.before_damage", { target = unit, amount = FIRE_DAMAGE }) then return end
  rule.call("unit.harm", { unit = unit, amount = FIRE_DAMAGE })
end)

rule.after("unit.fall", function(unit) unit.aflame = 0 end)

rule.after("unit.status", function(unit, status)
  if unit.aflame > 0 then table.insert(status.conditions, "aflame") end
end)

event("entangled", {
  level = 3,
  en = "{unit} is entangled, and has no reflex dice left.",
  ja = "{unit}は絡め取られ、反射ダイスを失った。",
})
event("set_aflame", { level = 3, en = "{unit} catches fire.", ja = "{unit}に火が燃え移った。" })
event("scorched", { en = "Flames gnaw at {unit}.", ja = "炎が{unit}を焼く。" })
words { aflame = { ja = "炎上" } }
words {
  ["event.entangled"] = { ja = "絡め取り" },
  ["event.set_aflame"] = { ja = "着火" },
  ["event.scorched"] = { ja = "炎上のダメージ" },
}
