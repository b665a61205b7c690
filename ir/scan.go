package ir

// This file cuts IR text into tokens, and holds the parser's means of stepping through them.

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endOfText      tokenKind = iota
	endOfStatement           // a newline or a semicolon
	nameToken
	numberToken
	stringToken // text is the contents
	symbolToken // text is the name, without its @
	slotToken   // text is the name, without its $
	punctuation
)

type token struct {
	kind   tokenKind
	spaced bool // white space comes before it
	pos    Pos
	text   string
}

func (t token) is(text string) bool {
	return t.text == text && (t.kind == punctuation || t.kind == nameToken)
}

func (t token) String() string {
	switch t.kind {
	case endOfText:
		return "the end of the file"
	case endOfStatement:
		return "the end of the instruction"
	case stringToken:
		return "a string"
	case symbolToken:
		return "'@" + t.text + "'"
	case slotToken:
		return "'$" + t.text + "'"
	}
	return "'" + t.text + "'"
}

// lookahead is how many tokens the parser may see at once.
const lookahead = 4

type scanner struct {
	text              string
	offset, lineStart int
	line              int32
	file              FileID
	ahead             [lookahead]token
}

func newScanner(text string, file FileID) scanner {
	s := scanner{text: text, line: 1, file: file}
	for range lookahead {
		s.next()
	}
	return s
}

func (s *scanner) peek() token { return s.ahead[0] }

func (s *scanner) next() token {
	first := s.ahead[0]
	copy(s.ahead[:], s.ahead[1:])
	s.ahead[lookahead-1] = s.scan()
	return first
}

func (s *scanner) accept(text string) bool {
	found := s.peek().is(text)
	if found {
		s.next()
	}
	return found
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.expected("'" + text + "'")
	}
}

func (s *scanner) take(kind tokenKind, what string) token {
	if s.peek().kind != kind {
		s.expected(what)
	}
	return s.next()
}

func (s *scanner) expected(what string) {
	fail(s.peek().pos, "expected %s, found %s", what, s.peek())
}

func (s *scanner) skipBlankLines() {
	for s.peek().kind == endOfStatement {
		s.next()
	}
}

func (s *scanner) atEnd() bool { return s.peek().kind <= endOfStatement || s.peek().is("}") }

func (s *scanner) endStatement() {
	if !s.atEnd() {
		s.expected("a new line or ';'")
	}
	s.skipBlankLines()
}

// list reads items with commas between them; a line may end after a comma.
func (s *scanner) list(item func()) {
	for item(); s.accept(","); item() {
		s.skipBlankLines()
	}
}

// enclosedList reads a list, which may be empty, and its brackets.
func (s *scanner) enclosedList(open, close string, item func()) {
	s.expect(open)
	if !s.peek().is(close) {
		s.list(item)
	}
	s.expect(close)
}

// braces reads statements between braces, and returns the place of the closing one.
func (s *scanner) braces(statement func()) Pos {
	s.skipBlankLines()
	open := s.peek().pos
	s.expect("{")
	for s.skipBlankLines(); !s.peek().is("}"); s.endStatement() {
		if s.peek().kind == endOfText {
			fail(open, "this '{' is never closed")
		}
		statement()
	}
	return s.next().pos
}

func (s *scanner) scan() token {
	start := s.offset
	s.skipSpace()
	column := min(s.offset-s.lineStart+1, math.MaxUint16)
	t := token{spaced: s.offset > start, pos: Pos{s.line, uint16(column), s.file}}
	rest := s.text[s.offset:]
	first, width := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
	case first == '\n' || first == ';':
		t.kind = endOfStatement
		if s.offset++; first == '\n' {
			s.line, s.lineStart = s.line+1, s.offset
		}
	case isLetter(first):
		t.kind, t.text = nameToken, s.word()
	case first >= '0' && first <= '9':
		t.kind, t.text = numberToken, s.number()
	case first == '"':
		t.kind, t.text = stringToken, s.quoted(t.pos)
	case first == '\'':
		character := s.quoted(t.pos)
		if len(character) != 1 {
			fail(t.pos, "a character constant holds one byte")
		}
		t.kind, t.text = numberToken, strconv.Itoa(int(character[0]))
	case first == '@' || first == '$':
		s.sigilled(&t)
	default:
		t.kind, t.text = punctuation, s.punctuation(t.pos, rest[:width])
	}
	return t
}

func (s *scanner) skipSpace() {
	rest := strings.TrimLeft(s.text[s.offset:], " \t\f")
	if strings.HasPrefix(rest, "#") || strings.HasPrefix(rest, "//") {
		comment, _, _ := strings.Cut(rest, "\n")
		rest = rest[len(comment):]
	}
	s.offset = len(s.text) - len(rest)
}

func (s *scanner) word() string {
	rest := s.text[s.offset:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isNamePart))]
	s.offset += len(word)
	return word
}

func (s *scanner) number() string {
	start := s.offset
	text, exponents := strings.ToLower(s.word()), "e"
	if strings.HasPrefix(text, "0x") {
		exponents = "p"
	}
	if strings.HasSuffix(text, exponents) && strings.IndexAny(s.text[s.offset:], "+-") == 0 {
		s.offset++
		s.word()
	}
	return s.text[start:s.offset]
}

func (s *scanner) sigilled(t *token) {
	sigil := s.text[s.offset]
	s.offset++
	if t.kind = symbolToken; sigil == '$' {
		t.kind = slotToken
	}
	if strings.HasPrefix(s.text[s.offset:], `"`) {
		t.text = s.quoted(t.pos)
	} else {
		t.text = s.word()
	}
	if t.text == "" || strings.Contains(t.text, "\x00") {
		fail(t.pos, "expected a name after '%c'", sigil)
	}
}

// quoted reads a string or a character, with Go's escapes and C's \0.
func (s *scanner) quoted(pos Pos) string {
	quote, rest := s.text[s.offset], s.text[s.offset+1:]
	var contents []byte
	for rest != "" && rest[0] != quote && rest[0] != '\n' {
		if rest[0] != '\\' {
			contents, rest = append(contents, rest[0]), rest[1:]
			continue
		}
		r, multibyte, tail, err := strconv.UnquoteChar(rest, quote)
		switch {
		case err == nil && multibyte:
			contents, rest = utf8.AppendRune(contents, r), tail
		case err == nil:
			contents, rest = append(contents, byte(r)), tail
		case strings.HasPrefix(rest, `\0`):
			contents, rest = append(contents, 0), rest[2:]
		default:
			fail(pos, "unknown escape sequence between these quotes")
		}
	}
	if rest == "" || rest[0] != quote {
		fail(pos, "this quote is never closed")
	}
	s.offset = len(s.text) - len(rest) + 1
	return string(contents)
}

func (s *scanner) punctuation(pos Pos, first string) string {
	// Textbooks have other ways to write some of these.
	for _, mark := range [...]struct{ written, meant string }{
		{"...", "..."}, {"->", "->"}, {"<<", "<<"}, {">>", ">>"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="},
		{":=", "="}, {"←", "="}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"−", "-"}, {"×", "*"},
	} {
		if strings.HasPrefix(s.text[s.offset:], mark.written) {
			s.offset += len(mark.written)
			return mark.meant
		}
	}
	if strings.ContainsAny(first, "“”‘’") {
		fail(pos, "%s is a typographic quote; use a straight one", first)
	}
	if !strings.ContainsAny(first, "+-*/%&|^~<>=?:,(){}[]") {
		fail(pos, "unexpected character %q", first)
	}
	s.offset++
	return first
}
