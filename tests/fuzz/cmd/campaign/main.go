// Campaign checks minic against gcc on many random programs, and keeps each failing case.
// docs/testing.md describes it.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/minic/tests/fuzz/internal/corpus"
	"example.com/minic/tests/fuzz/internal/differential"
	"example.com/minic/tests/fuzz/internal/generate"
)

type campaign struct {
	generator, headers, cache, keep, flags, salt string
	first, count, jobs                           int
	maxFailures                                  int64
	fillOnly                                     bool

	programs, runs, interpreted, failures atomic.Int64
}

func main() {
	log.SetFlags(0)
	c := new(campaign)
	flag.StringVar(&c.generator, "generator", "minic", "where the programs come from: minic, vectors, csmith or csmith-full")
	flag.IntVar(&c.count, "n", 200, "how many programs to check")
	flag.IntVar(&c.first, "first", 1, "the first seed")
	flag.StringVar(&c.cache, "corpus", filepath.Join(os.TempDir(), "minic-corpus"), "the `folder` that keeps programs and gcc's output")
	flag.StringVar(&c.keep, "keep", "fuzz-failures", "the `folder` for failing cases")
	flag.StringVar(&c.flags, "flags", "", "compile only with these flags of minic's, such as '-O1 -k 4'")
	flag.StringVar(&c.salt, "salt", "", "any word, to give each program another random choice of flags")
	flag.StringVar(&c.headers, "csmith-headers", "/usr/include/csmith", "the `folder` of csmith.h")
	flag.IntVar(&c.jobs, "jobs", runtime.NumCPU(), "how many programs to check at once")
	flag.Int64Var(&c.maxFailures, "max-failures", 20, "stop after this many")
	flag.BoolVar(&c.fillOnly, "fill", false, "only add the programs to the corpus")
	flag.Parse()
	debug.SetGCPercent(1000) // little is live, and much is allocated
	start := time.Now()
	if err := c.run(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %d programs, %d runs (%d interpreted), %d failures, %.0f s\n",
		c.generator, c.programs.Load(), c.runs.Load(), c.interpreted.Load(), c.failures.Load(), time.Since(start).Seconds())
	if c.failures.Load() > 0 {
		log.Fatalf("the failing cases are in %s", c.keep)
	}
	os.Remove(c.keep) // only if it is empty
}

func (c *campaign) run() error {
	source := corpus.Corpus{Folder: filepath.Join(c.cache, c.generator)}
	switch c.generator {
	case "minic":
		source.Generate = func(seed int) (string, error) { return generate.Program(seed), nil }
	case "vectors":
		source.Generate = func(seed int) (string, error) { return generate.VectorProgram(seed), nil }
	case "csmith":
		source.Generate = corpus.Csmith(c.headers, 20)
	case "csmith-full":
		source.Generate = corpus.Csmith(c.headers, 1)
	default:
		return errors.New("the generator is minic, vectors, csmith or csmith-full")
	}
	if config := differential.Config(cmp.Or(c.flags, "-O2")); !c.fillOnly && !config.CanRun() {
		return fmt.Errorf("this machine cannot run programs compiled with %s", config)
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	running := make(chan struct{}, max(c.jobs, 1))
	for found, err := range source.Cases(c.first, c.count) {
		if err != nil || c.failures.Load() >= c.maxFailures {
			return err
		}
		if c.programs.Add(1); !c.fillOnly {
			running <- struct{}{}
			workers.Go(func() {
				c.check(found)
				<-running
			})
		}
	}
	return nil
}

func (c *campaign) check(found corpus.Case) {
	configs := differential.Configs(found.Name + c.salt)
	if c.generator == "vectors" { // only the interpreter sees an access beyond an array
		configs = append(configs, "--interp -O2")
	}
	if c.flags != "" {
		configs = []differential.Config{differential.Config(c.flags)}
	}
	for _, config := range configs {
		if !config.CanRun() {
			continue
		}
		if c.runs.Add(1); strings.Contains(string(config), "--interp") {
			c.interpreted.Add(1)
		}
		if failure := c.checkOnRecord(found, config); failure != nil {
			c.report(failure)
			return
		}
	}
}

// checkOnRecord keeps the case for as long as it is being checked, so that it is left behind
// if the compiler overflows its stack or runs out of memory, which ends this process.
func (c *campaign) checkOnRecord(found corpus.Case, config differential.Config) *differential.Failure {
	if err := (&differential.Failure{Case: found, Config: config}).Keep(c.keep, "The campaign died while checking this."); err != nil {
		log.Fatal(err)
	}
	defer found.Remove(c.keep)
	return differential.Check(found, config)
}

func (c *campaign) report(failure *differential.Failure) {
	c.failures.Add(1)
	note := failure.Summary()
	fmt.Printf("%s with %s: %s\n", failure.Name, failure.Config, note)
	if err := failure.Keep(c.keep, note); err != nil {
		log.Print(err)
	}
}
