package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

// kindOrder has the kinds in the order that they are listed. Items, whose kinds are a game's own, come where "" is.
var kindOrder = []string{"rule", "table", "effect", "", "option", "question", "action", "notation", "tactics", "field", "sheet_key", "item_kind", "event", "measure", HouseKind}

var headings = map[string]*problem.Phrase{
	"rule": problem.Say("Rules", "ルール"), "table": problem.Say("Tables", "表"), "effect": problem.Say("Effects", "効果"),
	"option": problem.Say("Options", "オプション"), "question": problem.Say("Questions", "質問"), "action": problem.Say("Actions", "行動"),
	"notation": problem.Say("Rolls", "ダイスコマンド"), "tactics": problem.Say("Tactics", "戦術"), "field": problem.Say("Fields", "フィールド"),
	"sheet_key": problem.Say("Keys of a sheet", "シートの項目"), "item_kind": problem.Say("Kinds of item", "アイテムの種類"),
	"event": problem.Say("Events", "イベント"), "measure": problem.Say("Measures", "集計項目"), HouseKind: problem.Say("House rules", "ハウスルール"),
}

var kindNouns = map[string]*problem.Phrase{
	"unit": problem.Say("a unit", "ユニット"), "number": problem.Say("a number", "数値"), "integer": problem.Say("a whole number", "整数"),
	"boolean": problem.Say("true or false", "true か false"), "text": problem.Say("text", "文字列"), "table": problem.Say("a table", "テーブル"),
	"function": problem.Say("a function", "関数"), "answer": problem.Say("an answer", "答え"),
	"modifiers": problem.Say(`modifiers, which have :add("name", 1) and .total`, `修正値のリスト（:add("名前", 1) と .total が使えます）`),
	"reason":    problem.Say("nothing to allow it, or the reason to refuse it", "許可なら nil、不許可ならその理由"),
}

func (l Listing) heading(kind, lang string) string {
	japanese := cmp.Or(l.words[kind]["ja"], l.words["sheet."+kind]["ja"], kind)
	return cmp.Or(headings[kind], problem.Say("Items: %[1]s", "アイテム：%[2]s", kind, japanese)).In(lang)
}

// Group names the entries that are listed with one: for a rule, by the title of its file.
func (l Listing) Group(e Entry, lang string) string {
	if e.Kind == "rule" {
		return cmp.Or(l.titles[e.File], e.File)
	}
	return l.heading(e.Kind, lang)
}

// textWriter lays out a listing for a terminal.
type textWriter struct {
	strings.Builder
	lang  string
	style term.Style
}

func (w *textWriter) phrase(en, ja string, args ...any) string {
	return term.Printable(problem.Say(en, ja, args...).In(w.lang))
}

func (w *textWriter) say(en, ja string, args ...any) { w.WriteString(w.phrase(en, ja, args...)) }

func (w *textWriter) line(text string) { w.WriteString(text + "\n") }

func (w *textWriter) paint(color term.Color, text string) string {
	return w.style.Paint(color, term.Printable(text))
}

// Text lays the listing out for a reader.
func (l Listing) Text(lang string, style term.Style) string {
	w := &textWriter{lang: lang, style: style}
	for _, entry := range l.Entries[:l.named] {
		w.detail(entry)
	}
	related := l.Entries[l.named:]
	if l.named > 0 && len(related) > 0 {
		w.say("These mention it too.\n\n", "この語を含むものは、ほかにもあります。\n\n")
	}
	w.list(related, l)
	if l.hidden > 0 {
		w.say("Hidden: %d of the rules that give each action's options and refusals. Add --all to list them.\n",
			"行動ごとの選択肢と不許可の理由を決めるルール %d 個は、省略しました。表示するには --all を付けます。\n", l.hidden)
	}
	return strings.TrimRight(w.String(), "\n") + "\n"
}

// ByKind returns entries in the order in which they are listed.
func ByKind(entries []Entry) []Entry {
	place := func(e Entry) int {
		if headings[e.Kind] == nil {
			return slices.Index(kindOrder, "")
		}
		return slices.Index(kindOrder, e.Kind)
	}
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(place(a)-place(b), strings.Compare(a.Kind, b.Kind)) })
	return entries
}

func (w *textWriter) list(entries []Entry, l Listing) {
	entries = ByKind(entries)
	lastKind := ""
	for len(entries) > 0 {
		first := entries[0]
		if first.Kind != lastKind {
			w.line(w.paint(term.Bold, l.heading(first.Kind, w.lang)))
			lastKind = first.Kind
		}
		if first.Kind == "rule" {
			w.line(" " + w.paint(term.Dim, strings.TrimSpace(first.File+"  "+l.titles[first.File])))
		}
		var rows [][]string
		for len(entries) > 0 && sameGroup(first, entries[0]) {
			e := entries[0]
			rows = append(rows, []string{w.paint(term.Cyan, e.Name) + w.value(e), term.Printable(e.Doc)})
			entries = entries[1:]
		}
		w.line(term.Columns(rows))
	}
}

// sameGroup reports whether two entries are listed together. Rules are grouped by file, and the rest by kind.
func sameGroup(a, b Entry) bool {
	if a.Kind == "rule" && a.File != b.File {
		return false
	}
	return a.Kind == b.Kind
}

func (w *textWriter) value(e Entry) string {
	switch {
	case e.Kind == "option":
		return term.Printable(fmt.Sprint(" = ", e.Value))
	case e.Value == true:
		return w.phrase(" (on)", "（有効）")
	}
	return ""
}

func (w *textWriter) detail(e Entry) {
	w.line(w.paint(term.Dim, e.Kind) + " " + w.paint(term.Bold, e.Name) + w.value(e))
	if e.Doc != "" {
		w.line("  " + term.Printable(e.Doc))
	}
	w.body(e)
}

// Usage says what Text does of an entry with details, but for its name, its doc and its source.
func (e Entry) Usage(lang string, style term.Style) string {
	w := &textWriter{lang: lang, style: style}
	e.Source = nil
	w.body(e)
	return strings.Trim(w.String(), "\n")
}

func (w *textWriter) body(e Entry) {
	if e.Kind == "option" {
		w.say("  It takes %s.\n", "  値は%sです。\n", e.spec)
	}
	if isRule(e.Kind) {
		w.signature(e)
	}
	for _, source := range e.Source {
		w.line("\n" + w.paint(term.Dim, source.String()))
		w.code(source, "")
	}
	if e.generated != nil {
		w.say("\nThe rules for its options and refusals:\n  %s\n", "\n選択肢と不許可の理由を決めるルール：\n  %s\n", strings.Join(e.generated, "\n  "))
	}
	w.changes(e)
	if isRule(e.Kind) {
		w.recipes(e)
	}
	w.WriteString("\n")
}

func (w *textWriter) code(e excerpt, indent string) {
	for i, line := range strings.Split(e.Text, "\n") {
		number := w.paint(term.Dim, fmt.Sprintf("%4d |", e.Line+i))
		w.line(indent + number + strings.TrimRight(" "+term.Printable(line), " "))
	}
}

func (w *textWriter) signature(e Entry) {
	switch subject := e.Subject; {
	case subject == nil:
		w.say("\nNo test or encounter runs it, so what it is given is not known.\n", "\nこのルールを通るテストや戦闘がないため、引数は分かりません。\n")
	case len(subject.Kinds) == 0:
		w.say("\nIt takes no argument.\n", "\n引数はありません。\n")
	case subject.Entries == nil:
		w.say("\nIts argument, %s, is %s.\n", "\n引数 %s は%sです。\n", subject.Name, w.kindsOf(subject))
	default:
		w.say("\nIts argument, as seen in the tests:\n", "\n引数（テストで実際に渡されたもの）：\n")
		w.WriteString(term.Columns(w.entryRows(subject.Name, subject)))
	}
	if e.resultWords != nil {
		w.say("It returns one of %s.\n", "戻り値は %s のどれかです。\n", quoted(e.resultWords))
	} else if e.Returns != "" {
		w.say("It returns %s.\n", "戻り値は%sです。\n", kindNouns[e.Returns])
	}
}

func (w *textWriter) entryRows(path string, subject *Subject) (rows [][]string) {
	for _, entry := range subject.Entries {
		var notes []string
		if entry.Added {
			notes = append(notes, w.phrase("set by this rule", "このルールが設定"))
		}
		if entry.Optional {
			notes = append(notes, w.phrase("may be nil", "nil のこともある"))
		}
		described := w.kindsOf(entry)
		if notes != nil {
			described += "  " + w.paint(term.Dim, "("+strings.Join(notes, "; ")+")")
		}
		entryPath := path + "." + entry.Name
		rows = append(rows, []string{w.paint(term.Cyan, entryPath), described})
		rows = append(rows, w.entryRows(entryPath, entry)...)
	}
	return rows
}

func quoted(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }

func (w *textWriter) kindsOf(subject *Subject) string {
	var nouns []string
	for _, kind := range subject.Kinds {
		noun := cmp.Or(kindNouns[kind], problem.Say("an item (%s)", "アイテム（%s）", kind)).In(w.lang)
		if kind == "text" && subject.Words != nil {
			noun = w.phrase("text, such as %s", "文字列（%s など）", quoted(subject.Words))
		}
		nouns = append(nouns, noun)
	}
	return term.Printable(strings.Join(nouns, w.phrase(", or ", "、または")))
}

func (w *textWriter) changes(e Entry) {
	switch {
	case e.Changes == nil:
	case e.Kind == HouseKind:
		w.say("\nIt changes:\n", "\n変更するもの：\n")
	default:
		w.say("\nChanged by, in order:\n", "\n変更しているもの（適用順）：\n")
	}
	for i, c := range e.Changes {
		what := c.Verb
		if e.Kind == HouseKind {
			what += " " + c.Name
		}
		if c.Effect != "" {
			what += w.phrase(", for %s only", "（%s のみ）", c.Effect)
		}
		if c.Ousted {
			what += w.phrase(", overridden", "（ほかが優先され、使われません）")
		}
		w.say("  %d. %s  ", "  %d. %s  ", i+1, what)
		w.line(w.paint(term.Dim, c.String()))
		if e.Kind != HouseKind {
			w.code(c.excerpt, "  ")
		}
	}
	if e.Off != nil {
		w.say("\nHouse rules that would change it: %s\n", "\nこれを変更するハウスルール（今は無効）：%s\n", strings.Join(e.Off, ", "))
	}
}

// recipes shows the ways in which a house rule can change a rule.
func (w *textWriter) recipes(e Entry) {
	subject, result := "subject", "result"
	if e.Subject != nil {
		subject = e.Subject.Name
	}
	if subject == result {
		result = "value"
	}
	w.say("\nTo change it in a house rule:\n", "\nハウスルールでの変え方：\n")
	recipe := func(purpose, format string, args ...any) {
		w.line("  " + w.paint(term.Dim, "-- "+purpose))
		w.line("  " + term.Printable(fmt.Sprintf(format, args...)))
	}
	hasEntries := e.Subject != nil && e.Subject.Entries != nil
	afterParameters := subject
	if e.Returns != "" || e.isTactic {
		recipe(w.phrase("Change its result.", "結果を変える"), "rule.adjust(%q, function(%s, %s) return %[2]s end)", e.Name, result, subject)
		afterParameters += ", " + result
	}
	if !e.isTactic {
		before := w.phrase("Do something first.", "先に何かをする")
		after := w.phrase("Do something more when it has run.", "実行後に何かをする")
		if hasEntries {
			before = w.phrase("Change %s before the rule uses it, or do something first.", "ルールが使う前に %s を変える、または先に何かをする", subject)
			after = w.phrase("Do something more when it has run. It has used %s by then.", "実行後に何かをする（%s はもう使われた後です）", subject)
		}
		recipe(before, "rule.before(%q, function(%s) ... end)", e.Name, subject)
		recipe(after, "rule.after(%q, function(%s) ... end)", e.Name, afterParameters)
	}
	body := "function(" + subject + ") ... end"
	if e.Kind == "table" {
		body = `dice_table("1d6", { { "1-6", "Text", ` + body + " } })"
	}
	recipe(w.phrase("Do something else instead.", "別の処理に置き換える"), "rule.replace(%q, %s)", e.Name, body)
}
