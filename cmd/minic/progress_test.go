package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressAppearsAfterTwoSeconds(t *testing.T) {
	for work, want := range map[time.Duration]string{
		1900 * time.Millisecond: "",
		2100 * time.Millisecond: clearLine + "minic: compiling, 2 s regalloc main" + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			p := &progress{out: &terminal, activity: "compiling", start: time.Now()}
			p.startTimer()
			p.describe("regalloc", "main")
			time.Sleep(work)
			p.stop()
			time.Sleep(time.Minute)
			if terminal.String() != want {
				t.Errorf("work of %v shows %q, want %q", work, terminal.String(), want)
			}
		})
	}
}
