package parse

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// specifiers is what stands before the declarators of a declaration.
type specifiers struct {
	check.Specifiers
	base      *types.Type
	pos       token.Pos
	tagged    bool // it has a tag or enumerators, and so may stand with no declarator
	anonymous bool // it defines a struct or union with no tag
}

// startsType reports whether t can begin a type name or a declaration.
func (p *parser) startsType(t token.Token) bool {
	return t.Kind.IsSpecifier() || t.Kind == token.Ident && p.check.TypeNamed(t.Name()) != nil
}

// startsUnknownType reports whether the current token is an undeclared name that looks like a type.
func (p *parser) startsUnknownType() bool {
	if p.token.Kind != token.Ident || p.check.IsDeclared(p.token.Name()) {
		return false
	}
	next := p.peek()
	return next.Flags&token.LineStart == 0 && (next.Kind == token.Ident || next.Kind == token.Star || next.Kind.IsSpecifier())
}

func qualifier(kind token.Kind) types.Qualifiers {
	if token.Const <= kind && kind <= token.Restrict {
		return types.Const << (kind - token.Const)
	}
	return 0
}

func (p *parser) specifiers() specifiers {
	s := specifiers{pos: p.token.Pos}
	var words typeWords
	var qualifiers types.Qualifiers
	for {
		t, typed := p.token, s.base != nil || words != 0
		switch kind := t.Kind; {
		case kind == token.Refused:
			p.expected("a type")
		case token.Void <= kind && kind <= token.Enum && s.base != nil:
			p.secondType()
			s.base = nil
			continue
		case token.Void <= kind && kind <= token.Unsigned:
			words += one(kind) * min(1, 15-words.count(kind)) // so many are wrong anyway
		case token.Struct <= kind && kind <= token.Enum:
			p.tagSpecifier(&s)
			continue
		case qualifier(kind) != 0:
			qualifiers |= qualifier(kind)
		case token.Typedef <= kind && kind <= token.Register:
			if s.Storage != 0 {
				p.report.Errorf(t.Pos, "'%s' cannot be combined with '%s'", kind, s.Storage)
			}
			s.Storage = cmp.Or(s.Storage, kind)
		case kind == token.Inline:
			s.Inline = true
		case kind == token.Noreturn:
			s.NoReturn = true
		case !typed && p.startsType(t):
			s.base = p.check.TypeNamed(t.Name())
		case !typed && (p.startsUnknownType() || p.startsKnownElsewhere()):
			s.base = p.check.UnknownType(t)
		default:
			s.base = p.check.Qualify(p.baseType(&s, words), qualifiers, s.pos)
			return s
		}
		p.advance()
	}
}

// startsKnownElsewhere reports whether the current token is the likes of size_t without its header.
func (p *parser) startsKnownElsewhere() bool {
	return p.token.Kind == token.Ident && !p.check.IsDeclared(p.token.Name()) && p.check.IsKnownElsewhere(p.token.Name())
}

// secondType reports a type after another. At the start of a line, the first lacks its semicolon.
func (p *parser) secondType() {
	if p.previous.Kind == token.RBrace && p.startsLine() {
		p.complain(p.endOfPrevious(), "expected ';' after the closing brace of the type")
	} else if p.previous.Kind != token.Ident || p.check.TypeNamed(p.previous.Name()) != types.Invalid {
		p.complain(p.token.Pos, "two types in one declaration")
	}
}

func (p *parser) baseType(s *specifiers, words typeWords) *types.Type {
	switch t := words.basicType(); {
	case words == 0 && s.base != nil:
		return s.base
	case words == 0 && p.token.Pos == s.pos && p.token.Kind != token.Ident && p.token.Kind != token.Star:
		p.expected("a declaration")
	case words == 0:
		p.report.Errorf(p.token.Pos, "a type is missing here: implicit 'int' is not part of MiniC")
	case words == one(token.Long)+one(token.Double):
		p.report.Refuse(s.pos, "'long double' is")
	case t == nil || s.base != nil:
		p.report.Errorf(s.pos, "invalid combination of type specifiers")
	default:
		return t
	}
	return types.Invalid
}

// typeWords counts the keywords from void to unsigned, which come in any order, in four bits each.
type typeWords uint64

func one(kind token.Kind) typeWords { return 1 << (4 * (kind - token.Void)) }

func (w typeWords) count(kind token.Kind) typeWords { return w >> (4 * (kind - token.Void)) & 15 }

// basicType returns the type that the words spell, or nil.
func (w typeWords) basicType() *types.Type {
	for i, word := range [...]token.Kind{token.Void, token.Bool, token.Char, token.Float, token.Double} {
		if w == one(word) {
			return [...]*types.Type{types.Void, types.Bool, types.Char, types.Float, types.Double}[i]
		}
	}
	signed, unsigned, ints := w.count(token.Signed), w.count(token.Unsigned), w.count(token.Int)
	kind := types.KindInt
	switch size := w - signed*one(token.Signed) - unsigned*one(token.Unsigned) - ints*one(token.Int); {
	case signed+unsigned > 1 || ints > 1:
		return nil
	case size == one(token.Char) && ints == 0:
		kind = types.KindSChar
	case size == one(token.Short):
		kind = types.KindShort
	case size == one(token.Long):
		kind = types.KindLong
	case size == 2*one(token.Long):
		kind = types.KindLongLong
	case size != 0:
		return nil
	}
	return types.Basic(kind + types.Kind(unsigned))
}

// tagSpecifier parses a struct, union or enum specifier.
func (p *parser) tagSpecifier(s *specifiers) {
	keyword := p.advance()
	tag := token.Token{Pos: keyword.Pos}
	if p.token.Kind != token.LBrace {
		tag = p.expect(token.Ident)
	}
	s.tagged = true
	switch {
	case p.token.Kind != token.LBrace:
		s.base = p.check.TagType(keyword.Kind, tag, p.token.Kind == token.Semicolon && keyword.Pos == s.pos)
	case keyword.Kind == token.Enum:
		s.base = p.enumerators(tag)
	default:
		s.base = p.check.BeginRecord(keyword.Kind, tag)
		s.tagged, s.anonymous = tag.Name() != 0, tag.Name() == 0
		p.members(s.base)
	}
}

func (p *parser) enumerators(tag token.Token) *types.Type {
	p.check.BeginEnum(tag)
	open, next := p.openBrace(), int64(0)
	var constants []types.Field
	for more := true; more; more = p.accept(token.Comma) && p.token.Kind != token.RBrace {
		name := p.expect(token.Ident)
		var value *ast.Expr
		if p.accept(token.Assign) {
			value = p.conditional()
		}
		constant := p.check.Enumerator(name, value, next)
		constants, next = append(constants, constant), constant.Offset+1
	}
	p.closeBrace(open)
	return p.check.EndEnum(tag, constants)
}

func (p *parser) members(record *types.Type) {
	errors := p.report.Errors
	open := p.openBrace()
	// A faulty member at the margin, after indented ones or a doubled brace, is the next declaration.
	for indented := p.token.Kind == token.LBrace; p.token.Kind != token.RBrace && p.token.Kind != token.EOF; {
		atMargin := p.report.Map.Indent(p.token.Pos) == 0
		indented = indented || !atMargin
		if p.memberDeclaration(record); indented && atMargin && p.report.Errors > errors {
			p.report.Notef(open, "is the '}' for this '{' missing?")
			p.report.Stop()
		}
	}
	if len(record.Tag.Fields) == 0 && p.report.Errors == errors && p.token.Kind != token.EOF {
		p.report.RefuseGNU(open, "structs and unions with no members")
	}
	record.Tag.Broken = p.report.Errors > errors
	record.Tag.Finish()
	p.closeBrace(open)
}

func (p *parser) memberDeclaration(record *types.Type) {
	at := p.checkpoint()
	defer p.resume(&at)
	if p.staticAssert() || p.extraSemicolon() {
		return
	}
	s := p.typeSpecifiers()
	if p.token.Kind == token.Semicolon && s.anonymous {
		p.check.AddMember(record, &check.Declarator{Pos: s.pos, Type: s.base})
		p.advance()
		return
	}
	for more := true; more; more = p.accept(token.Comma) {
		if p.token.Kind != token.Colon {
			d := p.declarator(&s, named)
			p.check.AddMember(record, &d)
		}
		if p.token.Kind == token.Colon {
			p.report.Refuse(p.advance().Pos, "bit-fields are")
			p.conditional()
		}
	}
	p.semicolon("the member")
}

// typeSpecifiers parses specifiers where only a type and its qualifiers may stand.
func (p *parser) typeSpecifiers() specifiers {
	s := p.specifiers()
	if !s.IsEmpty() {
		p.report.Errorf(s.pos, "a member or type name cannot have a storage class or function specifier")
	}
	return s
}

func (p *parser) typeName() *types.Type {
	s := p.typeSpecifiers()
	return p.declarator(&s, abstract).Type
}
