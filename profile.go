package minic

// This file reads the counts that an instrumented program wrote, and makes them edge weights.
// A profile is text: a header, a line for each function, and the sum of all counts.
//
//	minic profile 1
//	@main 52e1b0a7c4d9f316 1 100 1      name, fingerprint, calls, then each edge out of a branch
//	sum 102

import (
	"hash/fnv"
	"strconv"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/ir"
)

const (
	profileMagic  = "minic profile"
	profileHeader = profileMagic + " 1"
)

// Profile holds how often each function was called, and each branch went each way, in one run.
type Profile struct {
	name  string
	funcs map[string]funcProfile
}

type funcProfile struct {
	fingerprint uint64
	counts      []uint64
}

// ParseProfile reads the text of a profile; name is for messages. The error is a [diag.List].
func ParseProfile(name, text string) (*Profile, error) {
	fail := func(line int, message string) (*Profile, error) {
		return nil, diag.List{diag.At(diag.Error, name, "", line, 0, message)}
	}
	lines := strings.Split(strings.TrimSpace(text), "\n")
	switch header := strings.TrimSpace(lines[0]); {
	case !strings.HasPrefix(header, profileMagic):
		return fail(1, "this is not a profile, or is a damaged one; a program built with --instrument writes one")
	case header != profileHeader:
		return fail(1, "this profile is of another version of minic; build with --instrument and run again")
	}
	p, sum := &Profile{name, map[string]funcProfile{}}, uint64(0)
	for i := 1; i < len(lines)-1; i++ {
		function, counted, ok := parseFuncProfile(lines[i])
		if !ok {
			return fail(i+1, "the profile is damaged: expected a function, its fingerprint and its counts")
		}
		p.funcs[function] = counted
		for _, count := range counted.counts {
			sum += count
		}
	}
	if strings.TrimSpace(lines[len(lines)-1]) != "sum "+strconv.FormatUint(sum, 10) {
		return fail(len(lines), "the profile is damaged: it does not end with the sum of its counts")
	}
	return p, nil
}

func parseFuncProfile(line string) (name string, counted funcProfile, ok bool) {
	nameEnd := strings.LastIndexByte(line, '"') + 1 // a quoted name may hold spaces
	fields := strings.Fields(line[nameEnd:])
	if nameEnd > 0 {
		fields = append([]string{line[:nameEnd]}, fields...)
	}
	if len(fields) < 3 {
		return "", counted, false
	}
	var err error
	counted.fingerprint, err = strconv.ParseUint(fields[1], 16, 64)
	counted.counts = make([]uint64, len(fields)-2)
	for i := 0; i < len(counted.counts) && err == nil; i++ {
		counted.counts[i], err = strconv.ParseUint(fields[i+2], 10, 64)
	}
	return fields[0], counted, err == nil
}

type edge struct {
	from *ir.Block
	succ int
}

// countedEdges lists the edges out of f's branches and switches.
func countedEdges(f *ir.Func) (edges []edge) {
	for _, b := range f.Blocks {
		for i := 0; i < len(b.Succs) && len(b.Succs) > 1; i++ {
			edges = append(edges, edge{b, i})
		}
	}
	return edges
}

// fingerprint hashes f's operations and edges. It leaves constants out, so that a program can be
// trained on a smaller size, and positions, so that comments can change.
func fingerprint(f *ir.Func) uint64 {
	var shape []byte
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			shape = append(shape, byte(in.Op), byte(in.Cond))
		}
		for _, e := range b.Succs {
			shape = append(strconv.AppendInt(shape, int64(e.Block.ID), 10), ' ')
		}
	}
	hash := fnv.New64a()
	hash.Write(shape)
	return hash.Sum64()
}

func (c *compilation) profile() error {
	if c.Profile != nil {
		if err := c.applyProfile(); err != nil {
			return err
		}
	}
	if c.Instrument != "" {
		return c.instrument()
	}
	return nil
}

// applyProfile weighs the functions that are as they were, and warns of the others.
func (c *compilation) applyProfile() error {
	var stale diag.List
	used := false
	for _, f := range c.module.Funcs() {
		counted, found := c.Profile.funcs[f.Symbol.String()]
		edges := countedEdges(f)
		if counted.fingerprint != fingerprint(f) || len(counted.counts) != 1+len(edges) {
			if found || c.Output != Inspection {
				stale = append(stale, c.diagnostic(diag.Warning, f.Pos,
					"the profile %s is stale: '%s' has changed since, and is compiled without it", c.Profile.name, f.Symbol.Name))
			}
			continue
		}
		used, f.Profiled, f.Calls = true, true, float64(counted.counts[0])
		for i, e := range edges {
			e.from.Succs[e.succ].Weight = float32(counted.counts[1+i])
		}
		f.WeightsChanged()
	}
	if !used && len(stale) > 0 {
		return diag.List{diag.At(diag.Error, c.Profile.name, "", 0, 0,
			"the profile is stale, or is another program's: it fits no function; build with --instrument and run again")}
	}
	if !c.NoWarnings {
		c.result.Warnings = append(c.result.Warnings, stale...)
	}
	return nil
}
