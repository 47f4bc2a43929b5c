---@meta
-- The API of rulesets and house rules, for the Lua language server. docs/lua-api.md explains it.

---@alias Plain nil|boolean|number|string|Unit|Item
---@alias Phrase string|{ en: string?, ja: string? }
---@alias Reason string|{ en: string?, ja: string?, [string]: Plain } It may name values, as in "{target} is too far".
---@alias Sheet table<string, any> A unit's or item's constants, as far as they have been read.

--- A unit. Its fields, and the constants of its sheet, read as keys.
---@class Unit
---@field name string
---@field side string
---@field sheet Sheet The sheet's own values, such as the most HP.
---@field skill_levels table<string, integer> The sheet's skills, by name.
---@field [string] any

--- Something that a unit carries.
---@class Item
---@field name string
---@field owner Unit
---@field list string The key of the sheet that lists it.
---@field effects table<string, boolean|number|string> The amount of each of its effects, or true.
---@field sheet Sheet
---@field [string] any

--- A number that remembers its named parts.
---@class Modifiers
---@field total integer
---@field add fun(self: Modifiers, name: string, amount: integer): Modifiers

---@class DiceTable

-- A ruleset's own definitions add its names to these.
---@alias (partial) RuleName string
---@alias (partial) OptionName string
---@alias (partial) QuestionId string
---@alias (partial) EventId string

---@alias Overrides { overrides: boolean } Lets it change what another file has declared or replaced.
---@alias ResultKind "integer"|"number"|"boolean"|"text"|"table"|"unit"|"modifiers"|"reason"

---@class Constant
---@field doc? string
---@field doc_ja? string
---@field kind? "integer"|"number"|"boolean"|"text"|"enum"|"dice"
---@field values? string[]
---@field min? number
---@field max? number
---@field index? string[]
---@field list? boolean
---@field default? any|fun(sheet: Sheet): any
---@field required? boolean|fun(sheet: Sheet): boolean
---@field check? fun(owner: Unit|Sheet): string? Returns what is wrong, if anything.

---@class ItemKey: Constant
---@field skills? boolean|fun(item: Sheet): boolean # A level that the item leaves out comes from its owner's skills.

---@class Option
---@field doc? string
---@field doc_ja? string
---@field default boolean|number|string
---@field kind? "integer"|"number"|"boolean"|"text"|"enum"|"dice"
---@field values? string[]
---@field min? number
---@field max? number

---@class SheetKey: Constant
---@field of? string The kind of item that it holds.
---@field lent? boolean # A later file may declare the name again.

---@class Field
---@field doc? string
---@field doc_ja? string
---@field kind? "integer"|"boolean"|"enum"|"unit"|"item"
---@field values? string[]
---@field scope? "unit"|"fight"|string|string[]
---@field index? string[]
---@field default? boolean|integer|string|fun(sheet: Sheet): any
---@field min? integer|string|fun(sheet: Sheet): integer
---@field max? integer|string|fun(sheet: Sheet): integer
---@field bookkeeping? boolean # The tables of odds and sim leave it out.
---@field reset? "turn"|"round"|"fight"|"session"|"never"
---@field on_min? string
---@field only? fun(sheet: Sheet): boolean # Whether this unit or item has the field.

---@class Effect
---@field doc? string
---@field doc_ja? string
---@field role? string
---@field before? table<string, fun(subject: any, carrier: Item)>
---@field replace? table<string, DiceTable|fun(subject: any, carrier: Item): any>
---@field adjust? table<string, fun(result: any, subject: any, carrier: Item): any>
---@field after? table<string, fun(subject: any, result: any, carrier: Item)>

---@class NamedEffect: Effect
---@field en? string
---@field ja? string
---@field also? string|string[] # Other ways to write its name.
---@field amount? Amount
---@field brings? string|string[] # Earlier effects whose hooks an item gets with this one.

---@class Amount
---@field doc? string
---@field doc_ja? string
---@field kind? "integer"|"number"|"dice"
---@field units? string[] # What may follow the number, such as "dice".
---@field leads? string[] # What may come just before the number, such as "for".
---@field min? number
---@field max? number

--- What weapon(name, { ... }) and its like take, besides the keys of their kind.
---@class ItemDefinition: Effect
---@field en? string
---@field ja? string
---@field effects? string|string[]

---@class ItemKind
---@field doc? string
---@field doc_ja? string
---@field role? string
---@field en? string
---@field ja? string
---@field keys? table<string, ItemKey>
---@field open? boolean # A sheet may name an item that is not defined.
---@field idle? Phrase # The warning for an item that has no effect.
---@field check? fun(item: Sheet): Phrase? # Returns what is wrong with the item as a whole, if anything.
---@field lent? boolean # A later file may declare the name again.

---@class Event
---@field doc? string
---@field doc_ja? string
---@field en? string
---@field ja? string
---@field level? integer
---@field name? Phrase # A short name, for the tables of odds.

--- A figure for each unit and side. It is taken from `event`, or else from `field`.
---@class Measure
---@field doc? string
---@field doc_ja? string
---@field en? string
---@field ja? string
---@field event? string|string[]
---@field who? string # The entry of the event that holds the unit.
---@field amount? string|1 # The entry to add up, or 1 to count the events. Without it, the figure is a chance.
---@field field? string
---@field is? string|string[] # The words of an enum that count.

---@class Argument
---@field doc? string
---@field doc_ja? string
---@field question string
---@field options? fun(act: table): Plain[]
---@field first? fun(act: table): Plain? The option to put first. If all are refused, the user sees the reason against it.
---@field refusal? fun(act: table): Reason?
---@field needed? fun(act: table): boolean
---@field optional? boolean
---@field default? boolean|integer|string|fun(act: table): Plain What a command means by leaving it out.

---@class Action
---@field doc? string
---@field doc_ja? string
---@field timing? string|string[]
---@field refusal? fun(act: table): Reason?
---@field args? (string|Argument)[]
---@field instead? fun(act: any): string? # Names the action that a typed line stands for.
---@field step fun(act: table)

--- What a roll that needs no fight came to.
---@class Verdict
---@field outcome string
---@field total integer
---@field success? boolean
---@field margin? integer
---@field text? Reason Shown in place of the outcome.

---@class Notation
---@field doc? string
---@field doc_ja? string
---@field patterns? string|string[] How it is typed, with a name in braces for each number.
---@field example? string
---@field aliases? table<string, string> Other spellings, each with the pattern that it stands for.
---@field expand? fun(text: string): { sum: string?, rest: string?, note: Reason?, refusal: Reason? }? Reads a shorthand for dice, in place of roll.
---@field roll? fun(typed: { unit: Unit, other: Unit, [string]: integer }): Verdict

---@class Question
---@field doc? string
---@field doc_ja? string
---@field kind? "integer"|"boolean"|"enum"|"unit"|"item"|"action"
---@field values? string[]
---@field of? string
---@field includes? string|string[]
---@field skills? boolean # The names of the units' skills are answers too.
---@field gather? { about: string?, en: string, ja: string? } # Lets the prompt ask once for several units.
---@field whole_turn? boolean
---@field min? integer
---@field default? boolean|integer|string
---@field en? string
---@field ja? string

---@class AskDetails
---@field options? Plain[]
---@field max? integer
---@field about? table
---@field refusal? fun(option: any): Reason?
---@field hint? fun(option: any): Plain|Reason

--- What tactics are given.
---@class Asked
---@field id string
---@field unit Unit
---@field options any[]
---@field allows fun(answer: Plain): boolean
---@field default any
---@field usual any # What the unit would answer without these tactics.
---@field about table<string, any>

---@class Schedule
---@field doc? string
---@field doc_ja? string
---@field round? (string|string[])[]
---@field joining? string
---@field opening? string[]
---@field closing? string[]
---@field initiative? string[]
---@field takes_turn? string
---@field after_action? string
---@field status? string

---@alias Check { success: boolean, margin: integer, [string]: any }
---@alias Winner "first"|"second"|"tie"
---@alias Count integer|Modifiers

--- Names the rules that give a fight its shape.
---@type fun(schedule: Schedule)
schedule = nil
--- Declares a key of a unit's sheet.
---@type fun(key: string, about: SheetKey)
sheet = nil
--- Declares something that can change during a fight.
---@type fun(name: string, about: Field)
field = nil
--- Also provides a global of this name, which defines items: weapon("club", { ... }).
---@type fun(name: string, about: ItemKind)
item_kind = nil
--- Declares hooks that run only for the items that carry them.
---@type fun(name: string, about: NamedEffect)
effect = nil
--- Makes a table to roll on, for the body of a rule.
---@type fun(dice: string, rows: { [1]: integer|string, [2]: Phrase, [3]: fun(subject: any)? }[]): DiceTable
dice_table = nil
--- Declares a decision.
---@type fun(id: string, about: Question)
question = nil
--- Declares a set of answers that a sheet can name.
---@type fun(name: string, answers: table<string, string|table<string, string>|fun(q: Asked): Plain>)
tactics = nil
--- Declares a command.
---@type fun(name: string, about: Action)
action = nil
--- Declares a line of the log.
---@type fun(id: string, about: Event, how?: Overrides)
event = nil
--- Declares a figure for the reports of odds.
---@type fun(name: string, about: Measure, how?: Overrides)
measure = nil
--- Translates the names of modifiers, conditions and other words.
---@type fun(words: table<string, string|{ en: string?, ja: string?, also: string|string[]? }>)
words = nil
--- Adds a roll that needs no fight.
---@type fun(name: string, about: Notation)
notation = nil

--- Runs a rule as a later step.
---@type fun(rule: RuleName, subject?: Unit|table<string, Plain>)
queue = nil
--- Puts a question, and returns the answer.
---@type fun(id: QuestionId, unit: Unit, details?: AskDetails): any
ask = nil
--- Queues the unit's choice among the actions of a timing.
---@type fun(timing: QuestionId, unit: Unit)
offer = nil
--- Queues an action outside any timing.
---@type fun(name: string, act: { actor: Unit, [string]: Plain })
take_action = nil
--- Whether take_action would be allowed.
---@type fun(name: string, act: { actor: Unit, [string]: Plain }): boolean
can_take_action = nil
--- Logs an event.
---@type fun(id: EventId, fields?: table<string, Plain|Plain[]|Modifiers|Reason>)
emit = nil
--- Starts a number with named parts.
---@type fun(name: string, base: integer): Modifiers
modifiers = nil
--- Uses up the GM's one-off modifier to the unit's next roll, and returns it or 0.
---@type fun(unit: Unit): integer
take_modifier = nil

---@class RuleLibrary
---@field define fun(name: string, about: string|{ doc: string, returns: (ResultKind|string[])? }, body: DiceTable|fun(subject: any): any) # Creates a rule.
---@field before fun(name: string, preparation: fun(subject: any)) # Runs ahead of a rule, and may change its subject.
---@field replace fun(name: string, body: DiceTable|(fun(subject: any): any), how?: Overrides) # Swaps a rule's body.
---@field adjust fun(name: string, adjustment: fun(result: any, subject: any): any) # Transforms a rule's result.
---@field after fun(name: string, reaction: fun(subject: any, result: any)) # Reacts to a rule.
---@field call fun(name: RuleName, subject?: any): any # Runs a rule now.
rule = {}

---@class OptionLibrary
---@field define fun(name: string, about: Option) # Declares a constant of the game.
---@field default fun(name: OptionName, value: boolean|number|string) # Changes an option's default.
---@field get fun(name: OptionName): any # Reads an option.
option = {}

---@class RollLibrary
---@field sum fun(label: string, dice: string): integer # The total of dice such as "2d6+1".
---@field hits fun(label: string, count: Count, sides: integer, lowest_hit: integer): integer # How many dice show lowest_hit or more.
---@field faces fun(label: string, count: Count, sides: integer): integer[] # The faces themselves.
---@field span fun(dice: string): number, number, number # The least, the most and the mean. It rolls nothing.
roll = {}

---@class ContestLibrary
---@field opposed fun(first: Count, second: Count): Winner, integer
---@field under fun(target: Count, rolled: integer): Check
---@field quick fun(first: Check, second: Check): Winner, integer
---@field regular fun(first: Check, second: Check): Winner, integer
contest = {}

--- The fight that is running. Fields whose scope is "fight" read as keys.
---@class RunningFight
---@field units fun(): Unit[]
---@field order fun(): Unit[]
---@field actor fun(): Unit?
---@field finish fun(side?: string)
---@field [string] any
fight = {}

---@class Importer
---@field doc? string
---@field doc_ja? string
---@field en? string
---@field ja? string
---@field suffix? string
---@field read? fun(data: table): table? # Gives nothing for a file of another kind.
---@field amend? fun(unit: table, report: { skipped: Phrase[], missing: Phrase[] }) # Changes a unit that was made of labeled values.

--- Declares a kind of JSON file that holds a character.
---@type fun(name: string, description: Importer)
importer = nil
