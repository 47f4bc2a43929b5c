// The JSON of the Go package web. A list that Go leaves empty is null.

/** @template T @typedef {T[] | null} List */

/** @typedef {{Level: number, Text: string, Secret: boolean, HasWhy: boolean}} Line */
/** @typedef {{Name: string, Label: string, Value: number, Max: number}} Bar */
/** @typedef {{Name: string, Label: string, Color: string}} Side */
/**
 * @typedef {{Name: string, Side: string, Color: string, Acting: boolean, Auto: boolean, Hidden: boolean, Out: boolean,
 *   Bars: List<Bar>, Conditions: List<string>, FreeConditions: List<string>, Marks: List<string>, Place: string, Facing: string}} Unit
 */
/**
 * @typedef {{Lang: string, Title: string, Game: string, Round: string, Outcome: string, PlaceWord: string,
 *   Units: List<Unit>, Sides: List<Side>, Log: Line[]}} Scene
 */
/** @typedef {{Label: string, Note: string, Doc: string, IsDefault: boolean, Unit: number}} Choice */
/**
 * @typedef {{Text: string, Chooser: string, Choices: Choice[], Barred: List<Choice>,
 *   IsMove: boolean, IsOfMover: boolean, IsGathered: boolean}} Question
 */
/**
 * @typedef {Scene & {Revision: number, FirstLine: number, HasRules: boolean, HasBegun: boolean, IsOver: boolean,
 *   CanUndo: boolean, CanRedo: boolean, RealDice: boolean, InLua: boolean, Question: Question | null, Roll: string,
 *   Houses: List<string>, Notices: List<Block>, PlayersAddress: string}} Table
 */

/** @typedef {{Cells: string[], Place: string, House: boolean}} Reason */
/** @typedef {{Sentence: string, Sums: List<Reason[]>, Rules: List<Reason>}} Explanation */
/** @typedef {{Title: string, Rows: string[][], IsPalette: boolean}} SheetSection */
/** @typedef {{Kind: string, Text?: string, Rows?: string[][], Lines?: Line[], Why?: Explanation, Sheet?: SheetSection[]}} Block */
/** @typedef {{Table: Table, Blocks: List<Block>, Report: number, HasQuit: boolean}} Outcome */
/** @typedef {{Text: string, Prompt: string, IsYesOrNo: boolean}} Unanswered */

/** @typedef {{Key: string, Label: string, Value: string, Choices: List<[string, string]>}} Editable */
/** @typedef {{Action: string, Label: string, Doc: string, Refusal: string}} Offer */
/**
 * @typedef {{Mover: string, OnUnit: List<Offer>, Free: List<Offer>, Sheet: List<SheetSection>,
 *   Fields: List<Editable>, OnSheet: List<Editable>, Ccfolia: string}} UnitDetails
 */

/** @typedef {{With: List<string>, Trial: number}} Example */
/** @typedef {{Label: string, Value: number, Low: number, High: number, Text: string, Color: string, Example: Example | null}} Mark */
/** @typedef {{Outline: string, Class: string, Fill: string, Stroke: string, Tip: string, Example: Example | null}} Path */
/** @typedef {{X: number, Y: number, Anchor: string, Class: string, Text: string}} Label */
/** @typedef {{Width: number, Height: number, Paths: List<Path>, Labels: List<Label>}} Drawing */
/** @typedef {{Bars: List<Mark>, Differences: List<Mark>, Axis: string, Drawing: Drawing | null}} Chart */
/**
 * @typedef {{Heading: string, Columns: List<string>, Rows: List<string[]>, IsNumeric: List<boolean>,
 *   Chart: Chart | null, Note: string}} Section
 */
/**
 * @typedef {{Title: string, About: List<string>, Verdicts: List<string>, Warnings: List<string>,
 *   Sections: List<Section>, Command: string, Midfight: boolean}} Page
 */
/** @typedef {{Played: number, Planned: number, States: number, SecondsLeft: number, IsSearching: boolean}} Progress */
/** @typedef {{Chance: string, Margin: string, Move: string, IsBest: boolean}} Chance */
/**
 * @typedef {{ID: number, Revision: number, Slot: string, Name: string, Title: string, Subject: string,
 *   IsRunning: boolean, IsStopped: boolean, Progress: Progress, Sketch: Chart | null, Before: List<string>,
 *   Notes: List<Block>, Fault: string, Page: Page | null, Story: List<Line>, Text: string,
 *   Chances: Record<number, Chance | undefined> | null}} Report
 */

/** @typedef {{Name: string, Label: string, About: string, Game: string, Fault: string, Sides: List<string[]>}} Encounter */
/** @typedef {{Name: string, Label: string, Encounters: List<Encounter>}} Game */
/** @typedef {{Path: string, Summary: string, LastCommand: string, UnderWay: boolean}} Autosave */
/** @typedef {{Folder: string, Games: Game[], Own: List<Encounter>, Saves: List<string>, Autosaves: List<Autosave>}} Start */

/** @typedef {{ID: string, Name: string, Value: any, Time: string}} KeptDraft */
/** @typedef {Record<string, any>} Values */
/** @typedef {{From: number, Values: Values}} DraftUnit */
/** @typedef {{File: string, Base: string, Ruleset: string, Houses: List<string>, Units: List<DraftUnit>}} Draft */
/** @typedef {{Kind: string, Min: number | null, Max: number | null, Values: List<string>, Index: List<string>, List: boolean}} Spec */
/**
 * @typedef {{Name: string, Label: string, Doc: string, Spec: Spec, Words: Record<string, string | undefined>,
 *   Required: boolean, MayBeRequired?: boolean, Default: string, Parts: List<FormKey>}} FormKey
 */
/** @typedef {{Game: string, Keys: FormKey[], Houses: List<House>}} FormKeys */
/** @typedef {{Unit: number, Key: string, Message: string, IsWarning: boolean}} FormFault */

/** @typedef {{Owner: string, Label: string, Key: string, Value: number}} Variable */
/** @typedef {{Name: string, Label: string, Doc: string, IsOn: boolean, IsOwn: boolean}} House */
/**
 * @typedef {{Houses: List<House>, Options: List<Editable & {Doc: string}>, GameFiles: List<string>,
 *   Encounter: string, IsAtTable: boolean, Variables: List<Variable>}} Rules
 */
/** @typedef {{Kind: string, Name: string, Doc: string}} RuleSummary */
/** @typedef {{Heading: string, Entries: RuleSummary[]}} RuleGroup */
/** @typedef {RuleSummary & {Source: List<{File: string, Text: string, Line: number}>, More: string}} Rule */
/** @typedef {{Tests: List<{Name: string, Fault: string, Log: string}>, Output: string}} TestRun */

/** @typedef {{element: HTMLElement, show?: (argument: string) => void}} Screen */

export {};
