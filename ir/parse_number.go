package ir

// This file parses numbers.

import (
	"math"
	"strconv"
	"strings"
)

// A literal is a number whose type may not be known yet.
type literal struct {
	pos     Pos
	text    string // with its sign
	nanBits string
}

func (p *parser) literal() literal {
	l := literal{pos: p.peek().pos, text: when(p.accept("-"), "-")}
	if p.peek().is("nan") || p.peek().is("inf") {
		l.text += p.next().text
	} else {
		l.text += p.take(numberToken, "a number").text
	}
	if l.text == "nan" && p.accept("(") {
		l.nanBits = p.take(numberToken, "the bits of a NaN").text
		p.expect(")")
	}
	return l
}

func (l literal) isFloat() bool {
	if strings.ContainsAny(l.text, "xX") {
		return strings.ContainsAny(l.text, "pP")
	}
	return strings.ContainsAny(l.text, ".eEn")
}

// bits returns l as a t. An integer may be written signed or unsigned.
func (l literal) bits(t Type) int64 {
	switch {
	case l.nanBits != "" && t.IsFloat():
		return int64(t.Unsigned(literal{pos: l.pos, text: l.nanBits}.bits(impliedResult(&Instr{Op: Bitcast, Type: t}))))
	case l.text == "nan" && t.IsFloat():
		return quietNaN(t)
	case t.IsFloat():
		x, err := strconv.ParseFloat(l.text, t.Bits())
		if err == nil {
			return EncodeFloat(t, x)
		}
	case strings.HasPrefix(l.text, "-"):
		if n, err := strconv.ParseInt(l.text, 0, t.Bits()); err == nil {
			return n
		}
	default:
		if n, err := strconv.ParseUint(l.text, 0, t.Bits()); err == nil {
			return t.Wrap(int64(n))
		}
	}
	fail(l.pos, "%s is not a number of type %s", l.text, t)
	return 0
}

// offset reads "+ number" or "- number" if one comes next.
func (p *parser) offset() int64 {
	if p.accept("+") || p.peek().is("-") {
		return p.literal().bits(I64)
	}
	return 0
}

func (p *parser) size() int64 {
	l := p.literal()
	n := l.bits(I64)
	if n < 0 || n > maxObjectSize {
		fail(l.pos, "a size or offset is between 0 and %d", maxObjectSize)
	}
	return n
}

func (p *parser) alignment() int64 {
	pos, n := p.peek().pos, p.size()
	if !isAlignment(n) {
		fail(pos, "an alignment is a power of two up to %d", maxAlign)
	}
	return n
}

func isAlignment(n int64) bool { return n > 0 && n <= maxAlign && n&(n-1) == 0 }

func (p *parser) frequency() float64 {
	l := p.literal()
	x := DecodeFloat(F64, l.bits(F64))
	if !(x >= 0 && x <= math.MaxFloat32) {
		fail(l.pos, "a count or weight is finite and not negative")
	}
	return x
}
