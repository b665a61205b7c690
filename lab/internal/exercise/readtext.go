package exercise

// This file reads an answer in plain text. A line names a cell, by its column and its row in either
// order, and then gives its items. All these say the same:
//
//	in 3: a, c        3 live-in = {a c}        in[3] = a c        3: a c | ...
//
// A kind with one column need not name it, and a column's name on a line of its own is a heading.

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A word is a name, or the bar that leads to the next column.
type word struct {
	text    string
	isLabel bool // a colon, an equals sign or an arrow follows it
}

const bar = "|"

func splitWords(line string) (words []word) {
	endsLabel := func(c rune) bool { return strings.ContainsRune(":=：→←", c) }
	for line != "" {
		end := strings.IndexFunc(line, func(c rune) bool { return partsItems(c) || endsLabel(c) || c == '|' })
		if end < 0 {
			end = len(line)
		}
		if end > 0 {
			words = append(words, word{text: line[:end]})
		}
		c, size := utf8.DecodeRuneInString(line[end:])
		switch {
		case c == '|':
			words = append(words, word{text: bar})
		case endsLabel(c) && len(words) > 0:
			words[len(words)-1].isLabel = true
		}
		line = line[end+size:]
	}
	return words
}

type textReader struct {
	*reader
	heading int // the column that the latest heading named
	offset  int // of the line
}

func (r *reader) readText() {
	t := textReader{reader: r, heading: noColumn}
	if len(r.kind.columns) == 1 {
		t.heading = 0
	}
	plainSigns := strings.NewReplacer("->", ":", "<-", ":", "=>", ":", "} {", bar, "}{", bar)
	first := nowhere // line that is a title, or gives a cell
	for line := range strings.Lines(r.code) {
		words, isTitle := splitWords(plainSigns.Replace(line)), false
		switch {
		case t.readHeader(line) || t.readHeading(line) || t.fault != nil:
		case len(r.answer.entries) > 0:
			t.readLine(words)
		case first != nowhere && startsJSON(line):
			t.failAt(first, "this stands before the answer's first bracket; take it out, or start it with #")
		case t.isTitle(words):
			isTitle = true
		default:
			t.readLine(words)
		}
		if first == nowhere && (isTitle || len(r.answer.entries) > 0) {
			first = t.offset
		}
		t.offset += len(line)
	}
	isKnown := func(e entry) bool {
		return r.knows(e.row) || e.row == "" && len(e.items) == 0 || slices.ContainsFunc(e.items, r.knows)
	}
	if first != nowhere && !slices.ContainsFunc(r.answer.entries, isKnown) {
		r.failAt(first, "it names nothing that is in the problem; a line is like `%s`", r.kind.example)
	}
}

func (t *textReader) readHeader(line string) bool {
	key, value, found := strings.Cut(line, ":")
	key, value = strings.TrimFunc(key, isSpace), strings.TrimFunc(value, isSpace)
	// A value or a block may be called ask, or problem.
	isRow := t.rowNames().has(key) && !isID(value) && (plain(value) != t.kind.Name || t.answer.ask != "")
	return found && !isRow && t.setHeader(key, value)
}

// readHeading takes a line that has only the name of a column.
func (t *textReader) readHeading(line string) bool {
	title := strings.TrimFunc(line, func(c rune) bool { return isSpace(c) || c == ':' })
	column := t.kind.columnNamed(title)
	if column == noColumn || t.knows(title) {
		return false
	}
	t.heading = column
	return true
}

// isTitle reports whether a line above the answer, such as "Ann Lee, homework 3", is no part of it:
// it starts with no column's name, and names nothing in the problem but by a number further on.
func (t *textReader) isTitle(words []word) bool {
	if len(words) == 0 || t.knows(words[0].text) || t.isFiller(words[0].text) || t.kind.columnNamed(words[0].text) != noColumn {
		return false
	}
	isName := func(item string) bool { return t.values.has(item) || t.blocks.has(item) }
	return !slices.ContainsFunc(words, func(w word) bool { return slices.ContainsFunc(t.itemsIn(w.text), isName) })
}

// isFiller reports whether a word only makes a label read well, as in "live in of instruction 3".
func (t *textReader) isFiller(text string) bool {
	fillers := []string{"live", "of", "for", "at", "immediate", "dominance", "edges", "interferes", "with", string(t.kind.rowsAre), t.kind.Name}
	return slices.Contains(fillers, plain(text)) && !t.knows(text)
}

func (t *textReader) readLine(words []word) {
	// A row of a Markdown table starts with a bar, and an item of a list with a number.
	if len(words) > 0 && (words[0].text == bar || isListNumber(words[0].text) && !t.knows(words[0].text)) {
		words = words[1:]
	}
	if !slices.ContainsFunc(words, func(w word) bool { return w.text != bar }) {
		return
	}
	cell, rest := t.readLabel(words)
	hasBars := slices.Contains(rest, word{text: bar})
	switch {
	case cell.row == "" && len(rest) == 0:
		if cell.column != noColumn {
			t.heading = cell.column
		}
		return
	case cell.row == "" && t.kind.rowsAre != noRows:
		t.failAt(t.offset, "cannot tell which %s this line is about; a line is like `%s`", t.kind.rowsAre, t.kind.example)
		return
	case cell.column != noColumn:
	case hasBars:
		cell.column = 0
	case t.heading != noColumn:
		cell.column = t.heading
	case len(rest) == 0:
		return
	case t.kind.columnNamed(rest[0].text) == noColumn:
		t.failAt(t.offset, "cannot tell what this line gives for %s; a line is like `%s`", cell.row, t.kind.example)
		return
	}
	t.readItems(cell, rest)
}

func isListNumber(text string) bool {
	digits, found := strings.CutSuffix(text, ".")
	return found && strings.Trim(digits, "0123456789") == ""
}

// readLabel takes the words that name a column and a row, and returns the rest.
func (t *textReader) readLabel(words []word) (cell entry, rest []word) {
	cell = entry{column: noColumn, line: t.lineOf(t.offset)}
	hasRows := t.kind.rowsAre != noRows
	for i, w := range words {
		isRow := hasRows && cell.row == "" && t.rowNames().has(w.text)
		// A block may have a column's name, as in "loop loop:". Then the first is the column.
		rowFollows := !w.isLabel && i+1 < len(words) && t.rowNames().has(words[i+1].text) && len(t.kind.columns) > 1
		mayBeColumn := cell.column == noColumn && (rowFollows || !isRow) && (hasRows || w.isLabel || !t.knows(w.text))
		switch {
		case mayBeColumn && t.kind.columnNamed(w.text) != noColumn:
			cell.column = t.kind.columnNamed(w.text)
		case t.isFiller(w.text):
		case isRow || hasRows && cell.row == "" && slices.ContainsFunc(words[i:min(i+2, len(words))], func(w word) bool { return w.isLabel }):
			cell.row = w.text
		case w.text == bar && i == 1:
			return cell, words[i+1:]
		default:
			return cell, words[i:]
		}
		if w.isLabel && (cell.row != "" || !hasRows) {
			return cell, words[i+1:]
		}
	}
	return cell, nil
}

// readItems goes on to another cell at a bar, or at the name of a column or a row with its colon.
func (t *textReader) readItems(cell entry, words []word) {
	finish := func() {
		if cell.column != noColumn {
			t.answer.entries = append(t.answer.entries, cell)
		}
		cell.items = nil
	}
	for i, w := range words {
		column := t.kind.columnNamed(w.text)
		switch {
		case w.text == bar && (cell.column+1 < len(t.kind.columns)):
			finish()
			cell.column++
		case w.text == bar && i < len(words)-1 && t.kind.rowsAre != noRows:
			t.failAt(t.offset, "this line has more columns than the table")
		case w.text == bar || t.isFiller(w.text):
		case column != noColumn && (w.isLabel || !t.knows(w.text)):
			finish()
			cell.column = column
		case w.isLabel && t.rowNames().has(w.text):
			finish()
			cell.row = w.text
		default:
			cell.items = append(cell.items, t.itemsIn(w.text)...)
		}
	}
	finish()
}
