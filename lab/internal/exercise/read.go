package exercise

// This file holds what the two forms of an answer share: words, comments and the header.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// MaxAnswerSize is the most bytes in an answer, far more than that of the largest graph needs.
const MaxAnswerSize = 64 << 20

// ParseAnswer reads an answer in JSON or in plain text. It takes what people type wherever that has
// only one meaning. Otherwise the error is a [diag.List] that names the line.
func (p *Problem) ParseAnswer(name, text string) (*Answer, error) {
	return p.mustResolve().parseAnswer(name, text)
}

func (m *model) parseAnswer(name, text string) (*Answer, error) {
	if len(text) > MaxAnswerSize {
		return nil, errorAt(name, "", nowhere, fmt.Sprintf("an answer may have at most %d MiB", MaxAnswerSize>>20))
	}
	if strings.ContainsRune(text, 0) || strings.HasPrefix(text, "%PDF") || strings.HasPrefix(text, `{\rtf`) {
		return nil, errorAt(name, "", nowhere, "it is not plain text; save it from a text editor, as UTF-8")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	r := &reader{model: m, answer: &Answer{m: m}, name: name, text: text, code: withoutComments(text)}
	switch {
	case strings.TrimFunc(text, isSpace) == "":
		r.failAt(nowhere, "it is empty")
	case startsJSON(r.code):
		r.readJSON()
	default:
		r.readText()
	}
	// What is wrong with the header explains anything else.
	if err := checkFormat(r.answer.format, r.answer.version, answerFormat); err != nil {
		return nil, errorAt(name, text, nowhere, err.Error())
	}
	if r.fault != nil && m.checkHeader(r.answer) == nil {
		return nil, r.fault
	}
	return r.answer, nil
}

func startsJSON(text string) bool {
	start := strings.TrimLeftFunc(text, isSpace)
	return strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[")
}

type reader struct {
	*model
	answer     *Answer
	name, text string
	code       string // the text, with spaces in place of its comments
	fault      error  // the first

	// The latest offset whose line was asked for, and the number of line feeds before it.
	counted, lineFeeds int
}

func (r *reader) failAt(offset int, format string, args ...any) {
	if r.fault == nil {
		r.fault = errorAt(r.name, r.text, offset, fmt.Sprintf(format, args...))
	}
}

// lineOf counts from the offset before, which is near.
func (r *reader) lineOf(offset int) int {
	if offset >= r.counted {
		r.lineFeeds += strings.Count(r.text[r.counted:offset], "\n")
	} else {
		r.lineFeeds -= strings.Count(r.text[offset:r.counted], "\n")
	}
	r.counted = offset
	return r.lineFeeds + 1
}

// withoutComments blanks out #, // and /* */ comments, and the fences of a Markdown code block.
func withoutComments(text string) string {
	code := []byte(text)
	for i := 0; i < len(code); {
		rest, length := text[i:], 0
		switch {
		case rest[0] == '"':
			i += max(quotedLength(text, i), 1)
			continue
		case rest[0] == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "```"):
			line, _, _ := strings.Cut(rest, "\n")
			length = len(line)
		case strings.HasPrefix(rest, "/*"):
			inside, _, closed := strings.Cut(rest[len("/*"):], "*/")
			if !closed {
				return string(code) // so that the /* is reported
			}
			length = len(inside) + len("/**/")
		}
		for j := i; j < i+length; j++ {
			if code[j] != '\n' {
				code[j] = ' '
			}
		}
		i += max(length, 1)
	}
	return string(code)
}

// quotedLength returns the length of the string that opens at text[start], or 0 if its line ends first.
// An escaped quote opens none, or a line of them would be searched to its end from each.
func quotedLength(text string, start int) int {
	if strings.HasSuffix(text[:start], `\`) {
		return 0
	}
	for i := start + 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1 - start
		}
	}
	return 0
}

// isSpace includes the characters of no width, which come with text that is pasted.
func isSpace(c rune) bool { return unicode.IsSpace(c) || unicode.Is(unicode.Cf, c) }

// partsItems reports whether c can only stand between or around names.
func partsItems(c rune) bool {
	return isSpace(c) || unicode.Is(unicode.Dash, c) || strings.ContainsRune(",;，、{}[]()\"“”„«»‘’`*•∅>→", c)
}

// itemsIn returns the names in some text. It leaves out the words that join them, or mean that there are none.
func (m *model) itemsIn(text string) (items []string) {
	if m.knows(text) {
		return []string{strings.TrimSpace(text)}
	}
	noItems := []string{"none", "empty", "null", "nil", "nothing", "n/a", "ø", "'", "''", "and", "&"}
	for _, word := range strings.FieldsFunc(text, partsItems) {
		switch {
		case m.knows(word):
			items = append(items, word)
		case slices.Contains(noItems, plain(word)):
		case m.values.areRunTogether(word) || m.blocks.areRunTogether(word):
			items = append(items, strings.Split(word, "")...)
		default:
			items = append(items, word)
		}
	}
	return items
}

// setHeader takes in a field that says what the answer is, and reports whether key names one.
func (r *reader) setHeader(key, value string) bool {
	switch plain(key) {
	case "format":
		r.answer.format = value
	case "version":
		version, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		r.answer.version = int(version)
		if err != nil && value != "" {
			r.failAt(nowhere, "its version is %q, not a number", value)
		}
	case "problem":
		r.answer.id = value
	case "ask":
		r.answer.ask = value
	case "function":
		r.answer.function = value
	case "name", "student", "email", "id", "date": // for the teacher's eyes
	default:
		return false
	}
	return true
}

// Header returns the ID of the problem that an answer says it is for, and the name of its kind,
// or "" for either. It works on an answer that cannot be read.
func Header(text string) (id, ask string) {
	const headerSize = 4096
	words := strings.FieldsFunc(text[:min(len(text), headerSize)], func(c rune) bool {
		return c != '-' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
	for i := 1; i < len(words); i++ {
		key := plain(words[i-1])
		switch {
		case key == "problem" && id == "" && isID(words[i]):
			id = plain(words[i])
		case key == "ask" && ask == "":
			if kind, err := KindNamed(words[i]); err == nil {
				ask = kind.Name
			}
		}
	}
	return id, ask
}
