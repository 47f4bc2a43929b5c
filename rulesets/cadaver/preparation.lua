-- Getting ready to fight: swapping weapons (武装交換), connecting (接続) and reviving the mech (回生).
-- 戦う準備：武装交換、接続、回生。
local common = require("common")

field("equipped", {
  doc = "The weapon is equipped, and so can be used. A weapon that is not equipped is a spare.",
  doc_ja = "装備していて使える。装備していない武装は予備になる",
  scope = "weapon",
  kind = "boolean",
  default = function(weapon) return weapon.list == "weapons" end,
})

question("draw", {
  doc = "The spare weapon to bring in.",
  doc_ja = "取り出す予備の武装",
  kind = "item",
  of = "weapon",
  en = "Which spare does {unit} draw?",
  ja = "{unit}が取り出す武装は？",
})

question("stow", {
  doc = "The equipped weapon to put away.",
  doc_ja = "しまう武装",
  kind = "item",
  of = "weapon",
  en = "Which weapon does {unit} put away?",
  ja = "{unit}がしまう武装は？",
})

action("swap", {
  doc = "Brings in a spare weapon in place of an equipped one.",
  doc_ja = "装備中の武装を予備の武装と入れ替える",
  timing = "minor",
  refusal = function(act)
    local refusal = common.mech_refusal(act.actor)
    if refusal then return refusal end
    if #act.actor.spares == 0 then
      return {
        en = "{actor} has no spare weapon; list some under spares on the sheet",
        ja = "{actor}には予備の武装がありません。シートの「予備武装」に書いてください",
      }
    end
  end,
  args = {
    {
      question = "draw",
      refusal = function(act)
        if act.draw.equipped then
          return { en = "{draw} is already equipped; name a spare", ja = "{draw}はすでに装備しています" }
        end
      end,
    },
    {
      question = "stow",
      optional = true,
      needed = function(act) return #common.equipped_weapons(act.actor) > 0 end,
      refusal = function(act)
        if not act.stow.equipped then
          return { en = "{stow} is already put away; name an equipped weapon", ja = "{stow}は装備していません" }
        end
      end,
    },
  },
  step = function(act)
    act.draw.equipped = true
    if act.stow then act.stow.equipped = false end
    emit(act.stow and "swap" or "draw", { unit = act.actor, drawn = act.draw, stowed = act.stow })
  end,
})

option.define("start_ready", {
  doc = "Mechs start connected and revived, unless a sheet says otherwise.",
  doc_ja = "シートに指定がなければ、接続・回生済みで戦闘を始める",
  default = true,
})

--- Whether a unit starts unconnected and dormant when its sheet does not say.
local function starts_cold(unit)
  return (unit.kind == "mech" or unit.kind == "boss") and not option.get("start_ready")
end

sheet("connected", {
  doc = "Whether the Soul starts connected to the mech.",
  doc_ja = "魂魄が神骸騎と接続した状態で始まるかどうか",
  kind = "boolean",
  default = function(unit) return not starts_cold(unit) end,
})
sheet("dormant", {
  doc = "Whether the mech starts in need of reviving.",
  doc_ja = "神骸騎が回生していない状態で始まるかどうか",
  kind = "boolean", default = starts_cold,
})

field("connected", {
  doc = "The Soul is connected to the mech.",
  doc_ja = "魂魄が神骸騎と接続している",
  kind = "boolean",
})
field("dormant", { doc = "The mech is yet to be revived.", doc_ja = "神骸騎がまだ回生していない", kind = "boolean" })

local UNCONNECTED = {
  en = "{actor} is not connected to the mech; connect first",
  ja = "{actor}は神骸騎と接続していません。先に接続してください",
}

rule.define("unit.unready", {
  doc = "Why a mech cannot yet attack or counter.",
  doc_ja = "機体が戦えない理由：未接続や未回生のため、神骸騎がまだ攻撃も突き返しもできない理由を返す。",
  returns = "reason",
}, function(unit)
  if not unit.connected then return UNCONNECTED end
  if unit.dormant then
    return {
      en = "{actor}'s mech is dormant; revive it first",
      ja = "{actor}の神骸騎は眠っています。先に回生させてください",
    }
  end
end)

action("connect", {
  doc = "Connects the Soul to the mech.",
  doc_ja = "魂魄を神骸騎に接続する",
  timing = "minor",
  refusal = function(act)
    local refusal = common.mech_refusal(act.actor)
    if refusal then return refusal end
    if act.actor.connected then return { en = "{actor} is already connected", ja = "{actor}はすでに接続しています" } end
  end,
  step = function(act)
    act.actor.connected = true
    emit("connect", { unit = act.actor })
  end,
})

action("revive", {
  doc = "Wakes a dormant mech, once connected.",
  doc_ja = "接続済みの神骸騎を目覚めさせる",
  timing = "major",
  refusal = function(act)
    local refusal = common.mech_refusal(act.actor)
    if refusal then return refusal end
    if not act.actor.dormant then
      return { en = "{actor}'s mech is already awake", ja = "{actor}の神骸騎はすでに回生しています" }
    end
    if not act.actor.connected then return UNCONNECTED end
  end,
  step = function(act)
    act.actor.dormant = false
    emit("revive", { unit = act.actor })
  end,
})
