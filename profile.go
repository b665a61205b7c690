package minic

// This file is the pass that weighs edges by a profile, or makes the program write one.

import (
	"example.com/minic/frontend/diag"
	"example.com/minic/internal/profile"
)

// Profile holds how often each function was called, and each branch went each way, in one run.
type Profile struct {
	name  string
	funcs map[string]profile.Counts
}

// ParseProfile reads the text of a profile; name is for messages. The error is a [diag.List].
func ParseProfile(name, text string) (*Profile, error) {
	funcs, err := profile.Parse(name, text)
	if err != nil {
		return nil, err
	}
	return &Profile{name, funcs}, nil
}

func (c *compilation) profile() error {
	if c.Profile != nil {
		if err := c.applyProfile(); err != nil {
			return err
		}
	}
	if c.Instrument == "" {
		return nil
	}
	writer, err := c.library.Compile("instrument.mc", profile.Instrument(c.module, c.Instrument))
	if err == nil {
		c.module.Link(writer)
	}
	return err
}

// applyProfile weighs the functions that are as they were, and warns of the others.
func (c *compilation) applyProfile() error {
	var stale diag.List
	used := false
	for _, f := range c.module.Funcs() {
		if counts, found := c.Profile.funcs[f.Symbol.String()]; counts.Apply(f) {
			used = true
		} else if found || c.Output != Inspection {
			stale = append(stale, c.diagnostic(diag.Warning, f.Pos,
				"the profile %s is stale: '%s' has changed since, and is compiled without it", c.Profile.name, f.Symbol.Name))
		}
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
