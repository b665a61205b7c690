package scan

import (
	"errors"
	"fmt"
	"math/bits"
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
	base, i := uint64(10), 0
	if text[0] == '0' && len(text) > 1 {
		switch base = 8; text[1] | 0x20 {
		case 'x':
			base, i = 16, 2
		case 'b':
			return Number{}, errors.New("GNU extensions (binary constants) are not part of MiniC")
		}
	}
	n := Number{Decimal: base == 10}
	first := i
	var overflow, largest uint64
	for ; i < len(text) && digitValue(text[i]) < max(base, 10); i++ {
		digit := digitValue(text[i])
		high, low := bits.Mul64(n.Integer, base)
		sum, carry := bits.Add64(low, digit, 0)
		n.Integer, overflow, largest = sum, overflow|high|carry, max(largest, digit)
	}
	suffix := text[i:]
	switch {
	case suffix != "" && (suffix[0] == '.' || suffix[0]|0x20 == 'e' || suffix[0]|0x20 == 'p'):
		return parseFloating(text)
	case i == first:
		return n, fmt.Errorf("hexadecimal constant '%s' has no digits", text)
	case largest >= base:
		return n, fmt.Errorf("invalid digit '%d' in octal constant", largest)
	case overflow != 0:
		return n, errors.New("integer constant is too large for any integer type")
	case suffix != "" && !n.readSuffix(suffix):
		return n, fmt.Errorf("invalid suffix '%s' on integer constant", suffix)
	}
	return n, nil
}

// digitValue returns the value of a hexadecimal digit, and 16 for any other byte.
func digitValue(c byte) uint64 {
	switch {
	case isDigit(c):
		return uint64(c - '0')
	case c|0x20-'a' < 6:
		return uint64(c|0x20-'a') + 10
	}
	return 16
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
	var value uint64
	var length int
	switch c := text[0]; c {
	case 'u', 'U':
		want := 4
		if c == 'U' {
			want = 8
		}
		value, length = leadingDigits(text[1:], 16, want)
		r := rune(value)
		if length < want || !utf8.ValidRune(r) || r < 0xa0 && !strings.ContainsRune("$@`", r) {
			return bytes, "", errors.New("invalid universal character name")
		}
		return utf8.AppendRune(bytes, r), text[1+length:], nil
	case 'e':
		return bytes, "", errors.New(`GNU extensions (the escape '\e') are not part of MiniC; write '\033'`)
	case 'x':
		if value, length = leadingDigits(text[1:], 16, len(text)); length > 0 {
			length++
		}
	default:
		value, length = leadingDigits(text, 8, 3)
	}
	switch {
	case length == 0:
		r, _ := utf8.DecodeRuneInString(text)
		return bytes, "", fmt.Errorf(`unknown escape sequence '\%c'`, r)
	case value > 0xff:
		return bytes, "", errors.New("escape sequence is out of range for a character")
	}
	return append(bytes, byte(value)), text[length:], nil
}

// leadingDigits reads up to limit digits. A value too large for any character stays too large.
func leadingDigits(text string, base uint64, limit int) (value uint64, length int) {
	for ; length < min(len(text), limit) && digitValue(text[length]) < base; length++ {
		value = min(value*base+digitValue(text[length]), unicode.MaxRune+1)
	}
	return value, length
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
