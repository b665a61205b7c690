package main

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"strings"

	"example.com/minic/internal/browsertest"
)

func links(v visit) {
	const own = "int mine(int precious) { return precious; }\n"
	v.write(own)
	v.load(v.linkTo(map[string]any{"name": "gcd.mc", "moment": "view=colouring&k=5&allocator=briggs&step=2", "input": "<i>é"}))
	v.Expect("place() + ' ' + $('.player input').value + $('#input').value", "f colouring 5 briggs 2<i>é")
	link := v.Text("await share()")
	v.write("int theirs(void) { return 2; }\n")
	v.reload()
	v.expectWithin("await textIn()", "theirs")
	v.Run("await choose('#programs', $('#programs optgroup').children[1].value)")
	v.Expect("await textIn()", own)

	middle := len(link) - 40
	linkOf := func(packed []byte) string {
		return v.address + "#link=1." + base64.RawURLEncoding.EncodeToString(packed)
	}
	for _, bad := range []struct{ link, message string }{
		{link[:len(link)-3], "damaged"},
		{link[:middle] + strings.Repeat("A", 8) + link[middle+8:], "damaged"},
		{v.address + "#link=%zz", "damaged"},
		{strings.Replace(link, "=1.", "=2.", 1), "newer"},
		{v.linkTo(map[string]any{"text": 7}), "damaged"},
		{v.linkTo(map[string]any{"name": "../x.mc"}), "damaged"},
		{v.linkTo(map[string]any{"text": strings.Repeat(" ", 20<<20)}), "more than"},
		{linkOf(compress(make([]byte, 45<<20))), "more than"}, // about the most that fits a link
		{linkOf(compress(bytes.Repeat([]byte("["), 1<<20))), "damaged"},
		{linkOf(compress(compress([]byte("{}")))), "damaged"},
		{linkOf(compress(nil)), "damaged"},
		{link + strings.Repeat("A", 64_000), "more than"},
	} {
		v.Run("location.href = " + quote(bad.link) + "; await until(() => $('#notice-link'))")
		v.expectWithin("textOf('#notices')", bad.message)
		v.Expect("await textIn()", own)
		v.Run("buttonCalled('Dismiss').click()")
	}
	v.Run("location.href = " + quote(link) + "; await until(() => location.hash === '')")
	v.Expect("place() + ' ' + $('.player input').value", "f colouring 5 briggs 2")

	v.Run("await write(Array.from({length: 20_000}, () => `// ${Math.random()}\\n`).join('')); $('#share').click()")
	v.await("textOf('#notices').includes('too large for a link')")
}

//go:embed testdata/random-links.js
var randomLinksScript string

func randomLinks(v visit) {
	found := browsertest.Evaluate[struct {
		Faults  []string
		Refused int
	}](v.Tab, randomLinksScript)
	for _, fault := range found.Faults {
		v.Errorf("%.400s", fault)
	}
	if found.Refused == 0 {
		v.Error("no link was refused")
	}
}
