package scan

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/minic/frontend/internal/types"
)

// ParseNumber returns the type and value of a constant: an integer, or the bits of a float64.
func ParseNumber(text string) (*types.Type, uint64, error) {
	base, digits, exponent := 10, text, byte('e')
	if text[0] == '0' && len(text) > 1 {
		switch base = 8; text[1] | 0x20 {
		case 'x':
			base, digits, exponent = 16, text[2:], 'p'
		case 'b':
			return nil, 0, errors.New("GNU extensions (binary constants) are not part of MiniC")
		}
	}
	length := countDigits(digits, max(base, 10))
	suffix := digits[length:]
	longs := strings.Trim(suffix, "uU")
	unsigned := longs != suffix
	value, err := strconv.ParseUint(digits[:length], base, 64)
	switch {
	case suffix != "" && (suffix[0] == '.' || suffix[0]|0x20 == exponent):
		return parseFloating(text)
	case errors.Is(err, strconv.ErrRange):
		return nil, 0, errors.New("integer constant is too large for any integer type")
	case err != nil:
		return nil, 0, fmt.Errorf("invalid digits in the base-%d constant '%s'", base, text)
	case len(suffix) > len(longs)+1 || !slices.Contains([]string{"", "l", "L", "ll", "LL"}, longs):
		return nil, 0, fmt.Errorf("invalid suffix '%s' on integer constant", suffix)
	}
	// The type is the first that the suffix allows and that holds the value.
	for kind := types.KindInt + 2*types.Kind(len(longs)); kind <= types.KindULongLong; kind++ {
		if t := types.Basic(kind); value <= t.Largest() && (t.Unsigned == unsigned || t.Unsigned && base != 10) {
			return t, value, nil
		}
	}
	return nil, 0, errors.New("integer constant is too large for a signed type; add the suffix u")
}

// countDigits returns how many digits text begins with, in base 8, 10 or 16.
func countDigits(text string, base int) (n int) {
	for n < len(text) && (int(text[n]-'0') < min(base, 10) || base == 16 && text[n]|0x20-'a' < 6) {
		n++
	}
	return n
}

func parseFloating(text string) (*types.Type, uint64, error) {
	t, digits, last := types.Double, text, text[len(text)-1]|0x20
	if last == 'f' || last == 'l' || last == 'i' {
		t, digits = types.Float, text[:len(text)-1]
	}
	value, err := strconv.ParseFloat(digits, 8*int(t.Size())) // too large a constant is infinity, as with gcc
	switch {
	case errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_"):
		return nil, 0, fmt.Errorf("invalid floating constant '%s'", text)
	case last == 'l':
		return nil, 0, errors.New("'long double' is not part of MiniC; drop the suffix L")
	case last == 'i':
		return nil, 0, errors.New("complex numbers ('_Complex') are not part of MiniC")
	}
	return t, math.Float64bits(value), nil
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
