-- Arts (戦技), and auto timing (オートタイミング). Equipment that is used like an art is declared as one.
-- 戦技とオートタイミング。
--
-- A `use` is { actor, art, target }. At auto timing it also has the `trigger`, and its `source` and `target` are
-- those of the event that it interrupts. An art does its work in a hook on "art.resolve"; see sample/arts.lua.
-- An art on a sheet may instead have the effects in effects.lua.
local common = require("common")
local lasting = require("lasting")

item_kind("art", {
  doc = "An art, or a piece of equipment that is used like one.",
  doc_ja = "戦技。戦技と同じように使う装備も含む",
  check = lasting.fault,
  idle = {
    en = 'it has no effect, so using it only pays its cost; add one, as in effects = "damage +1d6"',
    ja = '効果がないので、使ってもコストを払うだけです。効果 = "ダメージ+1D6" のように足してください',
  },
  keys = {
    timing = {
      doc = "When the art is used. One whose timing is always is never used, and its effects are always on.",
      doc_ja = "いつ使うか。常時の戦技は、使わなくても効いている",
      values = { "minor", "major", "auto", "always" },
      default = function(art) return art.effects["lasts.always"] and "always" or nil end,
      required = function(art) return not art.effects["lasts.always"] end,
    },
    trigger = {
      doc = "The moment that an auto-timing art interrupts.",
      doc_ja = "オートタイミングの戦技が割り込む場面",
      values = { "setup", "attack", "damage", "cleanup", "end" },
      default = function(art) return art.timing == "auto" and lasting.trigger(art) or nil end,
      required = function(art) return art.timing == "auto" and not lasting.trigger(art) end,
    },
    cost = { doc = "The HP that the art costs.", doc_ja = "使うときに消費するHP", min = 0, max = 9999, default = 0 },
    aim = {
      doc = "Whom the art is used on.",
      doc_ja = "誰に使うか",
      values = { "self", "ally", "foe" }, default = "self",
    },
    limit = {
      doc = "The span in which the art can be used only once.",
      doc_ja = "どの期間に1回だけ使えるか",
      values = { "none", "round", "fight" },
      default = "none",
    },
  },
})

sheet("arts", { doc = "The arts that the unit knows.", doc_ja = "習得している戦技", of = "art", list = true })

field("used_this_round", {
  doc = "The art is spent until the round ends.",
  doc_ja = "このターンはもう使えない",
  scope = "art",
  default = false,
  reset = "round",
})
field("used_this_fight", {
  doc = "The art is spent until the fight ends.",
  doc_ja = "この戦闘ではもう使えない",
  scope = "art", default = false,
})

rule.define("art.cost", {
  doc = "The HP that an art costs: nothing in overdrive.",
  doc_ja = "戦技のコスト：戦技で消費するHPを返す（励起中は0）。",
  returns = "integer",
}, function(use)
  if use.actor.overdrive then return 0 end
  return use.art.cost
end)

rule.define("art.refusal", {
  doc = "Why an art cannot be used now.",
  doc_ja = "戦技を使えない理由：その戦技を今は使えないとき、その理由を返す。",
  returns = "reason",
}, function(use)
  if use.art.used_this_round or use.art.used_this_fight then
    return { en = "{art} has been used up for now", ja = "{art}は使用済みです" }
  end
  if rule.call("art.cost", use) > use.actor.hp then
    return { en = "{art} costs more HP than {actor} has left", ja = "{actor}のHPが{art}のコストに足りません" }
  end
end)

rule.define("art.target_refusal", {
  doc = "Why an art cannot be used on its target. An ally may be down, but not dead.",
  doc_ja = "対象にできない理由：戦技をその対象に使えない理由を返す（味方は戦闘不能でもよいが、死亡していると使えない）。",
  returns = "reason",
}, function(use)
  local target = use.target
  local allied = target.side == use.actor.side
  if use.art.aim == "ally" and (not allied or target == use.actor or target.dead) then
    return { en = "{art} is for another living ally, not {target}", ja = "{art}の対象は、自分以外の生きている味方です" }
  end
  if use.art.aim == "foe" and (allied or not rule.call("unit.attackable", target)) then
    return { en = "{art} is for a standing foe, not {target}", ja = "{art}の対象は、戦闘不能でない敵です" }
  end
end)

rule.define("art.use", {
  doc = "Pays for an art and uses it. If paying leaves 0 HP, the art resolves before the choice at 0 HP.",
  doc_ja = "戦技の使用：コストを払って戦技を使い、それでHPが0になるときは、HP0の選択より先に戦技を解決する。",
}, function(use)
  local actor = use.actor
  local cost = rule.call("art.cost", use)
  if use.art.limit == "round" then use.art.used_this_round = true end
  if use.art.limit == "fight" then use.art.used_this_fight = true end
  emit(use.trigger and "auto_art" or "art", { unit = actor, art = use.art })
  queue("art.resolve", use)
  if cost > 0 then rule.call("hp.lose", { unit = actor, amount = cost }) end
end)

rule.define("art.resolve", {
  doc = "Carries out an art. Each art adds its own work in a hook after this rule.",
  doc_ja = "戦技の解決：戦技の効果を起こす（個々の戦技は、このルールの後のフックに処理を足す）。",
}, function(_use) end)

-- Arts that take an action

question("art", {
  doc = "The art to use.",
  doc_ja = "使う戦技",
  kind = "item",
  of = "art",
  en = "Which art does {unit} use?",
  ja = "{unit}が使う戦技は？",
})

--- At the prompt, `art` also uses a minor art, and then takes the minor action.
local function prepare_if_minor(act)
  if act.art then return act.art.timing == "minor" and "prepare" end
  local major_arts = lists.filter(act.actor.arts, function(art) return art.timing == "major" end)
  return #major_arts == 0 and "prepare"
end

--- Declares the action that uses the arts of one timing.
local function art_action(name, timing, doc, doc_ja, instead)
  action(name, {
    doc = doc,
    doc_ja = doc_ja,
    timing = timing,
    instead = instead,
    refusal = function(act) return common.mech_refusal(act.actor) end,
    args = {
      {
        question = "art",
        refusal = function(act)
          if act.art.timing == timing then return rule.call("art.refusal", act) end
          if act.art.timing == "always" then
            return { en = "{art} is always on, and need not be used", ja = "{art}は常時の戦技です。使わなくても効いています" }
          end
          if act.art.timing == "auto" then
            return {
              en = "{art} has another timing: it is an auto one, so it is asked for when its moment comes",
              ja = "{art}はオートタイミングの戦技です。使える場面になると質問されます",
            }
          end
          return {
            en = "{art} has another timing: use prepare for a minor art and art for a major one",
            ja = "{art}はタイミングが違います。「戦技 {art}」と入力してください",
          }
        end,
      },
      {
        question = "target",
        needed = function(act) return act.art.aim ~= "self" end,
        refusal = function(act) return rule.call("art.target_refusal", act) end,
      },
    },
    step = function(act) rule.call("art.use", act) end,
  })
end

art_action("prepare", "minor", "Uses an art whose timing is minor.", "タイミングがマイナーの戦技を使う")
art_action("art", "major", "Uses an art. At the prompt, a minor art takes only the minor action.",
  "戦技を使う（マイナーの戦技なら、マイナーアクションで使う）", prepare_if_minor)

-- Auto timing: an interrupt that belongs to no phase.

question("use_auto", {
  doc = "Whether to interrupt with an auto-timing art.",
  doc_ja = "オートタイミングの戦技で割り込むかどうか",
  default = false,
  en = "Does {unit} interrupt with {art}?",
  ja = "{unit}はオートタイミングで{art}を使いますか？",
})

local function can_interrupt(use)
  if use.art.timing ~= "auto" or use.art.trigger ~= use.trigger then return false end
  return not common.mech_refusal(use.actor) and not rule.call("art.refusal", use)
end

rule.define("auto.open", {
  doc = "Marks a moment { trigger, source, target, area } that auto timing can interrupt.",
  doc_ja = "割り込みの受付：オートタイミングで割り込める場面が来たことを知らせる。",
}, function(moment)
  for _, unit in ipairs(fight.units()) do
    for _, art in ipairs(unit.arts) do
      if art.trigger == moment.trigger then return queue("auto.moment", moment) end
    end
  end
end)

rule.define("auto.moment", {
  doc = "Gives each art with this trigger one chance: the acting side first, then in turn order.",
  doc_ja = "割り込みの順番：きっかけの合う戦技に1回ずつ、手番の陣営を先にして行動順に機会を与える。",
}, function(moment)
  local units = fight.order()
  local acting = fight.actor()
  if acting then table.sort(units, function(a, b) return a.side == acting.side and b.side ~= acting.side end) end
  for _, unit in ipairs(units) do
    for _, art in ipairs(unit.arts) do
      moment.actor = unit
      moment.art = art
      if can_interrupt(moment) then queue("auto.offer", moment) end
    end
  end
end)

rule.define("auto.offer", {
  doc = "Offers an auto-timing art, if earlier interrupts have left it usable.",
  doc_ja = "割り込みの確認：先の割り込みの後でもまだ使えるなら、オートタイミングの戦技を使うかどうかを尋ねる。",
}, function(use)
  if can_interrupt(use) and ask("use_auto", use.actor, { about = use }) then
    rule.call("art.use", use)
    queue("fight.check")
  end
end)
