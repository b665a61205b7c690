package explain

// This file follows one compilation, and hands each event to the record of its function.

import (
	"encoding/hex"
	"slices"
	"strings"

	"example.com/minic"
	"example.com/minic/amd64"
	"example.com/minic/ir"
	"example.com/minic/layout"
	"example.com/minic/regalloc"
)

// A recorder observes the compilation of the whole program in one setting.
type recorder struct {
	*plan
	setting setting
	// keepsFront says to record what comes before instruction selection too, which no setting changes.
	keepsFront bool
	funcs      map[string]*funcRecord
	size       int // of what has been packed
	err        error
}

// run is what became of one function in one setting.
type run struct {
	Passes []snapshot `json:"passes,omitempty"`
	// Splits were made before the first round.
	Splits []*edit      `json:"splits,omitempty"`
	Rounds []*round     `json:"rounds,omitempty"`
	Layout *layoutStory `json:"layout,omitempty"`
	// Final is the assembly, or for an abstract machine its code on registers.
	Final []row `json:"final,omitempty"`
}

// snapshot is a function after a pass. It has no rows if the pass changed nothing.
type snapshot struct {
	Pass string `json:"pass"`
	Rows []row  `json:"rows,omitempty"`
}

// A funcRecord gathers what happens to one function in one setting.
type funcRecord struct {
	*lister
	allocation allocationRecorder
	layout     layoutRecorder
	run        run
	front      front

	generic *ir.Func // as the last pass before instruction selection left it
	latest  []row
	homes   map[*ir.Instr][]home

	summary     summary
	packedFront []byte
}

func (r *recorder) compile() error {
	r.funcs = map[string]*funcRecord{}
	for _, f := range r.plan.funcs {
		if f.leftOut == "" {
			record := &funcRecord{lister: newLister(r.Build.Sources), summary: newSummary(r.setting)}
			record.allocation = allocationRecorder{lister: record.lister, run: &record.run, method: r.setting.algorithm.Method()}
			r.funcs[f.name] = record
		}
	}
	build := r.Build
	build.Allocator.Regs, build.Allocator.Algorithm = r.setting.k, r.setting.algorithm
	if !r.setting.outside {
		build.Allocator.Outside = nil
	}
	build.Observer, build.Progress = r.observer(), nil
	result, err := minic.Compile(build, r.inputs...)
	if err != nil {
		return err
	}
	for _, code := range result.Codes {
		if record := r.funcs[code.Symbol.Name]; record != nil {
			record.keepAssembly(code)
		}
	}
	var p packer
	for _, record := range r.funcs {
		if err := record.finish(&p); err != nil {
			return err
		}
		r.size += len(record.packedFront) + len(record.summary.Run)
	}
	return nil
}

func (r *recorder) observer() *minic.Observer {
	isGeneric := map[string]bool{}
	for _, pass := range minic.Passes() {
		isGeneric[pass.Name] = pass.Generic
	}
	return &minic.Observer{
		AfterPass: func(pass string, f *ir.Func) {
			if record := r.funcs[f.Symbol.Name]; record != nil && (r.keepsFront || !isGeneric[pass]) {
				record.afterPass(pass, isGeneric[pass], f)
			}
		},
		Allocation: func(f *ir.Func) regalloc.Observer {
			if record := r.funcs[f.Symbol.Name]; record != nil {
				return &record.allocation
			}
			return nil
		},
		Allocated: func(f *ir.Func, a *regalloc.Allocation) {
			if record := r.funcs[f.Symbol.Name]; record != nil {
				record.allocated(f, a)
			}
		},
		Layout: func(f *ir.Func, l *layout.Layout) func(layout.Decision) {
			if record := r.funcs[f.Symbol.Name]; record != nil {
				record.run.Layout = record.layout.start(f, l, record.lister)
				return record.layout.decide
			}
			return nil
		},
	}
}

func (r *funcRecord) afterPass(pass string, generic bool, f *ir.Func) {
	if pass == "encode" || pass == "output" {
		return // they leave the IR as it is; keepAssembly has their work
	}
	shot, rows := snapshot{Pass: pass}, r.rows(f)
	if !slices.EqualFunc(rows, r.latest, sameText) {
		shot.Rows, r.latest = rows, rows
	}
	if generic {
		r.front.Passes, r.generic = append(r.front.Passes, shot), f.Clone()
		return
	}
	r.run.Passes = append(r.run.Passes, shot)
	if pass == "layout" {
		r.layout.finish()
	}
	if f.Machine.IsAbstract() {
		r.run.Final = rows
	}
}

// allocated notes which register each instruction's variables got, since the next pass forgets the variables.
func (r *funcRecord) allocated(f *ir.Func, a *regalloc.Allocation) {
	printer := r.printer(f)
	r.allocation.describeEdits(printer)
	r.summary.count(a.Stats)
	r.homes = map[*ir.Instr][]home{}
	for _, b := range f.Blocks {
		for _, in := range b.Instrs {
			for _, v := range append(slices.Clone(in.Args), in.Dst) {
				if reg, has := a.Reg(v); has && !v.IsReg() {
					if h := (home{printer.Value(v), f.Machine.Regs[reg].Name}); !slices.Contains(r.homes[in], h) {
						r.homes[in] = append(r.homes[in], h)
					}
				}
			}
		}
	}
}

func (r *funcRecord) keepAssembly(code *amd64.Code) {
	label := ""
	for i := range code.Insts {
		in := &code.Insts[i]
		if in.IsLabel() {
			label = strings.TrimSpace(label + " " + code.Text(in))
			continue
		}
		r.run.Final = append(r.run.Final, row{
			Label: label, Text: code.Text(in), place: r.place(in.Pos),
			Offset: int(in.Offset), Bytes: hex.EncodeToString(code.BytesOf(in)), Homes: r.homes[in.Source],
		})
		label = ""
	}
	r.summary.Bytes = len(code.Bytes)
}

// finish packs the record, and lets go of all else.
func (r *funcRecord) finish(p *packer) (err error) {
	if r.generic != nil {
		if err = r.front.analyse(r.generic, r.lister); err == nil {
			r.packedFront, err = p.pack(r.front)
		}
	}
	if err == nil {
		err = r.summary.keep(&r.run, p)
	}
	*r = funcRecord{lister: &lister{file: r.file, files: r.files}, summary: r.summary, packedFront: r.packedFront}
	return err
}

func (r *funcRecord) addTo(entry *function, files map[string]string) {
	entry.Runs = append(entry.Runs, r.summary)
	if r.packedFront != nil {
		entry.Front, entry.File = r.packedFront, r.file
	}
	for _, file := range r.files {
		files[file.Name] = file.Text
	}
}
