package explain

// This file drives pages in a real browser. Any console message or request fails the test.

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// startChromium returns a context in which tabs can be opened.
func startChromium(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		fmt.Println("skipping the browser tests: chromium is not on the PATH")
		t.SkipNow()
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1440, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return ctx
}

type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a page at the moment that fragment names.
func open(t *testing.T, browser context.Context, page []byte, fragment string) tab {
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, page, 0o666); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	ctx, cancel := chromedp.NewContext(browser)
	var mutex sync.Mutex
	var complaints []string
	t.Cleanup(func() {
		cancel()
		mutex.Lock()
		defer mutex.Unlock()
		for _, complaint := range complaints {
			t.Errorf("%.600s", complaint)
		}
	})
	err := chromedp.Listen(ctx, func(event any) {
		if complaint := complaintAbout(event, address); complaint != "" {
			mutex.Lock()
			defer mutex.Unlock()
			complaints = append(complaints, complaint)
		}
	})
	if err == nil {
		err = chromedp.Do(ctx, chromedp.Navigate(address+"#"+fragment))
	}
	if err != nil {
		t.Fatal(err)
	}
	return tab{t, ctx}
}

func complaintAbout(event any, address string) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return "exception: " + e.ExceptionDetails.Exception.Description
	case *runtime.EventConsoleAPICalled:
		return "console: " + string(must(json.Marshal(e.Args)))
	case *log.EventEntryAdded:
		return "log: " + e.Entry.Text
	case *network.EventRequestWillBeSent:
		if e.Request.URL != address && !strings.HasPrefix(e.Request.URL, "data:") {
			return "request: " + e.Request.URL
		}
	}
	return ""
}

// helpers are in scope for the scripts that tests evaluate.
const helpers = `
	const all = (selector, root = document) => [...root.querySelectorAll(selector)];
	const texts = (selector) => all(selector).map((element) => element.textContent);
	const button = (selector, text) => all(selector).find((element) => element.firstChild.textContent === text);
	const drawn = async () => {
		for (const start = Date.now(); document.querySelector("main").ariaBusy !== "false"; await new Promise(setTimeout)) {
			if (Date.now() - start > 30000) throw new Error("the page was never drawn");
		}
	};
	const press = (key) => (dispatchEvent(new KeyboardEvent("keydown", {key})), drawn());
	const click = (element) => (element.dispatchEvent(new MouseEvent("click", {bubbles: true})), drawn());
	await drawn();
`

// evaluate runs the body of an asynchronous function, once the page is drawn.
func evaluate[T any](p tab, body string) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, chromedp.Evaluate[T]("(async () => {"+helpers+body+"})()", chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%.600v", err)
	}
	return result
}

// expect compares the text of an expression's value.
func (p tab) expect(expression, want string) {
	p.Helper()
	if got := evaluate[string](p, "return String("+expression+")"); got != want {
		p.Errorf("%s is %q, not %q", expression, got, want)
	}
}

// press sends real key strokes.
func (p tab) press(keys ...string) {
	p.Helper()
	for _, key := range keys {
		evaluate[bool](p, "return true")
		if err := chromedp.Do(p.ctx, chromedp.KeyEvent(key)); err != nil {
			p.Fatal(err)
		}
	}
}
