package dice

import (
	"strings"
	"testing"
)

// formOf3D6 rolls 3d6, and adds the number called "plus".
func formOf3D6(pattern string) Form {
	return Form{Pattern: pattern, Roll: func(numbers map[string]int, roller Roller) (Verdict, error) {
		result, err := roller.Roll(Request{Count: 3, Sides: 6, Read: Sum})
		return Verdict{Total: result.Score + numbers["plus"], Text: anyLanguage("own")}, err
	}}
}

func TestKindsOfNumberAndAliases(t *testing.T) {
	under := formOf3D6("3D6{plus:signed}<={level}")
	Notation{
		Forms:   []Form{under, formOf3D6("K{power:single}@{critical:single}{plus:signed}")},
		Aliases: []Alias{{Pattern: "{level}-3D6{plus:signed}", Form: under}},
	}.check(t, []rollCase{
		{"k20@10+4", "1 2 3", 10, "(K20@10+4) ＞ 6[1,2,3]+4 ＞ 10 ＞ own"},
		{"k(10*2)@10 note", "1 2 3", 6, "(K20@10) ＞ 6[1,2,3] ＞ 6 ＞ own\nnote"},
		{"3d - 1 + 3 <= 9", "1 2 3", 8, "(3D6+2<=9) ＞ 6[1,2,3]+2 ＞ 8 ＞ own"},
		{"1+(3d6-3)<=9", "1 2 3", 4, "(3D6-2<=9) ＞ 6[1,2,3]-2 ＞ 4 ＞ own"},
		{"10+2 - 3d6+1", "1 2 3", 7, "(3D6+1<=12) ＞ 6[1,2,3]+1 ＞ 7 ＞ own"},
		{"12-3d6 + 1d4", "1 2 3 4", 10, "(12-3D6+1D4) ＞ 12-6[1,2,3]+4[4] ＞ 10"},
		{"12-3d6 >= 7", "1 2 3", 6, "(12-3D6>=7) ＞ 12-6[1,2,3] ＞ 6 ＞ 失敗"},
		{"1-3d6<=9", "1 2 3", -5, "(1-3D6<=9) ＞ 1-6[1,2,3] ＞ -5 ＞ 成功"},
		{"3d6*2<=9", "1 2 3", 12, "(3D6*2<=9) ＞ 6[1,2,3]*2 ＞ 12 ＞ 失敗"},
	})
}

func TestARollIsGivenAsUnderstoodWithAHintForArithmeticInACode(t *testing.T) {
	n := Notation{Forms: []Form{formOf3D6("k{power}@{critical}"), formOf3D6("check {level}"), formOf3D6("判定{level}"), formOf3D6("3D6<={level}")}}
	for text, want := range map[string]struct{ understood, hint string }{
		"k20@10+4":        {"k20@14", "10+4 was read as the one number 14"},
		"sx2 k20-5@9 hit": {"x2 k15@9", "20-5 was read as the one number 15"},
		"k20@(10+4)":      {"k20@14", ""},
		"check 12-2":      {"check 10", ""},
		"判定12-2":          {"判定10", ""},
		"3d<=12-2":        {"3D6<=10", ""},
		"2r6>=5":          {"2R6[5]>=5", ""},
	} {
		command, err := n.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		understood, _ := command.Understood("en")
		_, hint := command.Comment()
		if understood != want.understood || (hint == nil) != (want.hint == "") || hint != nil && !strings.Contains(hint.In("en"), want.hint) {
			t.Errorf("%s: got %s and the hint %v, want %v", text, understood, hint, want)
		}
	}
}

func TestFaultsInPatterns(t *testing.T) {
	for pattern, want := range map[string]string{"k{a:whole}": "no kind of number", "k{a}{b:signed}": "write {a:single}", "{a:signed}": "no word"} {
		if err := CheckPattern(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", pattern, err, want)
		}
	}
}
