package exercise

// This file reads an answer in JSON, as people edit it: commas may be missing or left over, and
// quotes may be curly, single or absent. A strict decoder takes none of that, and keeps no lines.

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

// A tree is a JSON value. Numbers and the like are kept as their text.
type tree struct {
	offset  int
	key     string // if it is a member of an object
	opening byte   // { or [, or else 0
	text    string
	members []tree
}

// maxDepth is deeper than any answer nests.
const maxDepth = 20

type jsonParser struct {
	*reader
	at int
}

func (r *reader) readJSON() {
	p := jsonParser{reader: r}
	root := p.value(0)
	p.skip(",;")
	if p.at < len(p.code) {
		p.failAt(p.at, "there is more after the answer's last bracket")
	}
	root.members = slices.DeleteFunc(root.members, func(member tree) bool {
		isRow := r.rowNames().has(member.key) && r.answer.format == "" && !isID(member.text)
		return member.opening == 0 && !isRow && r.setHeader(member.key, member.text)
	})
	if r.fault != nil {
		return
	}
	r.visit(root, entry{column: noColumn})
	if len(r.answer.entries) == 0 && !slices.ContainsFunc(root.members, r.isField) {
		r.failAt(nowhere, "the answer has no %q", r.kind.columns[0].field)
	}
}

func (r *reader) isField(member tree) bool {
	return r.kind.columnNamed(member.key) != noColumn || plain(member.key) == r.kind.Name
}

func (p *jsonParser) skip(also string) {
	rest := strings.TrimLeftFunc(p.code[p.at:], func(c rune) bool { return isSpace(c) || strings.ContainsRune(also, c) })
	p.at = len(p.code) - len(rest)
}

// take passes over a character if it comes next.
func (p *jsonParser) take(c byte) bool {
	p.skip("")
	found := p.at < len(p.code) && p.code[p.at] == c
	if found {
		p.at++
	}
	return found
}

func (p *jsonParser) value(depth int) tree {
	p.skip("")
	t := tree{offset: p.at}
	switch {
	case depth > maxDepth:
		p.failAt(p.at, "the brackets nest too deeply")
	case p.take('{'):
		p.members(&t, '}', depth)
	case p.take('['):
		p.members(&t, ']', depth)
	default:
		t.text = p.scalar()
	}
	return t
}

func (p *jsonParser) members(t *tree, closing byte, depth int) {
	t.opening = p.code[t.offset]
	for p.skip(","); p.fault == nil && !p.take(closing); p.skip(",") {
		if p.at == len(p.code) {
			p.failAt(t.offset, "this %c is never closed", t.opening)
			return
		}
		member := p.value(depth + 1)
		if t.opening == '{' && member.opening == 0 && (p.take(':') || p.take('=')) {
			key := member.text
			member = p.value(depth + 1)
			member.key = key
		}
		t.members = append(t.members, member)
	}
	// Braces around bare items are a set, as in a textbook.
	keyless := slices.IndexFunc(t.members, func(member tree) bool { return member.key == "" })
	if t.opening == '{' && keyless >= 0 {
		t.opening = '['
		if slices.ContainsFunc(t.members, func(member tree) bool { return member.key != "" }) {
			p.failAt(t.members[keyless].offset, "expected a name, a colon and a value; a list needs [brackets]")
		}
	}
}

func (p *jsonParser) scalar() (text string) {
	const doubleQuotes, singleQuotes = "\"“”„«»", "'‘’"
	rest := p.code[p.at:]
	first, size := utf8.DecodeRuneInString(rest)
	if first == '"' {
		length := quotedLength(p.code, p.at)
		if json.Unmarshal([]byte(rest[:length]), &text) == nil && !strings.ContainsAny(text, "“”") {
			p.at += length
			return text
		}
	}
	for _, quotes := range []string{doubleQuotes, singleQuotes} {
		if !strings.ContainsRune(quotes, first) {
			continue
		}
		end := size + strings.IndexAny(rest[size:], quotes+"\n")
		if end < size || rest[end] == '\n' {
			p.failAt(p.at, "this quote is never closed")
			return ""
		}
		_, closingSize := utf8.DecodeRuneInString(rest[end:])
		p.at += end + closingSize
		return rest[size:end]
	}
	end := strings.IndexFunc(rest, func(c rune) bool { return isSpace(c) || strings.ContainsRune(",:={}[]"+doubleQuotes, c) })
	switch {
	case rest == "":
		p.failAt(p.at, "the file ends too soon")
	case end == 0:
		p.failAt(p.at, "expected a name or a list, not %q", first)
	case end < 0:
		end = len(rest)
	}
	text = rest[:max(end, 0)]
	p.at += len(text)
	if text == "null" {
		return ""
	}
	return text
}

const noColumn = -1

// visit finds the entries in t. The keys around it have settled the column or the row of within.
// Either may come first, and a key that names neither is a field that we do not know.
func (r *reader) visit(t tree, within entry) {
	if t.opening == '{' {
		r.visitObject(t, within)
		return
	}
	if slices.ContainsFunc(t.members, func(member tree) bool { return member.opening != 0 }) {
		for _, member := range t.members {
			r.visit(member, within)
		}
		return
	}
	within.line = r.lineOf(t.offset)
	within.items = r.itemsIn(t.text)
	for _, member := range t.members {
		within.items = append(within.items, r.itemsIn(member.text)...)
	}
	if len(r.kind.columns) == 1 {
		within.column = 0
	}
	needsRow := within.row == "" && r.kind.rowsAre != noRows
	if needsRow && len(within.items) > 0 && t.opening == '[' { // as in a list of pairs
		within.row, within.items = within.items[0], within.items[1:]
		needsRow = false
	}
	switch {
	case within.column != noColumn && !needsRow:
		r.answer.entries = append(r.answer.entries, within)
	case len(within.items) > 0:
		r.failAt(t.offset, "this does not say which %s and which field it is for; keep the form of the answer template", r.kind.rowsAre)
	}
}

func (r *reader) visitObject(t tree, within entry) {
	isRecord := within.row == "" && r.kind.rowsAre == instructionRows
	for _, member := range t.members {
		key := plain(member.key)
		switch {
		case isRecord && key == "index":
			within.row = strings.TrimSuffix(member.text, ".0")
		case isRecord && key == "text":
			within.reminder = member.text
		}
	}
	for _, member := range t.members {
		inner := within
		switch {
		case within.column == noColumn && r.kind.columnNamed(member.key) != noColumn:
			inner.column = r.kind.columnNamed(member.key)
		case within.column == noColumn && plain(member.key) == r.kind.Name:
		case within.row == "" && (within.column != noColumn || r.rowNames().has(member.key)):
			inner.row = member.key
		default:
			continue
		}
		r.visit(member, inner)
	}
}
