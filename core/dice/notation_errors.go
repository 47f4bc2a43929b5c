package dice

import (
	"regexp"
	"slices"
	"strings"

	"sunaba/core/problem"
)

// endFormula refuses text that follows a formula without a space, unless it is a comment.
func (p *parser) endFormula() {
	if !p.atComment() {
		p.fail(p.strayError())
	}
}

// refuseOperator refuses an operator that comes after a whole roll, which would otherwise begin a comment.
func (p *parser) refuseOperator() {
	if rest := *p; rest.operator(slices.Concat(comparisons, arithmeticSigns)...) != "" {
		p.skipSpaces()
		p.fail(p.strayError())
	}
}

var arithmeticSigns = []string{"+", "-", "*", "/"}

var errNoContest = problem.Say("a contest is two numbers, as in 5 vs 4, under a ruleset that has one; choose it with -r, or ruleset at the prompt",
	"対抗判定は 5 vs 4 のように数値2つで書き、ルールセットが必要です。-r か、プロンプトの ruleset で選んでください")

// strayError explains a character that no formula took.
func (p *parser) strayError() error {
	switch {
	case p.sees("VS", "対"):
		return errNoContest
	case p.sees(")"):
		return problem.Say("this bracket closes nothing; remove it", "このかっこには対応する ( がありません。消してください")
	case p.sees("."):
		return problem.Say("numbers are whole; divide instead, as in 2d6*3/2", "小数は使えません。2d6*3/2 のように割り算で書いてください")
	case p.sees("X"):
		return problem.Say("cannot read x; write * to multiply, or x3 2d6 to repeat", "x は読めません。掛け算は *、繰り返しは x3 2d6 と書いてください")
	case p.atCancel():
		return errNothingToCancel
	case p.sees("D"):
		return problem.Say("cannot read d here; write dl1 or dh1 to drop a die, or + between two rolls",
			"この d は読めません。ダイスを除くなら dl1 や dh1、足すなら間に + を書いてください")
	case p.sees(comparisons...):
		return problem.Say("a comparison cannot stand here; a sum or a pool takes at most one, outside any brackets",
			"ここに比較は書けません。比較は、合計か B・R・U のダイスに1つだけ、かっこの外に書きます")
	case p.sees(arithmeticSigns...):
		return problem.Say("this kind of roll takes no arithmetic here; remove it, or begin a comment with a word",
			"このダイスには、ここで計算を付けられません。消すか、コメントなら言葉で始めてください")
	case p.sees("["):
		return problem.Say("a threshold comes right after R or U dice, as in 2R6[6]>=4; put a space before a comment",
			"[ ] は 2R6[6]>=4 のように R か U のダイスの直後に書きます。コメントなら前に空白を入れてください")
	}
	return problem.Say("cannot read this; write a roll such as 2d6+1>=8 or 5b6>=5, and a space before a comment",
		"ここが読めません。2d6+1>=8 や 5b6>=5 のように書き、コメントの前には空白を入れてください")
}

func (p parser) atCancel() bool { return p.take(cancelHits) && (p.atTerm() || p.sees(comparisons...)) }

// unknown explains a line that begins with a word that is no roll.
func (n Notation) unknown(text string) error {
	word, names := strings.Fields(text)[0], []string{"choice"}
	for _, table := range n.Tables {
		names = append(names, table.Names...)
	}
	for _, form := range n.Forms {
		names = append(names, strings.Fields(form.Pattern)[0])
	}
	if near, ok := problem.Nearest(word, names); ok && near != word {
		return problem.Say("%q is no roll or table; %s", "「%s」というダイスや表はありません。%s", word, problem.Suggest(word, []string{near}))
	}
	return problem.Say("%q is no roll or table; write dice such as 1d100<=50, or load its ruleset or table (BCDice's commands for single games are not read)",
		"「%s」というダイスや表はありません。1d100<=50 のように書くか、そのルールセットや表を読み込んでください（BCDice のゲーム別コマンドには対応していません）", word)
}

// looksLikeNotation matches the start of a folded comment that was probably meant as part of the roll.
var looksLikeNotation = regexp.MustCompile(
	`^(?:(?:\d+|[X✕]\d+|(?:[KD][HL]|K)\d*|MAX|MIN|R[OR]?\d+|F\d+|!+\d*|\[\d+\])(?: |$)|\d*[<>=≦≧]|(?:CS|R[OR]|!+)[<>=\d]|F[<>=]|[-+*/][^ ]|VS ?\d)`)

func commentHint(comment string) problem.Wording {
	if !looksLikeNotation.MatchString(strings.Map(foldRune, comment)) {
		return nil
	}
	return problem.Say("%q was read as a comment; if it is part of the roll, remove the space before it",
		"「%s」はコメントとして読みました。ダイスの一部なら、前の空白を消してください", comment)
}
