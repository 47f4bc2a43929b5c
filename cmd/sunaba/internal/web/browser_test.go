package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// TestInABrowser does the main jobs as a GM would. Its parts share one browser.
func TestInABrowser(t *testing.T) {
	browser := startBrowser(t)
	for _, job := range []struct {
		name, lang, start string
		do                func(e *evening, b *tab, another func(address string) *tab)
	}{
		{"an attack takes two clicks", "en", "", attackInTwoClicks},
		{"a whole fight by the keyboard", "ja", "cadaver/duel", playByKeyboard},
		{"the GM's rulings", "en", "cadaver/boss", makeRulings},
		{"the command line and an input method", "ja", "cadaver/duel", useCommandLine},
		{"two tabs and the players follow", "en", "hahen/duel", followInOtherTabs},
		{"an encounter from the form", "ja", "", makeEncounter},
		{"unsaved edits in two tabs", "en", "", editInTwoTabs},
		{"a broken rule is mended before the evening resumes", "en", "cadaver/duel", mendAndResume},
		{"from an edit to its verdict", "en", "cadaver/duel", editHouseRule},
		{"the odds", "en", "cadaver/duel", askForOdds},
		{"every screen fits a phone", "ja", "hahen/ambush", fitPhone},
	} {
		t.Run(job.name, func(t *testing.T) {
			e := serve(t, inNewFolder(t, job.lang, job.start))
			another := func(address string) *tab { return openTab(t, browser, address) }
			job.do(e, another(e.Address()), another)
		})
	}
}

func attackInTwoClicks(_ *evening, b *tab, _ func(string) *tab) {
	b.click(`[data-key="hahen/duel"]`, "")
	b.see(".token.acting[data-facing=right]", "Aster")
	b.click(".barred", "aim")
	b.see(".question .reason", "aim: ")

	b.click(".token", "Bram")
	b.click("dialog .choice", "attack")
	b.see(".log", "Aster rolls to hit")
	b.see(".question .primary:focus", "")
	b.click(".toolbar button", "Undo")
	b.seeNo(".log", "Aster rolls to hit")

	b.click(".question .primary", "attack")
	b.click(".question button", "Defaults for the rest")
	b.see(".log .dice .die", "")
	b.click("button.told", "Aster rolls to hit")
	b.see("dialog .reasons", "rulesets/hahen/")
	b.press(kb.Escape)

	b.click(".question button", "Hint")
	b.until("a chance on each answer", `[...document.querySelectorAll(".question .choice")].every((choice) => choice.querySelector(".chance"))`)
}

func playByKeyboard(e *evening, b *tab, _ func(string) *tab) {
	for !e.seen.IsOver {
		before := e.seen.Revision
		b.until("the default to have the focus", `!document.body.classList.contains("busy") && document.activeElement.matches(".question .primary")`)
		b.press(kb.Enter)
		e.seen, _ = await(e, e.Address(), "table", func(view tableView) bool { return view.Revision > before })
	}
	b.see(".question h2", "の勝利！")
	b.see(".token.out", "")
	b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.seeNo(".question h2", "の勝利！")
	b.press("/")
	b.see(".command:focus", "")
}

func makeRulings(e *evening, b *tab, _ func(string) *tab) {
	b.see(".question h2", "Does Cass interrupt")
	b.click(".question .primary", "no")
	b.click(".question .check", "Cass")
	b.click(".question .primary", "Go on")
	b.see(".unit:last-child", "delayed")

	b.click(`[data-key="bar Ash King hp"]`, "")
	b.fill("dialog input", "41")
	b.click("dialog button", "Set")
	b.see(".unit", "41/70")
	b.click(`[data-key="bar Ash King hp"]`, "")
	b.fill("dialog input", "７")
	b.press(kb.Enter)
	b.see(".unit", "34/70")

	b.click(".unit .name", "Dara")
	b.click("dialog button", "+ Condition")
	b.fill("dialog.asking input", "<b>cursed</b>")
	b.press(kb.Enter)
	b.click("dialog summary", "Change a value")
	b.fill(`dialog [data-key="Dara.sheet.hp"]`, "50")
	b.press(kb.Tab)
	b.see(".unit", "/50")
	// The next value is still selected after the dialog has been drawn again, so typing replaces it.
	b.see(`dialog [data-sent="50"]`, "")
	b.insert("7")
	b.press(kb.Tab)
	b.see(".log", "Dara.sheet.lp = 7")
	b.press(kb.Escape)
	b.see(".unit .chip.own", "<b>cursed</b>")

	b.click(".menu summary", "Tactics")
	b.click(".menu .check", "Tactics play blue")
	b.see(".unit .chip", "auto")
	b.click(".toolbar .check", "Real dice")
	b.see(`[data-key="dice"]:checked`, "")
	b.enter("next")
	b.see(".question h2", "type the faces")
	b.click(".question button", "Let sunaba roll it")
	b.see(".log .die", "")

	write(e, "friday.json", "someone's work")
	b.click(".menu summary", "Files")
	b.click(".menu button", "Save")
	b.fill("dialog input", "friday")
	b.press(kb.Enter)
	b.click("dialog .danger", "Replace")
	b.see(".toast", "Saved to friday.json")
	wantIn(e, contents(e, "friday.json"), "cursed")
	wantIn(e, fmt.Sprint(b.value(`fetch(document.querySelector(".menu [download]").href).then((reply) => reply.text())`)), "&lt;b&gt;cursed")
}

func useCommandLine(_ *evening, b *tab, _ func(string) *tab) {
	b.fill(".command", "状態 Br")
	b.see(".completions li", "Bram")
	b.press(kb.Tab)
	b.press(kb.Enter)
	b.see(".reply .sheet", "白兵 4")

	// The Enter that ends a composition must not run the line.
	b.insert("メモ ")
	_, err := chromedp.Call(b.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "はし", SelectionStart: 2, SelectionEnd: 2})
	check(b, err)
	_, err = chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter", Code: "Enter"})
	check(b, err)
	b.insert("橋")
	b.press(kb.Enter)
	b.see(".log", "メモ：橋")
	b.seeNo(".log", "はし")

	b.fill(".command", "攻撃 謎")
	b.press(kb.Enter)
	b.see(".reply .fault", "謎")
	b.reload()
	b.see(".command", "攻撃 謎")
	b.enter("試行 300")
	b.see(".reply .verdict", "勝率")
	b.click(".top button", "English")
	b.see("nav", "Odds")
	b.see(".log", "Note: 橋")
}

func followInOtherTabs(e *evening, b *tab, another func(string) *tab) {
	second, players := another(e.Address()), another(e.seen.PlayersAddress)
	const name = `<img/src=x/onerror=alert(1)>`
	b.enter(`{"kind":"character","data":{"name":"` + name + `"}} st=10 dx=10 iq=10 ht=10`)
	b.enter("s1d100")
	b.click(".menu summary", "Players")
	b.click(".menu .check", "Hide the numbers of blue")
	second.see(".log .secret", "1D100")
	players.see(".unit .chip", "hidden")
	players.see(".token", name)
	players.seeNo("body", "1D100")
	players.seeNo("body", "13/13")
	players.seeNo("main button, main img", "")

	// The second half of a double click lands on the next question, which it must not answer.
	x, y := second.middleOf(".question .choice", "do nothing")
	second.do(chromedp.MouseClickXY(x, y))
	second.see(".question h2", "Bram's maneuver")
	second.value(`performance.now = ((then) => () => then)(performance.now() - 300)`)
	second.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	second.enter("note done")
	b.see(".log", "Note: done")
	b.see(".question h2", "Bram's maneuver")

	// A change from another tab comes in the middle of a click. The click is refused, and not lost.
	x, y = b.middleOf(".question .choice", "do nothing")
	b.mouse("mousePressed", x, y)
	second.enter("note meanwhile")
	b.see(".log", "Note: meanwhile")
	b.mouse("mouseReleased", x, y)
	b.see(".toast", "has moved on")

	e.stop()
	players.see(".offline", "not running")
}

// paste pastes outside any input.
func (b *tab) paste(text string) {
	b.value(fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	}`, text))
}

func (b *tab) drop(selector, name, text string) {
	b.value(fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q));
		document.querySelector(%q).dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	}`, text, name, selector))
}

func makeEncounter(e *evening, b *tab, another func(string) *tab) {
	b.see(".card", "決闘")
	b.drop(".start-screen", "一党.csv", "名前,陣営,種別,肉体,技術,魔力,心力,白兵,射撃,反射,HP,LP\nホムラ,赤,,3,2,2,3,5,2,3,30,14\n影,青,エネミー,,,,,2,1,1,17,\n")
	b.click("dialog .row", "カダーベル")
	b.see(".form-screen .note", "影")
	b.paste(`{"kind":"character","data":{"name":"アカネ","status":[{"label":"HP","value":21,"max":21}]}}`)
	b.see(".note.fault", "アカネ")
	b.click(".unit-form button", "このユニットを削除")
	b.seeNo(".note.fault", "")

	b.seeNo("aside .row", "Aster")
	b.click("aside .row", "ホムラ")
	b.click(".unit-form summary", "ほかの値")
	b.fill(`[data-key="1.skills"]`, "隠密：１３\n応急処置 = 11")
	b.fill(`[data-key="1.hp"]`, "たくさん")
	b.see(`.at-fault[data-place="1.hp"]`, "")
	b.fill(`[data-key="1.hp"]`, "４４")
	b.choose(`[data-key="1.arts"]`, "\n")
	b.fill(`[data-key="1.arts.0.name"]`, "剛力")
	b.choose(`[data-key="1.arts.0.timing"]`, "minor")
	b.fill(`[data-key="1.arts.0.effects"]`, "ダメージ+1D6")
	b.reload()
	b.see(`[data-key="1.hp"]`, "44")

	// The unsaved edit outlives the server too.
	e.stop()
	e = serve(e.TB, e.config)
	b = another(e.Address())
	b.click(".row", "保存していない編集")
	b.fill(`[data-key="file"]`, "金曜")
	b.click("button", "保存して遊ぶ")
	b.see(".unit", "44/44")
	b.see(".token", "影")
	wantIn(e, contents(e, "金曜.toml"), `HP = 44`, `"隠密" = 13`, `"応急処置" = 11`, `"効果" = "ダメージ+1D6"`)
	b.click("nav a", "はじめる")
	b.see(".card", "金曜.toml")
	b.seeNo(".row", "保存していない編集")
}

func editInTwoTabs(e *evening, b *tab, another func(string) *tab) {
	address := e.Address() + "#form/cadaver%2Fduel"
	untouched, first, second := another(address), another(address), another(address)
	second.see(`[data-key="1.hp"]`, "")
	untouched.see(`[data-key="1.hp"]`, "")
	for name, editor := range map[string]*tab{"first": first, "second": second} {
		editor.fill(`[data-key="file"]`, name)
		editor.reload()
		editor.see(`[data-key="file"]`, name)
	}
	untouched.click(".form-screen button", "Close")
	untouched.see(".row", "first")
	second.click(".form-screen button", "Save")
	second.see(".toast", "second.toml")
	second.reload()

	b.reload()
	b.see(".card", "second.toml")
	b.seeNo(".row", "second")
	b.click(".row", "first")
	b.see(`[data-key="file"]`, "first")
}

func mendAndResume(e *evening, b *tab, another func(string) *tab) {
	write(e, "favor.lua", favorsRed)
	b.enter("house favor.lua")
	e.stop()
	write(e, "favor.lua", "rule.adjust(")
	e.config.Start = ""
	b = another(serve(e.TB, e.config).Address())
	b.click(".row", "autosave")
	b.click("dialog a", "Edit favor.lua")
	b.fill(".editor textarea", favorsRed)
	b.click(".editor button", "Save")
	b.seeNo(".editor .segments", "●")
	b.click("nav a", "Start")
	b.click(".row", "autosave")
	b.see(".title .chip", "favor.lua")
}

func editHouseRule(e *evening, b *tab, _ func(string) *tab) {
	b.click("nav a", "Rules")
	b.fill(".search", "damage.total")
	b.click(".found .row", "The damage of a hit")
	b.see("dialog .code .keyword", "function")
	b.press(kb.Escape)
	b.click(".settings .check", "charge")
	b.see(`[data-key="house charge"]:checked`, "")
	b.choose(`[data-key="critical"]`, "table")

	b.click(".settings button", "New")
	b.fill("dialog input", "favor")
	b.press(kb.Enter)
	b.click(".editor button", "Run the tests")
	b.see(".tests", "2 passed, 0 failed")
	b.fill(".editor textarea", favorsRed+"\nrule.adjust(\"damage.totl\", function() end)")
	b.reload()
	b.see(".editor .segments", "favor.lua ●")
	b.click(".editor button", "Save")
	b.see(`.code-line.fault[data-line="6"]`, "damage.totl")

	b.fill(".editor textarea", favorsRed)
	b.do(chromedp.KeyEvent("s", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.see(".results .verdict", "more likely")
	b.see(".repeat code", "--house charge --set critical=table")
	b.seeNo(".code-line.fault", "")

	write(e, "favor.lua", strings.Replace(favorsRed, "red", "blue", 1))
	b.see(".editor textarea", `"blue"`)
	b.see(".results .verdict", "less likely")

	b.fill(".editor textarea", "-- mine")
	write(e, "favor.lua", "-- theirs")
	b.see(".editor .note", "changed on disk")
	b.click(".editor button", "Save")
	b.click("dialog button", "Cancel")
	b.see(".editor textarea", "-- mine")
	wantIn(e, contents(e, "favor.lua"), "-- theirs")
}

func askForOdds(_ *evening, b *tab, _ func(string) *tab) {
	b.click("nav a", "Odds")
	b.fill(".roll", "3d6<=10")
	b.see(".roll-panel .verdict", "1/2")
	b.see(".roll-panel svg text", "18")

	b.choose(`[data-key="trials"]`, "1000")
	for kind, want := range map[string]string{"sim": "sunaba sim", "compare": "--with charge", "sweep": "Aster.hp=14..46:4", "tune": "red=50%"} {
		b.click(`[data-key="`+kind+`"]`, "")
		b.click(`[data-key="calculate"]`, "")
		b.see(".repeat code", want)
	}
	b.click(`[data-key="sim"]`, "")
	b.choose(`[data-key="best"]`, "blue")
	b.choose(`[data-key="trials"]`, "1000000")
	b.click(`[data-key="calculate"]`, "")
	b.see(".report[aria-busy=true] .mark-row", "wins")
	b.click(".report button", "Stop")
	b.see(".report .chip", "stopped")

	b.reload()
	b.click(".report:not(:first-child) button.mark-row", "blue wins")
	b.see("dialog.story", "Victory for blue!")
}

func fitPhone(_ *evening, b *tab, _ func(string) *tab) {
	b.do(chromedp.EmulateViewport(360, 700))
	for _, screen := range [][2]string{{"table", ".token"}, {"start", ".card"}, {"form/hahen%2Fambush", ".unit-form input"}, {"rules", ".found summary"}, {"odds", ".drawing"}} {
		b.value(`location.hash = "` + screen[0] + `"`)
		b.see(screen[1], "")
		if b.value(`["body", "main", ".top"].map((part) => document.querySelector(part)).some((part) => part.scrollWidth > part.clientWidth)`) != false {
			b.Errorf("%s is too wide", screen[0])
		}
	}
}

// BenchmarkClickInABrowser times each click in a fight of ten, until the page has drawn the next question.
func BenchmarkClickInABrowser(b *testing.B) {
	browser := startBrowser(b)
	for name, additions := range fightsOfTen {
		b.Run(name, func(b *testing.B) {
			e := open(b, name)
			e.enter(append(additions, "save start")...)
			page := openTab(b, browser, e.Address())
			var times []float64
			for b.Loop() {
				if page.value(`document.querySelector(".question button.primary") === null`) == true {
					page.enter("load start")
				}
				times = append(times, page.value(`new Promise((resolve) => {
					const began = performance.now(), question = document.querySelector(".question");
					const whenDrawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
					const observer = new MutationObserver(() => document.body.classList.contains("busy") || (observer.disconnect(), whenDrawn()));
					observer.observe(document.body, { attributes: true });
					question.querySelector("button.primary").click();
				})`).(float64))
			}
			reportTimes(b, times)
		})
	}
}

func reportTimes(b *testing.B, milliseconds []float64) {
	slices.Sort(milliseconds)
	b.ReportMetric(milliseconds[len(milliseconds)/2], "ms-median")
	b.ReportMetric(milliseconds[len(milliseconds)*99/100], "ms-p99")
	b.ReportMetric(milliseconds[len(milliseconds)-1], "ms-worst")
}
