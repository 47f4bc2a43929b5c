package narrate

import (
	"encoding/json"
	"testing"

	"sunaba/core/dice"
	"sunaba/core/fight"
)

func TestNarration(t *testing.T) {
	roster, err := fight.NewRoster(nil, &fight.Unit{Name: "{n}", Items: []fight.Item{{Name: "pin", Label: fight.Text{"ja": "針"}}}})
	if err != nil {
		t.Fatal(err)
	}
	catalog := NewCatalog()
	catalog.Events["jab"] = message(2, "{unit} jabs with a {item} ({sum}): {n:point|points}", "{unit}の{item}（{sum}）{dice}：{n}点")
	catalog.Events["unsaid"] = Message{}
	catalog.Words["skill"] = fight.Text{"en": "Skill", "ja": "技能"}
	jab := fight.Event{ID: "jab", Round: 1, Rolls: []fight.Roll{{
		Request: dice.Request{Label: "jab", Sides: 6}, Result: dice.Result{Faces: []int{6, 1}, Score: 7},
	}}, Fields: fight.Args{
		{Name: "unit", Value: fight.UnitID(1)}, {Name: "item", Value: fight.ItemID{Owner: 1, Index: 1}},
		{Name: "sum", Value: fight.Sum{{Name: "skill", Value: 10}, {Name: "dark", Value: -2}}}, {Name: "n", Value: 1},
	}}
	events := []fight.Event{{ID: fight.RoundEvent, Fields: fight.Args{{Name: "number", Value: 1}}}, {ID: "unsaid"}, jab}
	for lang, want := range map[string]string{
		"en": "\n── Round 1 ──\n  {n} jabs with a pin (Skill 10, dark -2 = 8): 1 point [6 1]\n",
		"ja": "\n── 第1ラウンド ──\n  {n}の針（技能 10、dark -2 = 8）[6 1]：1点\n",
	} {
		if got := (Narrator{catalog, roster, lang}).Log(events); got != want {
			t.Errorf("%s: got %q, want %q", lang, got, want)
		}
	}

	data := Narrator{catalog, roster, "ja"}.Data(jab)
	delete(data, "text")
	got, err := json.Marshal(data)
	want := `{"dice":[{"faces":[6,1],"label":"jab","score":7,"sides":6}],"id":"jab","item":"pin","n":1,"round":1,` +
		`"sum":{"parts":[{"name":"skill","value":10},{"name":"dark","value":-2}],"total":8},"unit":"{n}"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
