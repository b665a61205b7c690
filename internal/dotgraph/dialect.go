package dotgraph

// Graphviz reads more than its published grammar, which gonum follows. This file rewrites the
// rest into that grammar, and keeps every token on its line:
//
//	a -> b:n, c     =>   a -> subgraph","{b:n  c}
//	"left" + "over" =>   "leftover"
//	DiGRAPH         =>   digraph

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// nodeList names the subgraphs that stand for lists of nodes.
const nodeList = `","`

type tokenKind uint8

const (
	punctuation tokenKind = iota
	keyword
	identifier
)

// A token is a word of the language, with the spaces and comments before it.
type token struct {
	kind      tokenKind
	gap, text string
}

// toPublishedGrammar returns text as gonum can read it.
func toPublishedGrammar(text string) []byte {
	if !utf8.ValidString(text) {
		// Graphviz reads such a file as Latin-1, with or without charset=latin1.
		characters := make([]rune, len(text))
		for i := range characters {
			characters[i] = rune(text[i])
		}
		text = string(characters)
	}
	// gonum ends a comment, and continues a string, only at a bare line feed.
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	tokens := joinStrings(scan(strings.TrimRight(text, "\n") + "\n"))
	wrapNodeLists(tokens)
	var rewritten []byte
	for _, t := range tokens {
		rewritten = append(append(rewritten, t.gap...), t.text...)
	}
	return rewritten
}

// scan ends the list with an empty token, which holds the last gap.
func scan(text string) []token {
	gap := regexp.MustCompile(`^(?s:\s|//[^\n]*|#[^\n]*|/\*.*?\*/)*`)
	name := regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|[\w.[:^ascii:]]+|-[\d.]+)`)
	keywords := []string{"strict", "graph", "digraph", "subgraph", "node", "edge"}
	var tokens []token
	for {
		t := token{kind: identifier, gap: gap.FindString(text)}
		text = text[len(t.gap):]
		t.text = name.FindString(text)
		switch {
		case text == "":
			return append(tokens, token{gap: t.gap})
		case text[0] == '<':
			t.text = htmlString(text)
		case text[0] == '"' && t.text == "", strings.HasPrefix(text, "/*"):
			t.text = text // it is never closed, which gonum reports
		case t.text == "":
			t.kind, t.text = punctuation, text[:1]
		case slices.Contains(keywords, strings.ToLower(t.text)):
			t.kind, t.text = keyword, strings.ToLower(t.text)
		}
		tokens = append(tokens, t)
		text = text[len(t.text):]
	}
}

// htmlString returns text up to the > that matches its first <.
func htmlString(text string) string {
	depth := 0
	for i, c := range text {
		switch c {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			return text[:i+1]
		}
	}
	return text
}

// joinStrings carries out each + between two quoted strings.
func joinStrings(tokens []token) []token {
	isQuoted := func(t token) bool { return strings.HasPrefix(t.text, `"`) }
	var joined []token
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		var text, lostGaps []byte
		for ; isQuoted(t) && tokens[i+1].text == "+" && isQuoted(tokens[i+2]); i += 2 {
			if text == nil {
				text = []byte(t.text)
			}
			text = append(text[:len(text)-1], tokens[i+2].text[1:]...)
			lostGaps = append(lostGaps, tokens[i+1].gap+tokens[i+2].gap...)
		}
		if text != nil {
			t.text = string(text)
			tokens[i+1].gap = string(lostGaps) + tokens[i+1].gap
		}
		joined = append(joined, t)
	}
	return joined
}

// wrapNodeLists makes a subgraph of each list of nodes. Between brackets, commas part attributes.
func wrapNodeLists(tokens []token) {
	inBrackets := false
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		switch {
		case t.text == "[" || t.text == "]":
			inBrackets = t.text == "["
		case t.kind == identifier && !inBrackets:
			i = wrapNodeList(tokens, i)
		}
	}
}

// wrapNodeList takes the index of a node, and returns that of the last token of its list.
func wrapNodeList(tokens []token, first int) (last int) {
	isList := false
	last = first
	for (tokens[last+1].text == "," || tokens[last+1].text == ":") && tokens[last+2].kind == identifier {
		if tokens[last+1].text == "," {
			isList = true
			tokens[last+1].text = " "
		}
		last += 2
	}
	endsEdge := first > 0 && tokens[first-1].text == ">"
	// In `a, b [shape=box]` a subgraph could take no attributes, so the nodes are left as statements.
	if isList && (endsEdge || tokens[last+1].text != "[") {
		tokens[first].text = " subgraph" + nodeList + "{" + tokens[first].text
		tokens[last].text += "}"
	}
	return last
}
