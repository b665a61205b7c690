package token

// Name is an interned identifier. Names are dense, so what a name means to the preprocessor or in
// the current scope is found by indexing a slice: an identifier is hashed once, as it is scanned.
// Zero is no name, and the keywords come next.
type Name uint32

// Keyword returns the keyword that n spells, or Ident.
func (n Name) Keyword() Kind {
	if n <= Name(kindCount-firstKeyword) {
		return firstKeyword + Kind(n-1)
	}
	return Ident
}

// Table holds the spellings of one translation unit's names and literals.
type Table struct {
	names    []string
	buckets  []bucket // open addressing; a power of two, at most half full
	literals []string
}

type bucket struct {
	hash uint32
	name Name
}

// NewTable returns a table that holds the keywords.
func NewTable() *Table {
	const initial = 512
	t := &Table{names: make([]string, 1, initial), buckets: make([]bucket, 2*initial)}
	for _, keyword := range spellings[firstKeyword:] {
		t.Intern(keyword)
	}
	return t
}

// Mix adds one byte to the hash of an identifier, which starts from zero.
func Mix(hash uint32, c byte) uint32 { return (hash ^ uint32(c)) * 16777619 }

// Intern returns the name that text spells.
func (t *Table) Intern(text string) Name {
	var hash uint32
	for i := range len(text) {
		hash = Mix(hash, text[i])
	}
	return t.InternHashed(text, hash)
}

// InternHashed is Intern for a caller that has hashed text on its way through it.
func (t *Table) InternHashed(text string, hash uint32) Name {
	mask := uint32(len(t.buckets) - 1)
	for i := hash & mask; t.buckets[i].name != 0; i = (i + 1) & mask {
		if b := t.buckets[i]; b.hash == hash && t.names[b.name] == text {
			return b.name
		}
	}
	name := Name(len(t.names))
	t.names = append(Doubling(t.names), text)
	t.insert(bucket{hash, name})
	if old := t.buckets; 2*len(t.names) > len(old) {
		t.buckets = make([]bucket, 4*len(old))
		for _, b := range old {
			if b.name != 0 {
				t.insert(b)
			}
		}
	}
	return name
}

func (t *Table) insert(b bucket) {
	mask := uint32(len(t.buckets) - 1)
	i := b.hash & mask
	for t.buckets[i].name != 0 {
		i = (i + 1) & mask
	}
	t.buckets[i] = b
}

// String returns the spelling of a name.
func (t *Table) String(n Name) string { return t.names[n] }

// AddLiteral stores the spelling of a literal and returns the Text of its token.
func (t *Table) AddLiteral(text string) uint32 {
	t.literals = append(Doubling(t.literals), text)
	return uint32(len(t.literals) - 1)
}

// Doubling returns s with room for one more. Left to itself, append grows a long slice by only a
// quarter at a time, and so copies it five times over.
func Doubling[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, 2*len(s)+16), s...)
}

// Spelling returns a token as it was written.
func (t *Table) Spelling(token Token) string {
	switch token.Kind {
	case Ident:
		return t.names[token.Text]
	case Number, CharLiteral, StringLiteral, Invalid:
		return t.literals[token.Text]
	}
	return token.Kind.String()
}
