package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"sunaba/cmd/sunaba/internal/workshop/form"
)

const handWritten = `# 金曜の卓
ルールセット = "cadaver"
最大ラウンド数 = 30

[[ユニット]]
名前 = "アカネ"   # プレイヤーの機体
陣営 = "味方"
肉体 = 3
技術 = 2
魔力 = 2
心力 = 3
LP = 14
白兵 = ５
射撃 = 1
反射 = 2
ＨＰ = 30   # 少し多め
武装 = ["骨の長剣"]
回答 = { 遅延 = false }

[[ユニット]]
名前 = "影"
陣営 = "敵"
kind = "minion"
melee = 2
shooting = 1
reflex = 1
hp = 10
`

func TestTheFormChangesOnlyWhatWasEdited(t *testing.T) {
	e := serve(t, inNewFolder(t, "ja", ""))
	write(t, "金曜.toml", handWritten)
	d := call[form.Draft](e, "form/open", request{"Name": "金曜.toml"})
	if got := fmt.Sprint(d.Units[0].Values["hp"], d.Units[0].Values["weapons"]); got != "30 [bone_blade]" {
		t.Errorf("got %s", got)
	}
	d.Units[0].Values["hp"] = 35
	d.Houses = []string{"charge"}
	d = call[form.Draft](e, "form/save", request{"Draft": d, "Name": d.File})
	want := strings.NewReplacer("ＨＰ = 30   #", "ＨＰ = 35  #", "最大ラウンド数 = 30\n", "最大ラウンド数 = 30\n\"ハウスルール\" = [\"charge\"]\n").Replace(handWritten)
	if got := contents(t, "金曜.toml"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if e.enter("読込 金曜.toml"); e.hp("アカネ") != 35 {
		t.Error("the fight does not have the new HP")
	}

	d.Units[1].Values["hp"] = "たくさん"
	if faults := call[checkedForm](e, "form/check", d).Faults; len(faults) != 1 || faults[0].Unit != 2 || faults[0].Key != "hp" {
		t.Errorf("got %+v", faults)
	}
	write(t, "金曜.toml", want+"# 追記\n")
	write(t, "土曜.toml", "# 別のもの\n")
	for _, name := range []string{d.File, "土曜"} {
		if failed := e.try("form/save", request{"Draft": d, "Name": name}, nil); failed == nil || failed.Ask == nil {
			t.Errorf("%s: got %+v", name, failed)
		}
	}
	wantIn(t, contents(t, "金曜.toml")+contents(t, "土曜.toml"), "# 追記\n# 別のもの")
}

func TestANewUnitIsHeadedAsTheFilesOwnAre(t *testing.T) {
	e := serve(t, inNewFolder(t, "en", ""))
	write(t, "金曜.toml", strings.Replace(handWritten, "[[ユニット]]", "[[ユニット]]　＃ 主役 # 一人目", 1))
	d := call[form.Draft](e, "form/open", request{"Name": "金曜.toml"})
	d.Units = append(d.Units, form.Unit{Values: map[string]any{"name": "Wolf"}})
	wantIn(t, call[checkedForm](e, "form/check", d).Text, "hp = 10\n\n[[ユニット]]\nname = \"Wolf\"")
}

func TestACopyOfEachBuiltInEncounterFightsAsItDoes(t *testing.T) {
	for _, lang := range []string{"en", "ja"} {
		t.Run(lang, func(t *testing.T) {
			e := serve(t, inNewFolder(t, lang, ""))
			for i, name := range e.config.Library.Encounters() {
				d := call[form.Draft](e, "form/open", request{"Name": name})
				d = call[form.Draft](e, "form/save", request{"Draft": d, "Name": fmt.Sprint("copy", i)})
				got, want := e.finished(e.measure("sim", d.File, "--trial", "1")), e.finished(e.measure("sim", name, "--trial", "1"))
				if got.Fault != "" || logOf(got.Story[1:]) != logOf(want.Story[1:]) {
					t.Errorf("%s: %s\n%s", name, got.Fault, contents(t, d.File))
				}
			}
		})
	}
}

func TestADroppedSpreadsheetJoinsTheFormOrTheTable(t *testing.T) {
	e := open(t, "cadaver/duel")
	sheet, err := japanese.ShiftJIS.NewEncoder().Bytes([]byte("名前,種別,白兵,射撃,反射,HP\r\n表の影,エネミー,2,1,1,17\r\n"))
	check(t, err)
	result := call[imported](e, "form/import", request{"Draft": form.Draft{Ruleset: "cadaver"}, "Name": "敵.csv", "Bytes": sheet})
	if got := fmt.Sprint(result.Units[0].Values["name"], result.Units[0].Values["hp"]); got != "表の影17" {
		t.Errorf("got %s", got)
	}
	if e.click("add", request{"Name": "敵.csv", "Bytes": sheet}); e.hp("表の影") != 17 {
		t.Error("it has not joined")
	}
	for name, bytes := range map[string]string{"photo.png": "\x89PNG\r\n\x1a\n\xff\x00", "empty.csv": "", "party.toml": "name = 1"} {
		failed := e.try("add", request{"Revision": e.seen.Revision, "Name": name, "Bytes": []byte(bytes)}, nil)
		if failed == nil || !strings.Contains(failed.Message, name) {
			t.Errorf("%s: got %+v", name, failed)
		}
	}
}

func TestADroppedCharacterWhoseNameIsTakenIsGivenAnother(t *testing.T) {
	e := open(t, "cadaver/duel")
	drop := request{"Revision": e.seen.Revision, "Name": "foe.csv", "Bytes": []byte("name,kind,melee,shooting,reflex,hp\nBram,minion,2,1,1,17\n")}
	for _, answers := range [][]string{nil, {"aster"}} {
		drop["Answers"] = answers
		if failed := e.try("add", drop, nil); failed == nil || failed.Ask == nil {
			t.Fatalf("after %v: got %+v", answers, failed)
		}
	}
	before := e.hp("Bram")
	for _, name := range []string{"Bram the younger", "47", "a, b=c"} {
		drop["Answers"] = []string{"aster", name}
		delete(drop, "Revision")
		if e.click("add", drop); e.hp(name) != 17 || e.hp("Bram") != before {
			t.Errorf("%s has not joined beside Bram", name)
		}
	}
	// A name given now would pick the other row.
	write(t, "two.csv", "name,kind,melee,shooting,reflex,hp\nBram,minion,2,1,1,17\nWolf,minion,2,1,1,9\n")
	if failed := e.refusal("add two.csv name=Bram", "Wolf"); failed.Ask != nil {
		t.Errorf("got %+v", failed)
	}
}

func TestTheStartListsEncountersSavesAndFaultsButNoOtherFiles(t *testing.T) {
	e := open(t, "cadaver/duel")
	e.enter("save friday", "export bram.json Bram", "load hahen/duel")
	write(t, "party.toml", handWritten)
	write(t, "sheet.toml", "name = \"Aster\"\n")
	write(t, "broken.toml", "ruleset = \n")
	start := call[startView](e, "start", none{})
	if len(start.Own) != 2 || !strings.HasPrefix(start.Own[0].Fault, "broken.toml:1") || fmt.Sprint(start.Own[1].Sides) != "[[アカネ] [影]]" {
		t.Errorf("the encounters are %+v", start.Own)
	}
	if !slices.Equal(start.Saves, []string{"friday.json"}) || len(start.Autosaves) != 1 || !start.Autosaves[0].UnderWay {
		t.Errorf("got %v and %+v", start.Saves, start.Autosaves)
	}
}

func TestAFileWithAnUnknownRulesetIsRefusedAtItsLine(t *testing.T) {
	e := open(t, "")
	write(t, "friday.toml", "# Friday\nruleset = \"cadavre\"\n")
	wantIn(t, e.try("form/open", request{"Name": "friday.toml"}, nil).Message, "friday.toml:2: ", "cadaver")
}

func TestAFormOpensWithABrokenHouseRuleAndCanSwitchItOff(t *testing.T) {
	e := open(t, "")
	write(t, "broken.lua", "rule.adjust(")
	d := call[form.Draft](e, "form/open", request{"Name": "cadaver/duel"})
	d.Houses = []string{"gone.lua", "charge", "broken.lua"}
	d = call[form.Draft](e, "form/save", request{"Draft": d, "Name": "friday"})
	var on []string
	for _, house := range call[formKeys](e, "form/keys", d).Houses {
		if house.IsOn {
			on = append(on, house.Name)
		}
	}
	if !slices.Equal(on, []string{"charge", "gone.lua", "broken.lua"}) {
		t.Errorf("these are on: %v", on)
	}
	wantIn(t, call[checkedForm](e, "form/check", d).Faults[0].Message, "gone.lua")
	if d.Houses = []string{"charge"}; call[checkedForm](e, "form/check", d).Faults != nil {
		t.Error("it still has a fault")
	}
}

func TestACopyFindsTheSheetsOfItsOriginal(t *testing.T) {
	e := open(t, "")
	write(t, "mine/ruleset.toml", "id = 'mine'\nextends = 'cadaver'")
	write(t, "mine/sheets/husks.csv", "name,side,kind,melee,shooting,reflex,hp\nHusk,red,minion,1,1,1,5\nShade,blue,minion,1,1,1,5\n")
	write(t, "mine/encounters/night.toml", "ruleset = 'mine'\n[[unit]]\nsheet = '../sheets/husks.csv'")
	wantIn(t, call[checkedForm](e, "form/check", call[form.Draft](e, "form/open", request{"Name": "mine/night"})).Text, `sheet = "mine/sheets/husks.csv"`)
}
