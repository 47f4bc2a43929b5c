-- Damage as GURPS writes it: dice, then what is added, a multiplier, an armor divisor and a type,
-- as in "2d+1", "sw+2(2) cut" or "6dx2(3) burn". Sheets and typed rolls are both read here.
local common = require("common")

local damage_text = {}

---@class WrittenDamage
---@field count integer
---@field sides integer
---@field adds integer
---@field basic? string "thrust" or "swing", which stands in place of dice.
---@field multiplier? integer It multiplies the dice and the adds together.
---@field divisor? number
---@field type? string

damage_text.TYPES = { "cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "tox", "cor", "fat" }

-- Each of these reads one part from the start of `text` into `damage`, and gives the rest of the text.
-- If the part is not there, it gives nothing.

local function read_dice(damage, text)
  local count, sides, rest = text:match("^(%d*)d(%d*)(.*)$")
  if count then
    damage.count = tonumber(count) or 1
    damage.sides = tonumber(sides) or 6
    return rest
  end
end

-- The longer spellings come first.
local BASIC = { thrust = "thrust", swing = "swing", thr = "thrust", sw = "swing", ["突き"] = "thrust", ["振り"] = "swing" }

local function read_basic(damage, text)
  for spelling, basic in pairs(BASIC) do
    if text:sub(1, #spelling) == spelling then
      damage.basic = basic
      return text:sub(#spelling + 1)
    end
  end
end

local function read_fixed(damage, text)
  local amount, rest = text:match("^(%d+)(.*)$")
  if amount then
    damage.adds = tonumber(amount)
    return rest
  end
end

local function read_adds(damage, text)
  local sign, amount, rest = text:match("^ *([+-]) *(%d+)(.*)$")
  if sign then
    damage.adds = damage.adds + tonumber(sign .. amount)
    return rest
  end
end

local function read_amount(damage, text)
  local rest = read_dice(damage, text) or read_basic(damage, text) or read_fixed(damage, text)
  if not rest then return nil end
  return read_adds(damage, rest) or rest
end

local function read_bracketed_amount(damage, text)
  local inside, rest = text:match("^%(([^()]*)%)(.*)$")
  if inside and read_amount(damage, inside) == "" then return rest end
end

-- The sign × has become * by the time that a text gets here.
local function read_multiplier(damage, text)
  local multiplier, rest = text:match("^ *[x*] *(%d+)(.*)$")
  if multiplier then
    damage.multiplier = tonumber(multiplier)
    return rest
  end
end

local function read_divisor(damage, text)
  local divisor, rest = text:match("^ *%( *(%d*%.?%d+) *%)(.*)$")
  if divisor then
    damage.divisor = tonumber(divisor)
    return rest
  end
end

--- Reads the damage at the start of a lower-case text, and leaves any type in `rest`. With no damage, it gives nil.
---@param text string
---@return WrittenDamage? damage
---@return string rest
function damage_text.read_start(text)
  local damage = { count = 0, sides = 6, adds = 0 }
  local rest = read_amount(damage, text) or read_bracketed_amount(damage, text)
  if not rest then return nil, text end
  if rest == "" then return damage, rest end

  rest = read_multiplier(damage, rest) or rest
  rest = read_divisor(damage, rest) or rest
  if not damage.multiplier then rest = read_multiplier(damage, rest) or rest end

  -- A dice bot reads 2d6+1*2 as doubling only the 1, so text in that style is not taken for damage.
  if damage.multiplier and text:match("^%d*d%d+ *[+-] *%d+ *%*") then return nil, text end
  return damage, rest
end

--- Why the numbers of some damage cannot be used, or nil.
---@param damage WrittenDamage
---@return Reason?
function damage_text.refusal(damage)
  if damage.count > 1000 or damage.sides < 1 or damage.sides > 100 or math.abs(damage.adds) > 9999 then
    return {
      en = "damage has at most 1000 dice of 1 to 100 sides, and adds at most 9999; change the numbers",
      ja = "ダメージのダイスは1000個以下・1〜100面、修正は9999以下です。数を直してください",
    }
  end
  if damage.divisor and (damage.divisor < 0.1 or damage.divisor > 999) then
    return {
      en = "an armor divisor is from 0.1 to 999; change the number in brackets",
      ja = "徹甲除数は0.1〜999です。かっこの中の数を直してください",
    }
  end
  if damage.multiplier and (damage.multiplier < 1 or damage.multiplier > 10000) then
    return {
      en = "a multiplier of damage is from 1 to 10000; change the number",
      ja = "ダメージの倍率は1〜10000です。数を直してください",
    }
  end
end

local JAPANESE_TYPES = {
  ["叩き"] = "cr", ["切り"] = "cut", ["刺し"] = "imp", ["小型貫通体"] = "pi-", ["貫通体"] = "pi", ["大型貫通体"] = "pi+",
  ["超大型貫通体"] = "pi++", ["焼き"] = "burn", ["毒"] = "tox", ["腐食"] = "cor", ["疲労"] = "fat",
  ["叩"] = "cr", ["切"] = "cut", ["刺"] = "imp",
}

local SIGNS = { ["　"] = " ", ["−"] = "-", ["ー"] = "-", ["×"] = "*" }

--- A text with its digits, letters and signs in half width. The sheet does that only for a text with no Japanese in it.
local function narrow(text)
  for sign, plain in pairs(SIGNS) do text = text:gsub(sign, plain) end
  return (text:gsub("\239([\188\189])(.)", function(page, place)
    return string.char((page:byte() - 188) * 64 + place:byte() - 96)
  end))
end

local function parse(text)
  local compact = narrow(text):lower():gsub(" ", "")
  local damage, rest = damage_text.read_start(compact)
  if not damage then return nil end
  if rest ~= "" then
    rest = JAPANESE_TYPES[rest] or rest
    if not lists.contains(damage_text.TYPES, rest) then return nil end
    damage.type = rest
  end
  if not damage_text.refusal(damage) then return damage end
end

-- Tactics weigh each weapon's damage on every turn, so the usual texts are read as the file loads.
local USUAL = {}
for _, start in ipairs({ "thr", "sw", "突き", "振り", "1d", "2d", "3d" }) do
  for _, adds in ipairs({ "-3", "-2", "-1", "", "+1", "+2", "+3" }) do
    USUAL[start .. adds] = parse(start .. adds)
  end
end

--- Reads all of a sheet's damage, or gives nil. The caller may change the result.
---@param text string
---@return WrittenDamage?
function damage_text.read(text)
  if USUAL[text] then return common.with(USUAL[text], {}) end
  return parse(text)
end

--- Writes dice with their adds and multiplier, as in "2d+1" or "6d×2". Both a sheet and the prompt can read that.
---@param damage WrittenDamage
---@return string
function damage_text.write(damage)
  local text = damage.count .. "d"
  if damage.sides ~= 6 then text = text .. damage.sides end
  if damage.adds ~= 0 then text = text .. ("%+d"):format(damage.adds) end
  if not damage.multiplier then return text end
  if damage.adds ~= 0 then text = "(" .. text .. ")" end
  return text .. "×" .. damage.multiplier
end

return damage_text
