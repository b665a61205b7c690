package interproc

// Interprocedural scalar replacement flattens the small aggregates that go to and from a function into
// their fields, if all its calls are known. They then travel in registers, and the slots at both
// ends can be promoted.
//
//	call @f({i32, f64} p)    =>    a = load.i32 p; b = load.f64 p + 8; call @f(a, b)

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/pass"
)

// maxFlatParams is the most fields of one parameter; more would go through the stack anyway.
const maxFlatParams = 8

// FlattenAggregates rewrites f's own parameters and result, and its calls of functions that
// get the same treatment. It comes before SSA form.
func (o *Optimizer) FlattenAggregates(f *ir.Func) {
	flat, results := flatSignature(o.Program, f.Symbol), parts(f.Signature.ReturnedAggregate(), ir.MaxResults)
	changes := func(in *ir.Instr) bool {
		if in.Op == ir.Return {
			return flat != nil && results != nil
		}
		return in.Op == ir.Call && flatSignature(o.Program, f.Callee(in)) != nil
	}
	for _, b := range f.Blocks {
		old, hasParams := b.Instrs, b == f.Entry() && flat != nil
		if !hasParams && !slices.ContainsFunc(old, changes) {
			continue
		}
		b.Instrs = nil
		out := f.Builder(b, f.Pos)
		if hasParams {
			f.Params = receiveParams(out)
			f.Signature = flat
		}
		for _, in := range old {
			out.Pos = in.Pos
			switch {
			case !changes(in):
				f.Append(b, in)
			case in.Op == ir.Call:
				flattenCall(out, in, &o.Program.Facts[f.Callee(in).Index])
			default:
				out.Return(loadFields(out, in.Args[0], results)...)
			}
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
	var words []ir.Field // for a union, or too many fields
	for offset, size := int64(0), int64(8); offset < aggregate.Size; offset += size {
		for offset+size > aggregate.Size {
			size /= 2
		}
		words = append(words, ir.Field{Offset: offset, Type: ir.SignedOfSize(int(size))})
	}
	if len(words) > ir.MaxResults {
		return nil
	}
	return words
}

// flatSignature returns the new signature of callee, or nil if it keeps its own. Only callee's
// own component can be the first to ask, so the answer is cached without a lock.
func flatSignature(p *pass.Program, callee *ir.Symbol) *ir.Signature {
	if callee == nil {
		return nil
	}
	facts := &p.Facts[callee.Index]
	if facts.Flat != nil || facts.Open || facts.Signature == nil || facts.Signature.Variadic || !facts.Signature.HasAggregates() {
		return facts.Flat
	}
	facts.Flat = &ir.Signature{
		Params:  flatten(facts.Signature.Params, maxFlatParams),
		Results: flatten(facts.Signature.Results, ir.MaxResults),
	}
	return facts.Flat
}

func flatten(params []ir.Param, limit int) (flat []ir.Param) {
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

// loadFields returns the fields of the aggregate at an address.
func loadFields(out *ir.Builder, address ir.Value, fields []ir.Field) (values []ir.Value) {
	for _, field := range fields {
		if field.Type == ir.U32 {
			field.Type = ir.I32
		}
		values = append(values, out.Load(field.Type, address, field.Offset))
	}
	return values
}

// receiveParams puts each aggregate together again in a slot, and returns the new parameters.
func receiveParams(out *ir.Builder) (params []ir.Value) {
	f := out.Func
	for i, old := range f.Params {
		aggregate := f.Signature.Params[i].Aggregate
		fields := parts(aggregate, maxFlatParams)
		if fields == nil {
			params = append(params, old)
			continue
		}
		address := f.SlotAddress(f.NewSlot(aggregate.Size, aggregate.Align, f.Name(old)), 0)
		out.Copy(old, address)
		for _, field := range fields {
			params = append(params, f.NewVar(field.Type.Widened(), ""))
			out.Store(field.Type, address, field.Offset, params[len(params)-1])
		}
	}
	return params
}

func flattenCall(out *ir.Builder, call *ir.Instr, callee *pass.Facts) {
	var args []ir.Value
	if callee.Flat.ReturnedAggregate() != nil {
		args = append(args, call.Args[1])
	}
	for i, arg := range call.CallArgs() {
		if fields := parts(callee.Signature.Params[i].Aggregate, maxFlatParams); fields != nil {
			args = append(args, loadFields(out, arg, fields)...)
		} else {
			args = append(args, arg)
		}
	}
	values := []ir.Value{out.Call(call.Args[0], callee.Flat, args...)}
	fields := parts(callee.Signature.ReturnedAggregate(), ir.MaxResults)
	for i := 1; i < len(fields); i++ {
		values = append(values, out.Result(fields[i].Type.Widened(), i))
	}
	for i, field := range fields {
		out.Store(field.Type, call.Args[1], field.Offset, values[i])
	}
	if call.Dst != ir.None {
		out.Move(call.Dst, values[0])
	}
}
