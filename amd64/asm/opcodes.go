package asm

import (
	"strings"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"
)

// The conditional opcodes, by isa.Condition.
var (
	setIf = [16]obj.As{
		x86.ASETOS, x86.ASETOC, x86.ASETCS, x86.ASETCC, x86.ASETEQ, x86.ASETNE, x86.ASETLS, x86.ASETHI,
		x86.ASETMI, x86.ASETPL, x86.ASETPS, x86.ASETPC, x86.ASETLT, x86.ASETGE, x86.ASETLE, x86.ASETGT,
	}
	moveIf32 = [16]obj.As{
		x86.ACMOVLOS, x86.ACMOVLOC, x86.ACMOVLCS, x86.ACMOVLCC, x86.ACMOVLEQ, x86.ACMOVLNE, x86.ACMOVLLS, x86.ACMOVLHI,
		x86.ACMOVLMI, x86.ACMOVLPL, x86.ACMOVLPS, x86.ACMOVLPC, x86.ACMOVLLT, x86.ACMOVLGE, x86.ACMOVLLE, x86.ACMOVLGT,
	}
	moveIf64 = [16]obj.As{
		x86.ACMOVQOS, x86.ACMOVQOC, x86.ACMOVQCS, x86.ACMOVQCC, x86.ACMOVQEQ, x86.ACMOVQNE, x86.ACMOVQLS, x86.ACMOVQHI,
		x86.ACMOVQMI, x86.ACMOVQPL, x86.ACMOVQPS, x86.ACMOVQPC, x86.ACMOVQLT, x86.ACMOVQGE, x86.ACMOVQLE, x86.ACMOVQGT,
	}
)

// sseOpcodes gives the SSE form of each VEX opcode that has one.
var sseOpcodes = [x86.ALAST & obj.AMask]obj.As{
	x86.AVMOVSS & obj.AMask: x86.AMOVSS, x86.AVMOVSD & obj.AMask: x86.AMOVSD,
	x86.AVMOVAPS & obj.AMask: x86.AMOVAPS, x86.AVMOVUPS & obj.AMask: x86.AMOVUPS,
	x86.AVMOVD & obj.AMask: x86.AMOVL, x86.AVMOVQ & obj.AMask: x86.AMOVQ,

	x86.AVADDSS & obj.AMask: x86.AADDSS, x86.AVADDSD & obj.AMask: x86.AADDSD,
	x86.AVADDPS & obj.AMask: x86.AADDPS, x86.AVADDPD & obj.AMask: x86.AADDPD,
	x86.AVSUBSS & obj.AMask: x86.ASUBSS, x86.AVSUBSD & obj.AMask: x86.ASUBSD,
	x86.AVSUBPS & obj.AMask: x86.ASUBPS, x86.AVSUBPD & obj.AMask: x86.ASUBPD,
	x86.AVMULSS & obj.AMask: x86.AMULSS, x86.AVMULSD & obj.AMask: x86.AMULSD,
	x86.AVMULPS & obj.AMask: x86.AMULPS, x86.AVMULPD & obj.AMask: x86.AMULPD,
	x86.AVDIVSS & obj.AMask: x86.ADIVSS, x86.AVDIVSD & obj.AMask: x86.ADIVSD,
	x86.AVDIVPS & obj.AMask: x86.ADIVPS, x86.AVDIVPD & obj.AMask: x86.ADIVPD,
	x86.AVMINSS & obj.AMask: x86.AMINSS, x86.AVMINSD & obj.AMask: x86.AMINSD,
	x86.AVMINPS & obj.AMask: x86.AMINPS, x86.AVMINPD & obj.AMask: x86.AMINPD,
	x86.AVMAXSS & obj.AMask: x86.AMAXSS, x86.AVMAXSD & obj.AMask: x86.AMAXSD,
	x86.AVMAXPS & obj.AMask: x86.AMAXPS, x86.AVMAXPD & obj.AMask: x86.AMAXPD,
	x86.AVSQRTSS & obj.AMask: x86.ASQRTSS, x86.AVSQRTSD & obj.AMask: x86.ASQRTSD,
	x86.AVSQRTPS & obj.AMask: x86.ASQRTPS, x86.AVSQRTPD & obj.AMask: x86.ASQRTPD,
	x86.AVCMPSS & obj.AMask: x86.ACMPSS, x86.AVCMPSD & obj.AMask: x86.ACMPSD,
	x86.AVCMPPS & obj.AMask: x86.ACMPPS, x86.AVCMPPD & obj.AMask: x86.ACMPPD,

	x86.AVANDPS & obj.AMask: x86.AANDPS, x86.AVANDNPS & obj.AMask: x86.AANDNPS,
	x86.AVORPS & obj.AMask: x86.AORPS, x86.AVXORPS & obj.AMask: x86.AXORPS,
	x86.AVUCOMISS & obj.AMask: x86.AUCOMISS, x86.AVUCOMISD & obj.AMask: x86.AUCOMISD,

	x86.AVPADDB & obj.AMask: x86.APADDB, x86.AVPADDW & obj.AMask: x86.APADDW, x86.AVPMULLW & obj.AMask: x86.APMULLW,
	x86.AVPSUBB & obj.AMask: x86.APSUBB, x86.AVPSUBW & obj.AMask: x86.APSUBW,
	x86.AVPADDD & obj.AMask: x86.APADDL, x86.AVPADDQ & obj.AMask: x86.APADDQ,
	x86.AVPSUBD & obj.AMask: x86.APSUBL, x86.AVPSUBQ & obj.AMask: x86.APSUBQ,
	x86.AVPAND & obj.AMask: x86.APAND, x86.AVPANDN & obj.AMask: x86.APANDN,
	x86.AVPOR & obj.AMask: x86.APOR, x86.AVPXOR & obj.AMask: x86.APXOR,
	x86.AVPCMPEQD & obj.AMask: x86.APCMPEQL, x86.AVPCMPGTD & obj.AMask: x86.APCMPGTL,
	x86.AVPSLLD & obj.AMask: x86.APSLLL, x86.AVPSLLQ & obj.AMask: x86.APSLLQ,
	x86.AVPSRLD & obj.AMask: x86.APSRLL, x86.AVPSRLQ & obj.AMask: x86.APSRLQ,
	x86.AVPSRAD & obj.AMask: x86.APSRAL, x86.AVPMULUDQ & obj.AMask: x86.APMULULQ,
	x86.AVPUNPCKLBW & obj.AMask: x86.APUNPCKLBW, x86.AVPUNPCKLWD & obj.AMask: x86.APUNPCKLWL,
	x86.AVPUNPCKLDQ & obj.AMask: x86.APUNPCKLLQ, x86.AVPSHUFD & obj.AMask: x86.APSHUFD,
	x86.AVPACKSSDW & obj.AMask: x86.APACKSSLW, x86.AVPACKUSWB & obj.AMask: x86.APACKUSWB,
	x86.AVPMADDWD & obj.AMask: x86.APMADDWL,

	x86.AVCVTSI2SSL & obj.AMask: x86.ACVTSL2SS, x86.AVCVTSI2SSQ & obj.AMask: x86.ACVTSQ2SS,
	x86.AVCVTSI2SDL & obj.AMask: x86.ACVTSL2SD, x86.AVCVTSI2SDQ & obj.AMask: x86.ACVTSQ2SD,
	x86.AVCVTTSS2SI & obj.AMask: x86.ACVTTSS2SL, x86.AVCVTTSS2SIQ & obj.AMask: x86.ACVTTSS2SQ,
	x86.AVCVTTSD2SI & obj.AMask: x86.ACVTTSD2SL, x86.AVCVTTSD2SIQ & obj.AMask: x86.ACVTTSD2SQ,
	x86.AVCVTSS2SD & obj.AMask: x86.ACVTSS2SD, x86.AVCVTSD2SS & obj.AMask: x86.ACVTSD2SS,
	x86.AVCVTDQ2PS & obj.AMask: x86.ACVTPL2PS, x86.AVCVTTPS2DQ & obj.AMask: x86.ACVTTPS2PL,
}

// opcode returns golang-asm's opcode for in, or obj.AXXX if it has none.
func (in *Inst) opcode() obj.As {
	switch {
	case in.SSE:
		return sseOpcodes[in.Op&obj.AMask]
	case in.Op == SetIf:
		return setIf[in.Cond]
	case in.Op == MoveIf && in.Operands[1].Size == 8:
		return moveIf64[in.Cond]
	case in.Op == MoveIf:
		return moveIf32[in.Cond]
	}
	return in.Op
}

// mnemonic returns the name that GNU as knows in by. Most of Go's names differ only in case.
func (in *Inst) mnemonic() string {
	switch in.Op {
	case Jump:
		return "jmp"
	case JumpIf:
		return "j" + in.Cond.String()
	case SetIf:
		return "set" + in.Cond.String()
	case MoveIf:
		return "cmov" + in.Cond.String()
	case x86.ACDQ:
		return "cltd"
	case x86.ACQO:
		return "cqto"
	case x86.AIMUL3L:
		return "imull"
	case x86.AIMUL3Q:
		return "imulq"
	}
	name := strings.ToLower(in.Op.String())
	switch in.Op {
	case x86.AMOVBLZX, x86.AMOVWLZX, x86.AMOVBLSX, x86.AMOVWLSX, x86.AMOVBQSX, x86.AMOVWQSX, x86.AMOVLQSX:
		return "mov" + name[5:6] + name[3:5] // movblzx is movzbl
	}
	if in.SSE {
		return name[1:]
	}
	return name
}
