package asm

import (
	"errors"
	"math"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"

	"example.com/minic/amd64/isa"
)

// check rejects what golang-asm would encode as a different instruction without complaint.
// Its other traps cannot be written as an Inst: ah, the address of memory as an operand, and
// an only operand on the wrong side.
func (in *Inst) check() error {
	if in.Op == x86.AXCHGL || in.Op == x86.ACRC32B || in.Op == x86.AADJSP {
		return errors.New("the encoder cannot be trusted with this opcode")
	}
	operands := in.operands()
	for i := range operands {
		switch o := &operands[i]; o.Kind {
		case Immediate:
			if least, most := in.immediateRange(); o.Value < least || o.Value > most {
				return errors.New("the immediate does not fit")
			}
		case Memory:
			if o.Value != int64(int32(o.Value)) {
				return errors.New("the displacement does not fit")
			}
			if o.Index == isa.RSP {
				return errors.New("rsp cannot be an index")
			}
		case Function:
			if in.Op != obj.ACALL && in.Op != obj.AJMP || o.Symbol == nil {
				return errors.New("only call and jmp can go to a function")
			}
		case Place:
			return errors.New("only a jump can go to a label")
		}
	}
	return nil
}

func (in *Inst) immediateRange() (least, most int64) {
	switch in.Op {
	case x86.AMOVQ:
		if in.Operands[1].Kind == Register && in.Operands[0].Symbol == nil {
			return math.MinInt64, math.MaxInt64
		}
	case x86.AMOVB, x86.AADDB, x86.ASUBB, x86.AANDB, x86.AORB, x86.AXORB, x86.ACMPB, x86.ATESTB:
		return math.MinInt8, math.MaxUint8
	case x86.AMOVW, x86.AADDW, x86.ASUBW, x86.AANDW, x86.AORW, x86.AXORW, x86.ACMPW, x86.ATESTW:
		return math.MinInt16, math.MaxUint16
	}
	return math.MinInt32, math.MaxInt32
}
