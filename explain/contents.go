package explain

// This file is the page's table of contents, and chooses where it opens. The types here and the
// records that they pack have twins in page/types.d.ts.

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"math"

	"example.com/minic/regalloc"
)

type contents struct {
	Title     string            `json:"title"`
	Kind      string            `json:"kind"` // program, machine or graph
	Command   command           `json:"command"`
	Note      string            `json:"note,omitempty"`
	Passes    []passInfo        `json:"passes,omitempty"`
	Files     map[string]string `json:"files,omitempty"`
	Functions []function        `json:"functions"`
	Opening   string            `json:"opening"` // a function's name
}

// command is a command line with a gap for the flags of a setting.
type command struct {
	Start string `json:"start"`
	Files string `json:"files"`
}

type passInfo struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

type function struct {
	Name    string    `json:"name"`
	File    string    `json:"file,omitempty"`
	Note    string    `json:"note,omitempty"` // why it has no runs
	Front   []byte    `json:"front,omitempty"`
	Runs    []summary `json:"runs,omitempty"`
	Opening int       `json:"opening"` // an index into Runs
}

// summary has the figures of a run, and the run itself, which the page unpacks when it is wanted.
type summary struct {
	K            string `json:"k"`
	Allocator    string `json:"allocator"`
	Spills       count  `json:"spills"`
	Reloads      count  `json:"reloads"`
	Moves        count  `json:"moves"`
	Rounds       int    `json:"rounds"`
	Instructions int    `json:"instructions"`
	Bytes        int    `json:"bytes"`
	Run          []byte `json:"run"`

	setting  setting
	interest float64
}

type count struct {
	Plain    int     `json:"plain"`
	Weighted float64 `json:"weighted"`
}

func newSummary(s setting) summary {
	return summary{K: s.registersName(), Allocator: s.allocatorName(), setting: s}
}

func (s *summary) count(stats regalloc.Stats) {
	s.Spills, s.Reloads, s.Moves, s.Rounds = count(stats.Spills), count(stats.Reloads), count(stats.Moves), stats.Rounds
}

func (s *summary) keep(r *run) (err error) {
	s.Instructions, s.interest = len(r.Final), r.interest()
	s.Run, err = pack(r)
	return err
}

// interest is high for a run that shows many kinds of step on a graph that can be read from the back row.
func (r *run) interest() float64 {
	const readableNodes = 16
	shown, nodes := map[string]bool{}, 0
	for _, round := range r.Rounds {
		nodes = max(nodes, len(round.Names)-round.K)
		shown["loop"] = shown["loop"] || len(round.Loops) > 0
		shown["split"] = len(r.Splits) > 0
		for _, step := range round.Steps {
			shown[step.Kind] = true
		}
	}
	kinds := 0
	for _, isShown := range shown {
		if isShown {
			kinds++
		}
	}
	return float64(kinds) - math.Abs(math.Log2(float64(nodes+1)/readableNodes))
}

// chooseOpening finds each function's most interesting run among those allowed, and the best of all.
func (c *contents) chooseOpening(allowed func(setting) bool) {
	best := math.Inf(-1)
	for i := range c.Functions {
		f := &c.Functions[i]
		for j, run := range f.Runs {
			if allowed(run.setting) && run.interest > f.Runs[f.Opening].interest {
				f.Opening = j
			}
		}
		if len(f.Runs) > 0 && f.Runs[f.Opening].interest > best {
			best, c.Opening = f.Runs[f.Opening].interest, f.Name
		}
	}
}

// pack returns a record as compressed JSON.
func pack(record any) ([]byte, error) {
	var packed bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(compressor).Encode(record); err != nil {
		return nil, err
	}
	err = compressor.Close()
	return packed.Bytes(), err
}
