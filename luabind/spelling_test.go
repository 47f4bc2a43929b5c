package luabind

import (
	"testing"

	"sunaba/core/ruleset"
)

func TestANameThatTwoItemsShareMeansTheFirstUnlessItIsAnId(t *testing.T) {
	rules, _, err := house(`tool("pole", { en = "Staff", ja = "棒" }) tool("rod", { ja = "棒" }) tool("staff", {})`).load(t)
	if err != nil {
		t.Fatal(err)
	}
	for written, want := range map[string]string{"棒": "pole", "ＳＴＡＦＦ": "staff", "杖": "杖"} {
		sheet := ruleset.Sheet{Values: ruleset.Table{"tools": {Value: written}}}
		e, err := rules.Respelled(&ruleset.Encounter{Sheets: []ruleset.Sheet{sheet}})
		if err != nil {
			t.Fatal(err)
		}
		if got := e.Sheets[0].Values["tools"].Value; got != want {
			t.Errorf("%s is read as %v, want %s", written, got, want)
		}
	}
}
