package scan

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Number is the meaning of a numeric constant.
type Number struct {
	Integer  uint64
	Real     float64
	Floating bool
	Single   bool // suffix f
	Unsigned bool // suffix u
	Longs    int  // how many l in the suffix
	Decimal  bool
}

// ParseNumber decodes an integer or floating constant.
func ParseNumber(text string) (Number, error) {
	base, digits, exponent := 10, text, byte('e')
	if text[0] == '0' && len(text) > 1 {
		switch base = 8; text[1] | 0x20 {
		case 'x':
			base, digits, exponent = 16, text[2:], 'p'
		case 'b':
			return Number{}, errors.New("GNU extensions (binary constants) are not part of MiniC")
		}
	}
	length := countDigits(digits, max(base, 10))
	n, suffix := Number{Decimal: base == 10}, digits[length:]
	var err error
	switch n.Integer, err = strconv.ParseUint(digits[:length], base, 64); {
	case suffix != "" && (suffix[0] == '.' || suffix[0]|0x20 == exponent):
		return parseFloating(text)
	case errors.Is(err, strconv.ErrRange):
		return n, errors.New("integer constant is too large for any integer type")
	case err != nil:
		return n, fmt.Errorf("invalid digits in the base-%d constant '%s'", base, text)
	case suffix != "" && !n.readSuffix(suffix):
		return n, fmt.Errorf("invalid suffix '%s' on integer constant", suffix)
	}
	return n, nil
}

// countDigits returns how many digits text begins with, in base 8, 10 or 16.
func countDigits(text string, base int) (n int) {
	for n < len(text) && (int(text[n]-'0') < min(base, 10) || base == 16 && text[n]|0x20-'a' < 6) {
		n++
	}
	return n
}

func (n *Number) readSuffix(suffix string) bool {
	if suffix[0]|0x20 == 'u' {
		n.Unsigned, suffix = true, suffix[1:]
	} else if last := len(suffix) - 1; suffix[last]|0x20 == 'u' {
		n.Unsigned, suffix = true, suffix[:last]
	}
	n.Longs = len(suffix)
	return suffix == "" || suffix == "l" || suffix == "L" || suffix == "ll" || suffix == "LL"
}

func parseFloating(text string) (Number, error) {
	n, digits, size := Number{Floating: true}, text, 64
	last := text[len(text)-1] | 0x20
	if last == 'f' || last == 'l' || last == 'i' {
		digits = text[:len(text)-1]
	}
	if last == 'f' {
		n.Single, size = true, 32
	}
	var err error
	n.Real, err = strconv.ParseFloat(digits, size) // too large a constant is infinity, as with gcc
	switch {
	case errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_"):
		return n, fmt.Errorf("invalid floating constant '%s'", text)
	case last == 'l':
		return n, errors.New("'long double' is not part of MiniC; drop the suffix L")
	case last == 'i':
		return n, errors.New("complex numbers ('_Complex') are not part of MiniC")
	}
	return n, nil
}

// ParseChar returns the value of a character constant.
func ParseChar(text string) (int32, error) {
	var buffer [8]byte
	bytes, err := AppendUnquoted(buffer[:0], text)
	switch {
	case err != nil:
		return 0, err
	case len(bytes) == 0:
		return 0, errors.New("empty character constant")
	case len(bytes) == 1:
		return int32(int8(bytes[0])), nil
	case len(bytes) > 4:
		return 0, errors.New("character constant is too long; a string takes double quotes")
	}
	var value int32
	for _, b := range bytes {
		value = value<<8 | int32(b)
	}
	return value, nil
}

// AppendUnquoted appends the bytes that a string literal or character constant stands for.
func AppendUnquoted(bytes []byte, text string) ([]byte, error) {
	text = strings.TrimPrefix(text, "u8")
	if isLetter(text[0]) {
		return bytes, errors.New("wide strings and wide characters are not part of MiniC")
	}
	text = text[1 : len(text)-1]
	for {
		plain, escape, found := strings.Cut(text, `\`)
		bytes = append(bytes, plain...)
		if !found {
			return bytes, nil
		}
		var err error
		if bytes, text, err = appendEscape(bytes, escape); err != nil {
			return bytes, err
		}
	}
}

// appendEscape decodes the escape sequence whose backslash came just before text, and returns the rest.
func appendEscape(bytes []byte, text string) ([]byte, string, error) {
	const letters, meanings = `abfnrtv\'"?`, "\a\b\f\n\r\t\v\\'\"?"
	if k := strings.IndexByte(letters, text[0]); k >= 0 {
		return append(bytes, meanings[k]), text[1:], nil
	}
	c, _ := utf8.DecodeRuneInString(text)
	base, fewest, most := 16, 1, len(text)
	switch c {
	case 'x':
	case 'u':
		fewest, most = 4, 4
	case 'U':
		fewest, most = 8, 8
	case 'e':
		return bytes, "", errors.New(`GNU extensions (the escape '\e') are not part of MiniC; write '\033'`)
	default:
		base, most = 8, 3
	}
	if base == 16 {
		text = text[1:]
	}
	length := min(countDigits(text, base), most)
	value, _ := strconv.ParseInt(text[:length], base, 32) // on overflow, the largest value
	switch r, universal := rune(value), fewest > 1; {
	case length < fewest:
		return bytes, "", fmt.Errorf(`unknown or incomplete escape sequence '\%c'`, c)
	case !universal && value <= 0xff:
		return append(bytes, byte(value)), text[length:], nil
	case universal && utf8.ValidRune(r) && (r >= 0xa0 || strings.ContainsRune("$@`", r)):
		return utf8.AppendRune(bytes, r), text[length:], nil
	}
	return bytes, "", errors.New("escape sequence is out of range for a character")
}

// DescribeInvalid says what is wrong with the text of an Invalid token.
func DescribeInvalid(text string) string {
	if i := strings.IndexAny(text, `"'`); i >= 0 {
		return fmt.Sprintf("missing terminating %c character", text[i])
	}
	switch r, _ := utf8.DecodeRuneInString(text); {
	case strings.ContainsRune("“”„‟«»″", r):
		return fmt.Sprintf(`typographic quote %c (%U); use the plain double quote "`, r, r)
	case strings.ContainsRune("‘’‚‛′´", r):
		return fmt.Sprintf("typographic quote %c (%U); use the plain single quote '", r, r)
	case strings.ContainsRune("‐‑–—−", r):
		return fmt.Sprintf("typographic dash %c (%U); use the plain minus sign -", r, r)
	case unicode.IsSpace(r):
		return fmt.Sprintf("non-breaking or other special space (%U); use a plain space", r)
	case r == '$':
		return "GNU extensions ('$' in identifiers) are not part of MiniC"
	case unicode.IsLetter(r):
		return fmt.Sprintf("non-ASCII letters in identifiers (%c) are not part of MiniC", r)
	case r == utf8.RuneError || r < ' ':
		return fmt.Sprintf("stray byte 0x%02x in program", text[0])
	case r < unicode.MaxASCII:
		return fmt.Sprintf("stray '%c' in program", r)
	default:
		return fmt.Sprintf("stray character %#U in program", r)
	}
}
