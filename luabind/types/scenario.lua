---@meta
-- The API of scenario scripts and tests, for the Lua language server. docs/scripts.md explains it.

---@alias Who string|Unit
---@alias FightSettings { seed: integer?, house: string[]?, set: table<string, any>? }
---@alias RollSettings { ruleset: string?, house: string[]?, set: table<string, any>?, tables: string[]?, dice: integer[]? }

---@class RunSettings
---@field n? integer
---@field precision? number
---@field seed? integer
---@field best? string
---@field effort? number
---@field followed_by? (string|table)[] # The encounters that follow, which make it a day of fights.
---@field show? string # For sweep: an event or a field to measure too.
---@field with? string # For tune: a variant to make first.

--- A fight in a script's hands. Units read as keys: f.Aster.hp.
---@class ScriptedFight
---@field outcome string?
---@field round integer
---@field force fun(self, faces: integer[]|table<string, integer[]>): ScriptedFight
---@field answer fun(self, unit: Who, answers: table<string, Plain>): ScriptedFight
---@field pin fun(self, unit: Who, answers: table<string, Plain>): ScriptedFight
---@field act fun(self, action: string, actor: Who, ...: Plain): ScriptedFight
---@field refusal fun(self, action: string, actor: Who, ...: Plain): string?
---@field start fun(self): ScriptedFight
---@field next_turn fun(self): ScriptedFight
---@field next_round fun(self): ScriptedFight
---@field finish fun(self): ScriptedFight
---@field add fun(self, sheet: table): ScriptedFight
---@field remove fun(self, unit: Who): ScriptedFight
---@field modify fun(self, unit: Who, amount: integer, reason?: string): ScriptedFight
---@field roll fun(self, notation: string): integer, string, table
---@field odds fun(self, action_or_notation: string, actor?: Who, ...: Plain): table
---@field sim fun(self, settings?: RunSettings): table
---@field replay fun(self, trial: integer, seed: integer): ScriptedFight # Plays the fight out as that trial of sim went.
---@field solve fun(self, settings?: { states: integer?, best: string? }): table
---@field hint fun(self, settings?: { unit: (Unit|string)?, question: string?, n: integer? }): table # Ranks the moves at the next choice.
---@field compare fun(self, variants: string|string[], settings?: RunSettings): table
---@field sweep fun(self, ranges: string|string[], settings?: RunSettings): table
---@field tune fun(self, range: string, goal: string, settings?: RunSettings): table
---@field unit fun(self, name: string): Unit
---@field units fun(self): Unit[]
---@field order fun(self): Unit[]
---@field events fun(self, ...: string): table[]
---@field last fun(self, ...: string): table?
---@field asked fun(self, id: string): { unit: string, options: any[], refusals: table<string, string>, answer: any, about: table }[]
---@field rule fun(self, name: string, subject?: Who|table<string, Plain>): Plain
---@field status fun(self, unit: Who): { bars: table<string, integer>, conditions: string[], place: any }
---@field defined fun(self, kind: string): string[]
---@field log fun(self): string
---@field [string] any

---@class Session
---@field fight fun(self, encounter: string|table, settings?: FightSettings): ScriptedFight
---@field reset fun(self)

---@class Kit
---@field fight fun(self, encounter: string|table, settings?: FightSettings): ScriptedFight
---@field session fun(self): Session
---@field roll fun(self, notation: string, settings?: RollSettings): integer, string, table
---@field odds fun(self, notation: string, settings?: RollSettings): table
---@field equal fun(self, actual: any, wanted: any, label?: string)
---@field ok fun(self, value: any, label?: string)
---@field between fun(self, value: any, least: number, most: number, label?: string)
---@field contains fun(self, whole: string|any[], part: any, label?: string)
---@field fails fun(self, attempt: fun(), part: string, label?: string)
---@field args fun(self, defaults: table<string, any>): table<string, any> # Reads the script's NAME=VALUE arguments.
---@field report fun(self, columns: string[], rows: table<string, Plain>[], japanese?: table<string, string>) # Prints a table, or JSON or CSV.
---@field json fun(self, value: any): string
sunaba = {}

--- Declares a test.
---@type fun(title: string, body: fun(t: Kit))
test = nil
