package token

import (
	"hash/maphash"

	"example.com/minic/internal/buffer"
)

// Name is an interned identifier. Names are dense, so what a name means to the preprocessor or in
// the current scope is found by indexing a slice: an identifier is hashed once, as it is scanned.
// Zero is no name, and the keywords come next.
type Name uint32

// otherKeywords are GNU C's second spellings of keywords, and the keywords that MiniC refuses.
var otherKeywords = [...]struct {
	text string
	kind Kind
}{
	{"__const", Const}, {"__const__", Const}, {"__volatile", Volatile}, {"__volatile__", Volatile},
	{"__restrict", Restrict}, {"__restrict__", Restrict}, {"__signed", Signed}, {"__signed__", Signed},
	{"__inline", Inline}, {"__inline__", Inline}, {"__alignof", Alignof}, {"__alignof__", Alignof},
	{"__asm", Asm}, {"__attribute", Attribute}, {"__typeof", Typeof}, {"__FUNCTION__", FuncName}, {"__PRETTY_FUNCTION__", FuncName},
	{"_Complex", Refused}, {"__complex", Refused}, {"__complex__", Refused}, {"_Imaginary", Refused}, {"_Atomic", Refused},
	{"_Thread_local", Refused}, {"__thread", Refused}, {"__int128", Refused},
}

// Table holds the spellings of one translation unit's names and literals.
type Table struct {
	names    []string
	index    []slot // a hash table with linear probing, at most half full
	seed     maphash.Seed
	literals []string
	keywords [1 + int(Refused-firstKeyword) + len(otherKeywords)]Kind // by name
}

// A slot of the index keeps the hash, so that neither a collision nor growth looks at a spelling.
// That, and hashing a new name only once, makes it twice as fast as a map.
type slot struct {
	hash uint32
	name Name
}

// NewTable returns a table that holds the keywords.
func NewTable() *Table {
	const usual = 512 // with a few headers
	t := &Table{names: make([]string, 1, usual), index: make([]slot, 2*usual), seed: maphash.MakeSeed()}
	for kind := firstKeyword; kind < Refused; kind++ {
		t.keywords[t.Intern(spellings[kind])] = kind
	}
	for _, keyword := range otherKeywords {
		t.keywords[t.Intern(keyword.text)] = keyword.kind
	}
	return t
}

// Keyword returns the keyword that n spells, or Ident.
func (t *Table) Keyword(n Name) Kind {
	if int(n) < len(t.keywords) {
		return t.keywords[n]
	}
	return Ident
}

// Unreserve makes the usual spelling of a keyword an identifier, as it was in older C.
func (t *Table) Unreserve(keyword Kind) { t.keywords[t.Intern(spellings[keyword])] = Ident }

// Intern returns the name that text spells.
func (t *Table) Intern(text string) Name {
	hash := uint32(maphash.String(t.seed, text))
	mask := uint32(len(t.index) - 1)
	i := hash & mask
	for ; t.index[i].name != 0; i = (i + 1) & mask {
		if s := t.index[i]; s.hash == hash && t.names[s.name] == text {
			return s.name
		}
	}
	name := Name(len(t.names))
	t.names = buffer.Push(t.names, text)
	t.index[i] = slot{hash, name}
	if 2*len(t.names) > len(t.index) {
		t.growIndex()
	}
	return name
}

func (t *Table) growIndex() {
	old := t.index
	t.index = make([]slot, 2*len(old))
	mask := uint32(len(t.index) - 1)
	for _, s := range old {
		if s.name == 0 {
			continue
		}
		i := s.hash & mask
		for t.index[i].name != 0 {
			i = (i + 1) & mask
		}
		t.index[i] = s
	}
}

// String returns the spelling of a name.
func (t *Table) String(n Name) string { return t.names[n] }

// AddLiteral stores the spelling of a literal and returns the Text of its token.
func (t *Table) AddLiteral(text string) uint32 {
	t.literals = buffer.Push(t.literals, text)
	return uint32(len(t.literals) - 1)
}

// Spelling returns a token as it was written.
func (t *Table) Spelling(token Token) string {
	if token.Kind.IsWord() {
		return t.names[token.Text]
	}
	switch token.Kind {
	case Number, CharLiteral, StringLiteral, Invalid, Pragma:
		return t.literals[token.Text]
	case Placemarker:
		return "__VA_OPT__()"
	case LBracket, RBracket, LBrace, RBrace, Hash, HashHash:
		if token.Text == digraph {
			return digraphs[token.Kind]
		}
	}
	return token.Kind.String()
}
