package text

import "testing"

func TestEverySpellingOfAMinusIsOne(t *testing.T) {
	for _, minus := range "-－ーｰ−‐–—―" {
		if got := Number(string(minus) + "２"); got != "-2" {
			t.Errorf("%c２ reads as %q", minus, got)
		}
	}
}

func TestOnlyWhatIsAskedForIsFolded(t *testing.T) {
	before, after, _ := Cut("リーダー＝１＝２", '=')
	for got, want := range map[string]string{
		Formula("　２Ｄ６×３ "):       "2D6*3",
		Number("リーダー"):           "リーダー",
		Unify("リーダー。ＨＰ＝１", ".="): "リーダー.ＨＰ=１",
		before + "|" + after:     "リーダー|１＝２",
		Name("Ｂｏｎｅ_ｿｰﾄﾞ 2"):      "boneソード2",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAWordIsMatchedByItselfBeforeATranslationAndNeverByOneThatIsShared(t *testing.T) {
	translations := map[string][]string{"parry": {"受け", "block"}, "block": {"止め"}, "dodge": {"回避"}, "evade": {"回避"}}
	for written, want := range map[string]string{"ＢＬＯＣＫ": "block", "受け": "parry", "回避": "回避", "run": "run", "": ""} {
		got := Match(written, []string{"parry", "parry", "block", "dodge", "evade"}, func(word string) []string { return translations[word] })
		if got != want {
			t.Errorf("%q matches %q, want %q", written, got, want)
		}
	}
}
