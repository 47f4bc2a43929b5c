package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
)

// listed has the kinds in the order that they are listed. Kinds of item come where "" is.
var listed = []string{"rule", "table", "effect", "", "option", "question", "action", "notation", "tactics", "field", "sheet_key", "item_kind", "event", HouseKind}

var headings = map[string]*problem.Phrase{
	"rule": problem.Say("Rules", "ルール"), "table": problem.Say("Tables", "表"), "effect": problem.Say("Effects", "効果"),
	"option": problem.Say("Options", "オプション"), "question": problem.Say("Questions", "質問"), "action": problem.Say("Actions", "行動"),
	"notation": problem.Say("Rolls", "ダイスコマンド"), "tactics": problem.Say("Tactics", "戦術"), "field": problem.Say("Fields", "フィールド"),
	"sheet_key": problem.Say("Keys of a sheet", "シートの項目"), "item_kind": problem.Say("Kinds of item", "アイテムの種類"),
	"event": problem.Say("Events", "イベント"), HouseKind: problem.Say("House rules", "ハウスルール"),
}

var kindNouns = map[string]*problem.Phrase{
	"unit": problem.Say("a unit", "ユニット"), "number": problem.Say("a number", "数値"), "integer": problem.Say("a whole number", "整数"),
	"boolean": problem.Say("true or false", "true か false"), "text": problem.Say("text", "文字列"), "table": problem.Say("a table", "テーブル"),
	"function": problem.Say("a function", "関数"), "answer": problem.Say("an answer", "答え"),
	"modifiers": problem.Say(`modifiers, which have :add("name", 1) and .total`, `修正値のリスト（:add("名前", 1) と .total が使えます）`),
	"reason":    problem.Say("nothing to allow it, or the reason to refuse it", "許可なら nil、不許可ならその理由"),
}

type page struct {
	strings.Builder
	lang  string
	style term.Style
}

func (p *page) phrase(en, ja string, args ...any) string {
	return term.Printable(problem.Say(en, ja, args...).In(p.lang))
}

func (p *page) say(en, ja string, args ...any) { p.WriteString(p.phrase(en, ja, args...)) }

func (p *page) paint(color term.Color, text string) string {
	return p.style.Paint(color, term.Printable(text))
}

// Text lays the answer out for a reader.
func (a Answer) Text(lang string, style term.Style) string {
	p := &page{lang: lang, style: style}
	for _, entry := range a.Entries[:a.named] {
		p.detail(entry)
	}
	related := a.Entries[a.named:]
	if a.named > 0 && len(related) > 0 {
		p.say("These mention it too.\n\n", "この語を含むものは、ほかにもあります。\n\n")
	}
	p.list(related, a.titles)
	if a.hidden > 0 {
		p.say("Hidden: %d of the rules that give each action's options and refusals. Add --all to list them.\n",
			"行動ごとの選択肢と不許可の理由を決めるルール %d 個は、省略しました。表示するには --all を付けます。\n", a.hidden)
	}
	return strings.TrimRight(p.String(), "\n") + "\n"
}

func (p *page) list(entries []Entry, titles map[string]string) {
	place := func(e Entry) int {
		if headings[e.Kind] == nil {
			return slices.Index(listed, "")
		}
		return slices.Index(listed, e.Kind)
	}
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(place(a)-place(b), strings.Compare(a.Kind, b.Kind)) })
	var rows [][]string
	for i, e := range entries {
		newKind := i == 0 || e.Kind != entries[i-1].Kind
		if newKind {
			p.WriteString(p.paint(term.Bold, cmp.Or(headings[e.Kind], problem.Say("Items: %s", "アイテム：%s", e.Kind)).In(p.lang)) + "\n")
		}
		if e.Kind == "rule" && (newKind || e.File != entries[i-1].File) {
			p.WriteString(" " + p.paint(term.Dim, strings.TrimSpace(e.File+"  "+titles[e.File])) + "\n")
		}
		rows = append(rows, []string{p.paint(term.Cyan, e.Name) + p.value(e), term.Printable(e.Doc)})
		if last := i == len(entries)-1; last || entries[i+1].Kind != e.Kind || e.Kind == "rule" && entries[i+1].File != e.File {
			p.WriteString(term.Columns(rows) + "\n")
			rows = nil
		}
	}
}

func (p *page) value(e Entry) string {
	switch {
	case e.Kind == "option":
		return term.Printable(fmt.Sprint(" = ", e.Value))
	case e.Value == true:
		return p.phrase(" (on)", "（有効）")
	}
	return ""
}

func (p *page) detail(e Entry) {
	p.WriteString(p.paint(term.Dim, e.Kind) + " " + p.paint(term.Bold, e.Name) + p.value(e) + "\n")
	if e.Doc != "" {
		p.say("  %s\n", "  %s\n", e.Doc)
	}
	if e.Kind == "option" {
		p.say("  It takes %s.\n", "  値は%sです。\n", e.spec)
	}
	rule := e.Kind == "rule" || e.Kind == "table"
	if rule {
		p.signature(e)
	}
	for _, source := range e.Source {
		p.WriteString("\n" + p.paint(term.Dim, source.String()) + "\n" + p.code(source, ""))
	}
	if e.generated != nil {
		p.say("\nThe rules for its options and refusals:\n  %s\n", "\n選択肢と不許可の理由を決めるルール：\n  %s\n", strings.Join(e.generated, "\n  "))
	}
	p.changes(e)
	if rule {
		p.recipes(e)
	}
	p.WriteString("\n")
}

func (p *page) code(e excerpt, indent string) (text string) {
	for i, line := range strings.Split(e.Text, "\n") {
		text += indent + p.paint(term.Dim, fmt.Sprintf("%4d |", e.Line+i)) + strings.TrimRight(" "+term.Printable(line), " ") + "\n"
	}
	return text
}

func (p *page) signature(e Entry) {
	switch subject := e.Subject; {
	case subject == nil:
		p.say("\nNo test or encounter runs it, so what it is given is not known.\n", "\nこのルールを通るテストや戦闘がないため、引数は分かりません。\n")
	case len(subject.Kinds) == 0:
		p.say("\nIt takes no argument.\n", "\n引数はありません。\n")
	case subject.Entries == nil:
		p.say("\nIts argument, %s, is %s.\n", "\n引数 %s は%sです。\n", subject.Name, p.seen(subject))
	default:
		p.say("\nIts argument, as seen in the tests:\n", "\n引数（テストで実際に渡されたもの）：\n")
		p.WriteString(term.Columns(p.entries(subject.Name, subject)))
	}
	if e.words != nil {
		p.say("It returns one of %s.\n", "戻り値は %s のどれかです。\n", quoted(e.words))
	} else if e.Returns != "" {
		p.say("It returns %s.\n", "戻り値は%sです。\n", kindNouns[e.Returns])
	}
}

func (p *page) entries(path string, subject *Subject) (rows [][]string) {
	for _, entry := range subject.Entries {
		var notes []string
		if entry.Added {
			notes = append(notes, p.phrase("set by this rule", "このルールが設定"))
		}
		if entry.Optional {
			notes = append(notes, p.phrase("may be nil", "nil のこともある"))
		}
		described := p.seen(entry)
		if notes != nil {
			described += "  " + p.paint(term.Dim, "("+strings.Join(notes, "; ")+")")
		}
		rows = append(append(rows, []string{p.paint(term.Cyan, path+"."+entry.Name), described}), p.entries(path+"."+entry.Name, entry)...)
	}
	return rows
}

func quoted(words []string) string { return `"` + strings.Join(words, `", "`) + `"` }

func (p *page) seen(subject *Subject) string {
	var nouns []string
	for _, kind := range subject.Kinds {
		noun := cmp.Or(kindNouns[kind], problem.Say("an item (%s)", "アイテム（%s）", kind)).In(p.lang)
		if kind == "text" && subject.Words != nil {
			noun = p.phrase("text, such as %s", "文字列（%s など）", quoted(subject.Words))
		}
		nouns = append(nouns, noun)
	}
	return term.Printable(strings.Join(nouns, p.phrase(", or ", "、または")))
}

func (p *page) changes(e Entry) {
	switch {
	case e.Changes == nil:
	case e.Kind == HouseKind:
		p.say("\nIt changes:\n", "\n変更するもの：\n")
	default:
		p.say("\nChanged by, in order:\n", "\n変更しているもの（適用順）：\n")
	}
	for i, c := range e.Changes {
		what := c.Verb
		if e.Kind == HouseKind {
			what += " " + c.Name
		}
		if c.Effect != "" {
			what += p.phrase(", for %s only", "（%s のみ）", c.Effect)
		}
		if c.Ousted {
			what += p.phrase(", overridden", "（ほかが優先され、使われません）")
		}
		p.say("  %d. %s  ", "  %d. %s  ", i+1, what)
		if p.WriteString(p.paint(term.Dim, c.String()) + "\n"); e.Kind != HouseKind {
			p.WriteString(p.code(c.excerpt, "  "))
		}
	}
	if e.Off != nil {
		p.say("\nHouse rules that would change it: %s\n", "\nこれを変更するハウスルール（今は無効）：%s\n", strings.Join(e.Off, ", "))
	}
}

func (p *page) recipes(e Entry) {
	subject, result := "subject", "result"
	if e.Subject != nil {
		subject = e.Subject.Name
	}
	if subject == result {
		result = "value"
	}
	p.say("\nTo change it in a house rule:\n", "\nハウスルールでの変え方：\n")
	recipe := func(purpose, format string, args ...any) {
		p.WriteString("  " + p.paint(term.Dim, "-- "+purpose) + "\n  " + term.Printable(fmt.Sprintf(format, args...)) + "\n")
	}
	hasEntries := e.Subject != nil && e.Subject.Entries != nil
	reaction := subject
	if e.Returns != "" || e.answers {
		recipe(p.phrase("Change its result.", "結果を変える"), "rule.adjust(%q, function(%s, %s) return %[2]s end)", e.Name, result, subject)
		reaction += ", " + result
	}
	if !e.answers {
		ahead, behind := p.phrase("Do something first.", "先に何かをする"), p.phrase("Do something more when it has run.", "実行後に何かをする")
		if hasEntries {
			ahead = p.phrase("Change %s before the rule uses it, or do something first.", "ルールが使う前に %s を変える、または先に何かをする", subject)
			behind = p.phrase("Do something more when it has run. It has used %s by then.", "実行後に何かをする（%s はもう使われた後です）", subject)
		}
		recipe(ahead, "rule.before(%q, function(%s) ... end)", e.Name, subject)
		recipe(behind, "rule.after(%q, function(%s) ... end)", e.Name, reaction)
	}
	body := "function(" + subject + ") ... end"
	if e.Kind == "table" {
		body = `dice_table("1d6", { { "1-6", "Text", ` + body + " } })"
	}
	recipe(p.phrase("Do something else instead.", "別の処理に置き換える"), "rule.replace(%q, %s)", e.Name, body)
}
