package interproc

// Flattening passes small aggregates to and from a function as their separate fields, if all
// its calls are known. They then travel in registers, and the slots at both ends can be promoted.
//
//	call @f({i32, f64} p)    =>    a = load.i32 p; b = load.f64 p + 8; call @f(a, b)

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa"
	"example.com/minic/ssa/fold"
)

const maxFlatParams = 8

// FlattenAggregates rewrites f's own parameters and result, and its calls of functions that
// get the same treatment. It comes before SSA form.
func FlattenAggregates(o *ssa.Optimizer, f *ir.Func) {
	original := f.Signature
	if flat := flatSignature(o.Program, f.Symbol); flat != nil {
		flattenParams(f, original)
		f.Signature = flat
	}
	for _, b := range f.Blocks {
		var out []*ir.Instr // nil until something changes
		for i, in := range b.Instrs {
			var replacement []*ir.Instr
			if in.Op == ir.Return && f.Signature != original {
				replacement = flattenReturn(f, in, original)
			} else if in.Op == ir.Call {
				replacement = flattenCall(o.Program, f, in)
			}
			switch {
			case replacement != nil && out == nil:
				out = append(slices.Clone(b.Instrs[:i]), replacement...)
			case replacement != nil:
				out = append(out, replacement...)
			case out != nil:
				out = append(out, in)
			}
		}
		if out != nil {
			b.Instrs = out
		}
	}
}

// parts returns at most limit scalars that cover an aggregate's fields, or nil.
func parts(aggregate *ir.Aggregate, limit int) []ir.Field {
	if aggregate == nil || len(aggregate.Fields) == 0 {
		return nil
	}
	end, inOrder := int64(0), true
	for _, field := range aggregate.Fields {
		inOrder = inOrder && field.Offset >= end
		end = field.Offset + int64(field.Type.Size())
	}
	if inOrder && len(aggregate.Fields) <= limit {
		return aggregate.Fields
	}
	var words []ir.Field
	for offset, size := int64(0), int64(8); offset < aggregate.Size; offset += size {
		for offset+size > aggregate.Size {
			size /= 2
		}
		words = append(words, ir.Field{Offset: offset, Type: fold.IntOfSize(int(size))})
	}
	if len(words) > ir.MaxResults {
		return nil
	}
	return words
}

// flatSignature returns the new signature of callee, or nil if it keeps its own. Only callee's
// own component can be the first to ask, so the answer is cached without a lock.
func flatSignature(p *ssa.Program, callee *ir.Symbol) *ir.Signature {
	if callee == nil {
		return nil
	}
	facts := &p.Facts[callee.Index]
	if facts.Flat != nil || facts.Open || facts.Signature == nil || facts.Signature.Variadic || !facts.Signature.HasAggregates() {
		return facts.Flat
	}
	flatten := func(params []ir.Param, limit int) (flat []ir.Param) {
		for _, param := range params {
			fields := parts(param.Aggregate, limit)
			if fields == nil {
				flat = append(flat, param)
			}
			for _, field := range fields {
				flat = append(flat, ir.Param{Type: field.Type.Widened()})
			}
		}
		return flat
	}
	facts.Flat = &ir.Signature{Params: flatten(facts.Signature.Params, maxFlatParams), Results: flatten(facts.Signature.Results, ir.MaxResults)}
	return facts.Flat
}

func flattenParams(f *ir.Func, original *ir.Signature) {
	var params []ir.Value
	var prologue []*ir.Instr
	for i, param := range original.Params {
		old, fields := f.Params[i], parts(param.Aggregate, maxFlatParams)
		if fields == nil {
			params = append(params, old)
			continue
		}
		address := f.SlotAddress(f.NewSlot(param.Aggregate.Size, param.Aggregate.Align, f.Name(old)), 0)
		prologue = append(prologue, f.NewInstr(ir.Copy, ir.I64, f.Pos, old, address))
		for _, field := range fields {
			params = append(params, f.NewVar(field.Type.Widened(), ""))
			prologue = append(prologue, storeField(f, f.Pos, address, field, params[len(params)-1]))
		}
	}
	f.Params = params
	prepend(f, prologue...)
}

func storeField(f *ir.Func, pos ir.Pos, address ir.Value, field ir.Field, v ir.Value) *ir.Instr {
	store := f.NewInstr(ir.Store, field.Type, pos, ir.None, address, v)
	store.Imm = field.Offset
	return store
}

// loadFields appends a load of each field to out, and its result to values.
func loadFields(f *ir.Func, pos ir.Pos, address ir.Value, fields []ir.Field, out []*ir.Instr, values []ir.Value) ([]*ir.Instr, []ir.Value) {
	for _, field := range fields {
		t := field.Type
		if t == ir.U32 {
			t = ir.I32
		}
		load := f.NewInstr(ir.Load, t, pos, f.NewVar(t.Widened(), ""), address)
		load.Imm = field.Offset
		out, values = append(out, load), append(values, load.Dst)
	}
	return out, values
}

func flattenReturn(f *ir.Func, ret *ir.Instr, original *ir.Signature) []*ir.Instr {
	fields := parts(original.ReturnedAggregate(), ir.MaxResults)
	if fields == nil {
		return nil
	}
	out, values := loadFields(f, ret.Pos, ret.Args[0], fields, nil, nil)
	ret.Args = values
	return append(out, ret)
}

func flattenCall(p *ssa.Program, f *ir.Func, call *ir.Instr) (out []*ir.Instr) {
	flat := flatSignature(p, f.Callee(call))
	if flat == nil {
		return nil
	}
	original := p.Facts[f.Callee(call).Index].Signature
	results, args := parts(original.ReturnedAggregate(), ir.MaxResults), []ir.Value{call.Args[0]}
	if flat.ReturnedAggregate() != nil {
		args = append(args, call.Args[1])
	}
	for i, arg := range call.CallArgs() {
		if fields := parts(original.Params[i].Aggregate, maxFlatParams); fields != nil {
			out, args = loadFields(f, call.Pos, arg, fields, out, args)
		} else {
			args = append(args, arg)
		}
	}
	out = append(out, call)
	var stores []*ir.Instr
	for i, field := range results {
		t := field.Type.Widened()
		v := f.NewVar(t, "")
		if i == 0 {
			call.Type, call.Dst = t, v
		} else {
			out = append(out, f.NewInstr(ir.Result, t, call.Pos, v))
			out[len(out)-1].Imm = int64(i)
		}
		stores = append(stores, storeField(f, call.Pos, call.Args[1], field, v))
	}
	call.Args, call.Aux = args, f.NewAux(ir.Aux{Signature: flat})
	return append(out, stores...)
}
