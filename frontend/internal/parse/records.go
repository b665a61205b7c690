package parse

// The specifiers of structs, unions and enums.

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// tagSpecifier parses a struct, union or enum specifier. Attributes after its keyword or its braces are the type's.
func (p *parser) tagSpecifier(s *specifiers) {
	var attributes check.Attributes
	keyword := p.advance()
	p.attributes(&attributes)
	tag := token.Token{Pos: keyword.Pos}
	if p.token.Kind != token.LBrace {
		tag = p.expect(token.Ident)
	}
	s.tagged = true
	if p.token.Kind != token.LBrace {
		s.base = p.check.TagType(keyword.Kind, tag, p.token.Kind == token.Semicolon && keyword.Pos == s.pos)
		return
	}
	s.base = p.check.BeginDefinition(keyword.Kind, tag)
	if keyword.Kind == token.Enum {
		constants := p.enumerators()
		p.attributes(&attributes)
		p.check.EndEnum(s.base, constants, attributes)
		return
	}
	s.tagged, s.anonymous = tag.Name() != 0, tag.Name() == 0
	pack := p.members(s.base)
	p.attributes(&attributes)
	p.check.EndRecord(s.base, attributes, pack)
}

func (p *parser) enumerators() (constants []types.Field) {
	open := p.openBrace()
	var before *types.Field
	for more := true; more; more = p.accept(token.Comma) && p.token.Kind != token.RBrace {
		name := p.expect(token.Ident)
		p.skipAttributes()
		var value *ast.Expr
		if p.accept(token.Assign) {
			value = p.conditional()
		}
		constants = append(constants, p.check.Enumerator(name, value, before))
		before = &constants[len(constants)-1]
	}
	p.closeBrace(open)
	return constants
}

// members parses the braces of a struct or union, and returns what #pragma pack asks for at the closing one.
func (p *parser) members(record *types.Type) (pack int64) {
	errors := p.report.Errors
	open := p.openBrace()
	// A faulty member at the margin, after indented ones or a doubled brace, is the next declaration.
	for indented := p.token.Kind == token.LBrace; p.token.Kind != token.RBrace && p.token.Kind != token.EOF; {
		atMargin := p.report.Map.Indent(p.token.Pos) == 0
		indented = indented || !atMargin
		p.memberDeclaration(record)
		if indented && atMargin && p.report.Errors > errors {
			p.report.Notef(open, "is the '}' for this '{' missing?")
			p.report.Stop()
		}
	}
	if len(record.Tag.Fields) == 0 && p.report.Errors == errors {
		p.report.Extension(open, "structs and unions with no members")
	}
	record.Tag.Broken, pack = p.report.Errors > errors, p.pragmas.Pack
	p.closeBrace(open)
	return pack
}

func (p *parser) memberDeclaration(record *types.Type) {
	at := p.checkpoint()
	defer p.resume(&at)
	p.extension()
	if p.staticAssert() || p.extraSemicolon() {
		return
	}
	s := p.typeSpecifiers()
	switch {
	case p.token.Kind != token.Semicolon:
		for more := true; more; more = p.accept(token.Comma) {
			p.member(record, &s)
		}
	case s.anonymous:
		d := s.declarator()
		d.Traits = 0 // attributes among the specifiers are for declarators, so here gcc obeys only _Alignas
		if !d.Alignas {
			d.Align = 0
		}
		p.check.AddMember(record, &d, nil)
	default:
		p.declaresNothing(&s)
	}
	if p.token.Kind == token.RBrace {
		p.report.Pedanticf(p.endOfPrevious(), "missing-semicolon", "expected ';' after the last member")
		return
	}
	p.semicolon("the member")
}

func (p *parser) member(record *types.Type, s *specifiers) {
	d := s.declarator()
	if p.token.Kind != token.Colon {
		d = p.declarator(s, named)
	}
	var width *ast.Expr
	if p.accept(token.Colon) {
		width = p.conditional()
	}
	p.declaratorSuffix(&d)
	p.check.AddMember(record, &d, width)
}
