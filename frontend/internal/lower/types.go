package lower

import (
	"slices"

	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

var cellTypes = [types.KindUnion + 1]ir.Type{
	types.KindBool: ir.U8, types.KindChar: ir.I8, types.KindSChar: ir.I8, types.KindUChar: ir.U8,
	types.KindShort: ir.I16, types.KindUShort: ir.U16, types.KindInt: ir.I32, types.KindUInt: ir.I32,
	types.KindLong: ir.I64, types.KindULong: ir.I64, types.KindLongLong: ir.I64, types.KindULongLong: ir.I64,
	types.KindFloat: ir.F32, types.KindDouble: ir.F64,
	types.KindPointer: ir.I64, types.KindStruct: ir.I64, types.KindUnion: ir.I64,
}

// cellType returns how a scalar lies in memory.
func cellType(t *types.Type) ir.Type { return cellTypes[t.Kind] }

// valueType returns the type of the IR values that stand for a t. That of a record is its address.
func valueType(t *types.Type) ir.Type { return cellTypes[t.Kind].Widened() }

// isNarrow reports whether t is an integer type that is kept extended to 32 bits.
func isNarrow(t *types.Type) bool { return t.IsInteger() && t.Kind < types.KindInt }

// alignment returns that of a variable. System V asks more of large arrays than their type does.
func alignment(t *types.Type) int64 {
	const vector = 16
	if t.IsArray() && t.Size() >= vector {
		return vector
	}
	return t.Align()
}

func (l *lowerer) signature(function *types.Type) *ir.Signature {
	signature := l.signatures[function]
	if signature == nil {
		signature = &ir.Signature{Params: make([]ir.Param, len(function.Params)), Variadic: function.Variadic}
		for i, t := range function.Params {
			signature.Params[i] = l.param(t)
		}
		if !function.Elem.IsVoid() {
			signature.Results = []ir.Param{l.param(function.Elem)}
		}
		l.signatures[function] = signature
	}
	return signature
}

func (l *lowerer) param(t *types.Type) ir.Param {
	if !t.IsRecord() {
		return ir.Param{Type: valueType(t)}
	}
	return ir.Param{Type: ir.I64, Aggregate: l.layout(t)}
}

func (l *lowerer) layout(record *types.Type) *ir.Aggregate {
	layout := l.layouts[record.Tag]
	if layout == nil {
		layout = &ir.Aggregate{Size: record.Size(), Align: record.Align()}
		if layout.Size <= ir.MaxListedSize {
			for _, field := range record.Tag.Fields {
				l.listScalars(layout, field.Type, field.Offset)
			}
		}
		l.layouts[record.Tag] = layout
	}
	return layout
}

// listScalars adds the scalars of a t at offset to layout, each once however many members of unions share it.
func (l *lowerer) listScalars(layout *ir.Aggregate, t *types.Type, offset int64) {
	add := func(field ir.Field) {
		if field.Offset += offset; !slices.Contains(layout.Fields, field) {
			layout.Fields = append(layout.Fields, field)
		}
	}
	switch {
	case t.IsArray():
		for i := range t.Len {
			l.listScalars(layout, t.Elem, offset+i*t.Elem.Size())
		}
	case t.IsRecord():
		for _, field := range l.layout(t).Fields {
			add(field)
		}
	default:
		add(ir.Field{Type: cellType(t)})
	}
}
