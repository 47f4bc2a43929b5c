package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const noBrowser = "the tests in a browser are skipped, because neither chromium nor google-chrome is on the PATH, and SUNABA_CHROMIUM names none"

// tellOfNoBrowser writes to the terminal itself, because go test shows nothing of a package that passes.
var tellOfNoBrowser = sync.OnceFunc(func() {
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		_, _ = fmt.Fprintln(terminal, "web:", noBrowser)
		_ = terminal.Close()
	}
})

// startBrowser gives the context in which tabs are opened.
func startBrowser(t testing.TB) context.Context {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	path := os.Getenv("SUNABA_CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	if path == "" {
		tellOfNoBrowser()
		t.Skip(noBrowser)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(patience))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	check(t, chromedp.Do(browser))
	return browser
}

// tab is a page in the browser, used with the mouse and the keyboard.
type tab struct {
	testing.TB
	ctx context.Context
}

// noteFaults keeps each uncaught error and each breach of the policy, over reloads too.
const noteFaults = `
	const note = (text) => sessionStorage.setItem("faults", (sessionStorage.getItem("faults") ?? "") + text + "\n");
	addEventListener("error", (event) => note(event.message));
	addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
	addEventListener("unhandledrejection", (event) => event.reason.name === "Error" || note(event.reason.stack));`

func openTab(t testing.TB, browser context.Context, address string) *tab {
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	b := &tab{t, ctx}
	t.Cleanup(func() {
		if faults := b.value(`sessionStorage.getItem("faults")`); faults != nil {
			t.Errorf("the page met: %v", faults)
		}
		closeTab()
	})
	_, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: noteFaults})
	check(t, err)
	b.do(chromedp.EmulateViewport(1366, 800), chromedp.Navigate(address))
	b.see("main", "")
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	check(b, chromedp.Do(b.ctx, steps...))
}

// value gives nil while the page is loading.
func (b *tab) value(expression string) any {
	value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[any](expression, chromedp.EvalAwaitPromise))
	return value
}

// until waits for an expression to be neither null nor false, and gives its value.
func (b *tab) until(what, expression string) any {
	b.Helper()
	for began := time.Now(); time.Since(began) < patience/6; time.Sleep(15 * time.Millisecond) {
		if value := b.value(expression); value != nil && value != false {
			return value
		}
	}
	b.Fatalf("never came: %s\nThe page says:\n%v", what, b.value("document.body.innerText"))
	return nil
}

// find is an expression for the first visible element that matches a selector and has a text in it.
func find(selector, text string) string {
	arguments, _ := json.Marshal([]string{selector, text})
	return fmt.Sprintf(`(([selector, text]) => [...document.querySelectorAll(selector)].find(
		(found) => found.checkVisibility() && (found.textContent + found.value).includes(text)))(%s)`, arguments)
}

func (b *tab) see(selector, text string) {
	b.Helper()
	b.until(selector+" with "+text, "!!"+find(selector, text))
}

func (b *tab) seeNo(selector, text string) {
	b.Helper()
	b.until("the end of "+selector+" with "+text, "!"+find(selector, text))
}

// middleOf waits until nothing covers an element, and no change is under way.
func (b *tab) middleOf(selector, text string) (x, y float64) {
	b.Helper()
	point := b.until(selector+" with "+text+" to click", `((found) => {
		if (!found || document.body.classList.contains("busy") && !found.closest("dialog")) return null;
		found.scrollIntoView({ block: "nearest" });
		const box = found.getBoundingClientRect(), point = [box.x + box.width / 2, box.y + box.height / 2];
		return found.contains(document.elementFromPoint(...point)) && point;
	})(`+find(selector, text)+")").([]any)
	return point[0].(float64), point[1].(float64)
}

func (b *tab) click(selector, text string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.middleOf(selector, text)))
}

// mouse gives one half of a click.
func (b *tab) mouse(kind input.DispatchMouseEventType, x, y float64) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: "left", ClickCount: 1})
	check(b, err)
}

func (b *tab) insert(text string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	check(b, err)
}

// fill replaces what an input holds.
func (b *tab) fill(selector, text string) {
	b.Helper()
	b.click(selector, "")
	b.value("document.activeElement.select()")
	b.insert(text)
}

func (b *tab) press(key string) {
	b.Helper()
	if key != kb.Enter {
		b.do(chromedp.KeyEvent(key))
		return
	}
	// KeyEvent would send the character even after the page has taken the key, which a keyboard does not.
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13})
	check(b, err)
}

// enter types a line that must succeed.
func (b *tab) enter(line string) {
	b.Helper()
	b.fill(".command", line)
	b.press(kb.Enter)
	b.until("the reply to "+line, `document.querySelector(".command").value === ""`)
}

func (b *tab) choose(selector, value string) {
	b.Helper()
	b.until(selector, fmt.Sprintf(`((found) => found && (found.value = %q, found.dispatchEvent(new Event("change"))))(%s)`, value, find(selector, "")))
}

func (b *tab) reload() {
	b.Helper()
	b.until("the drafts to be sent", `dispatchEvent(new Event("beforeunload", { cancelable: true }))`)
	b.do(chromedp.Reload())
}
