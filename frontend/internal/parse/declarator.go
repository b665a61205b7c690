package parse

// Declarators, and type names, which are declarations without the name.

import (
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// naming says whether a declarator has a name.
type naming uint8

const (
	named     naming = iota
	abstract         // in a type name
	parameter        // either
)

// derivation is one "pointer to", "array of" or "function returning" in a declarator.
type derivation struct {
	kind       token.Kind // Star, LBracket or LParen
	qualifiers types.Qualifiers
	static     bool  // as in a[static 3]
	align      int32 // that an attribute gives a pointer, or 0
	pos        token.Pos
	length     check.Length
	prototype  *check.Prototype
}

// declarator parses a declarator and applies it to the specifiers.
func (p *parser) declarator(s *specifiers, mode naming) check.Declarator {
	d := s.declarator()
	d.Visibility = p.pragmas.Visibility()
	for i, step := range slices.Backward(p.derive(&d, mode)) {
		d.Prototype = step.prototype
		switch {
		case step.kind == token.Star:
			d.Type = p.check.Qualify(types.PointerTo(d.Type), step.qualifiers, step.pos)
			if step.align != 0 {
				d.Type = d.Type.Aligned(int64(step.align))
			}
		case step.kind == token.LParen:
			d.Type = p.check.FunctionOf(d.Type, step.prototype, step.pos)
		case i == 0 && mode == parameter:
			p.check.ArrayParameter(&d, step.length, step.qualifiers, step.pos)
		default:
			p.check.ArrayOf(&d, step.length, step.pos)
			if step.static || step.qualifiers != 0 {
				p.report.Errorf(step.pos, "only the first brackets of a parameter can hold 'static' or qualifiers")
			}
		}
		p.report.Limit(d.Pos, int(d.Type.Parts), source.MaxTypeParts, "parts in one type")
	}
	return d
}

// derive finds the name for d, and returns the derivations as one reads them aloud, from the name outward.
func (p *parser) derive(d *check.Declarator, mode naming) (steps []derivation) {
	p.enter()
	p.attributes(&d.Attributes)
	own := d.Attributes
	switch t := p.token; {
	case t.Kind == token.Star:
		pointer := p.pointer(d)
		p.leaveToPointee(d, own)
		steps = append(p.derive(d, mode), pointer)
	case t.Kind == token.LParen:
		p.advance()
		p.attributes(&d.Attributes)
		p.leaveToPointee(d, own)
		if mode != named && p.startsParameters() {
			steps = append(steps, p.parameters(t.Pos))
		} else {
			steps = p.derive(d, mode)
			p.expect(token.RParen)
		}
	case mode == named || mode == parameter && t.Kind == token.Ident:
		p.expect(token.Ident)
		d.Name, d.Pos = t.Name(), t.Pos
		if mode == named {
			p.lastDeclared = d.Name
		}
	}
	for p.token.Kind == token.LBracket || p.token.Kind == token.LParen {
		p.report.Limit(p.token.Pos, len(steps)+1, source.MaxTypeParts, "parts in one type")
		if open := p.advance(); open.Kind == token.LBracket {
			steps = append(steps, p.brackets(open.Pos, d))
		} else {
			steps = append(steps, p.parameters(open.Pos))
		}
	}
	p.leave()
	return steps
}

// pointer parses a star with its qualifiers and attributes. Those about layout are the pointer type's and
// not d's: aligned may lower its alignment, and packed means nothing.
func (p *parser) pointer(d *check.Declarator) derivation {
	own := d.Attributes
	d.Align = 0
	step := derivation{kind: token.Star, pos: p.advance().Pos, qualifiers: p.qualifiers(&d.Attributes)}
	step.align = d.Align
	d.Traits, d.Align = own.Traits|d.Traits&^ast.Packed, own.Align
	return step
}

// leaveToPointee puts back d's own traits and alignment if a star follows the attributes just read,
// which are then about what is pointed to. This f does return: void (__attribute__((noreturn)) *f(void))(void).
func (p *parser) leaveToPointee(d *check.Declarator, own check.Attributes) {
	if p.token.Kind == token.Star {
		d.Traits, d.Align = own.Traits, own.Align
	}
}

// startsParameters tells, from the token after a parenthesis, int (int) from int (*).
func (p *parser) startsParameters() bool {
	return p.token.Kind == token.RParen || p.token.Kind == token.Ellipsis || p.startsType(p.token)
}

// qualifiers parses any qualifiers, and attributes among them.
func (p *parser) qualifiers(attributes *check.Attributes) types.Qualifiers {
	var q types.Qualifiers
	for p.attributes(attributes); qualifier(p.token.Kind) != 0; p.attributes(attributes) {
		q |= qualifier(p.advance().Kind)
	}
	return q
}

// brackets parses what follows the bracket at open.
func (p *parser) brackets(open token.Pos, d *check.Declarator) derivation {
	array := derivation{kind: token.LBracket, pos: open}
	array.qualifiers = p.qualifiers(&d.Attributes)
	array.static = p.accept(token.Static)
	array.qualifiers |= p.qualifiers(&d.Attributes)
	switch {
	case p.token.Kind == token.Star && p.peek().Kind == token.RBracket:
		p.advance()
		array.length.Unspecified = true
	case p.token.Kind != token.RBracket || array.static:
		array.length.X = p.assignment()
	}
	p.expect(token.RBracket)
	return array
}

// parameters parses what follows the parenthesis at open.
func (p *parser) parameters(open token.Pos) derivation {
	if p.token.Kind == token.Ident && !p.startsType(p.token) && (p.peek().Kind == token.Comma || p.peek().Kind == token.RParen) &&
		!p.startsKnownElsewhere() {
		p.refuseOldStyle()
	}
	prototype := p.check.BeginPrototype()
	prototype.Empty = p.token.Kind == token.RParen
	for more := !prototype.Empty; more; more = p.accept(token.Comma) {
		first := len(prototype.Params) == 0
		if !first && p.accept(token.Ellipsis) {
			prototype.Variadic = true
			break
		}
		s := p.specifiers()
		d := p.declarator(&s, parameter)
		p.declaratorSuffix(&d)
		if first && d.Type == types.Void && d.Name == 0 && d.IsEmpty() && p.token.Kind == token.RParen {
			break
		}
		p.check.Parameter(&d)
	}
	p.check.EndPrototype()
	p.expect(token.RParen)
	return derivation{kind: token.LParen, pos: open, prototype: prototype}
}

// refuseOldStyle abandons "f(a, b) int a, b; {...}" at its body, so that all of it is skipped.
func (p *parser) refuseOldStyle() {
	p.report.Refuse(p.token.Pos, "old-style definitions (parameters without types) are")
	for p.accept(token.Ident) || p.accept(token.Comma) {
	}
	if p.accept(token.RParen) && p.startsType(p.token) {
		for p.token.Kind != token.LBrace && p.token.Kind != token.EOF {
			p.advance()
		}
	}
	p.abandon()
}

// typeName parses a type as it stands in a cast. Whatever uses it must first evaluate its Bounds.
func (p *parser) typeName() check.Declarator {
	s := p.typeSpecifiers()
	d := p.declarator(&s, abstract)
	p.check.ApplyMode(&d)
	d.Type = p.check.NamedType(&d)
	return d
}

func (p *parser) parenthesizedType() check.Declarator {
	p.expect(token.LParen)
	d := p.typeName()
	p.expect(token.RParen)
	return d
}
