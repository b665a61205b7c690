// Package token defines MiniC's tokens and the table that holds their spellings.
package token

import (
	"slices"
	"strings"
)

// Pos is a position in a translation unit, which a source.Map turns into a file, line and column.
// Zero is no position.
type Pos uint32

// Token is small and free of pointers, so that it travels in registers and the collector ignores it.
type Token struct {
	Kind  Kind
	Flags Flags
	Pos   Pos
	Text  uint32 // the Name of an identifier or keyword, the number of a literal in the Table, or digraph
}

// digraph is the Text of a punctuator that was written in its other spelling, such as <: for [.
const digraph = 1

var digraphs = [...]string{LBracket: "<:", RBracket: ":>", LBrace: "<%", RBrace: "%>", Hash: "%:", HashHash: "%:%:"}

// Name returns the interned spelling of an identifier.
func (t Token) Name() Name { return Name(t.Text) }

// Flags say what came before a token, and what the preprocessor may do with it.
type Flags uint8

// The flags.
const (
	LineStart Flags = 1 << iota // first on its line
	Spaced                      // after white space
	NoExpand                    // a macro's name met inside its own expansion
)

// Kind is the class of a token.
type Kind uint8

// The kinds. Keywords are Ident until they leave the preprocessor.
const (
	EOF       Kind = iota
	EndOfLine      // only inside a directive
	Ident
	Number
	CharLiteral
	StringLiteral
	Invalid     // a stray character or an unclosed quote: an error only if it reaches the parser
	Param       // in a macro's body; Text is the parameter's index
	Unpasted    // a Param that is expanded even next to ##, whose real operand is a __VA_OPT__
	Stringize   // # and a Param
	Placemarker // an empty __VA_OPT__ in a macro's body, which is still an operand for ##
	Pragma      // a #pragma or _Pragma on its way through the preprocessor; Text is the literal of its words

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Dot
	Arrow
	Ellipsis
	Comma
	Semicolon
	Colon
	Question
	Hash
	HashHash
	Inc
	Dec
	Tilde
	Not
	OrOr
	AndAnd
	Eq
	Ne
	Lt
	Le
	Gt
	Ge

	Plus
	Minus
	Star
	Slash
	Percent
	Amp
	Pipe
	Caret
	Shl
	Shr

	Assign
	PlusAssign // the compound assignments are in the order of their operators
	MinusAssign
	StarAssign
	SlashAssign
	PercentAssign
	AmpAssign
	PipeAssign
	CaretAssign
	ShlAssign
	ShrAssign

	Break
	Case
	Continue
	Default
	Do
	Else
	For
	Goto
	If
	Return
	Switch
	While
	Sizeof
	Alignof
	StaticAssert
	FuncName
	Generic
	VaArg
	Offsetof
	TypesCompatible
	ChooseExpr
	Extension
	Asm

	Void // from here on a keyword begins a declaration
	Bool
	Char
	Short
	Int
	Long
	Float
	Double
	Signed
	Unsigned
	Struct
	Union
	Enum
	Const
	Volatile
	Restrict
	Typedef
	Extern
	Static
	Auto
	Register
	Inline
	Noreturn
	Alignas
	Attribute
	Typeof
	AutoType
	Refused // any keyword of a feature that MiniC leaves out

	kindCount
	firstKeyword = Break
)

var spellings = [kindCount]string{
	EOF: "end of file", EndOfLine: "end of line", Ident: "identifier",
	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}",
	Dot: ".", Arrow: "->", Ellipsis: "...", Comma: ",", Semicolon: ";", Colon: ":", Question: "?",
	Hash: "#", HashHash: "##", Inc: "++", Dec: "--", Tilde: "~", Not: "!", OrOr: "||", AndAnd: "&&",
	Eq: "==", Ne: "!=", Lt: "<", Le: "<=", Gt: ">", Ge: ">=",
	Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%", Amp: "&", Pipe: "|", Caret: "^",
	Shl: "<<", Shr: ">>", Assign: "=",
	PlusAssign: "+=", MinusAssign: "-=", StarAssign: "*=", SlashAssign: "/=", PercentAssign: "%=",
	AmpAssign: "&=", PipeAssign: "|=", CaretAssign: "^=", ShlAssign: "<<=", ShrAssign: ">>=",

	Break: "break", Case: "case", Continue: "continue", Default: "default", Do: "do", Else: "else",
	For: "for", Goto: "goto", If: "if", Return: "return", Switch: "switch", While: "while",
	Sizeof: "sizeof", Alignof: "_Alignof", StaticAssert: "_Static_assert",
	FuncName: "__func__", Generic: "_Generic", VaArg: "__builtin_va_arg", Offsetof: "__builtin_offsetof",
	TypesCompatible: "__builtin_types_compatible_p", ChooseExpr: "__builtin_choose_expr", Extension: "__extension__", Asm: "__asm__",
	Void: "void", Bool: "_Bool", Char: "char", Short: "short", Int: "int", Long: "long",
	Float: "float", Double: "double", Signed: "signed", Unsigned: "unsigned",
	Struct: "struct", Union: "union", Enum: "enum",
	Const: "const", Volatile: "volatile", Restrict: "restrict",
	Typedef: "typedef", Extern: "extern", Static: "static", Auto: "auto", Register: "register",
	Inline: "inline", Noreturn: "_Noreturn",
	Alignas: "_Alignas", Attribute: "__attribute__", Typeof: "__typeof__", AutoType: "__auto_type",
}

func (k Kind) String() string { return spellings[k] }

// IsWord reports whether k is an identifier or a keyword.
func (k Kind) IsWord() bool { return k == Ident || k >= firstKeyword }

// IsSpecifier reports whether k is a keyword that can begin a declaration.
func (k Kind) IsSpecifier() bool { return k >= Void }

// IsComparison reports whether k is one of == != < <= > >=.
func (k Kind) IsComparison() bool { return Eq <= k && k <= Ge }

// IsAssignment reports whether k is = or a compound assignment.
func (k Kind) IsAssignment() bool { return Assign <= k && k <= ShrAssign }

// Operator returns the operator of a compound assignment: + for +=.
func (k Kind) Operator() Kind { return k - PlusAssign + Plus }

var precedences = [kindCount]uint8{
	OrOr: 1, AndAnd: 2, Pipe: 3, Caret: 4, Amp: 5, Eq: 6, Ne: 6, Lt: 7, Le: 7, Gt: 7, Ge: 7,
	Shl: 8, Shr: 8, Plus: 9, Minus: 9, Star: 10, Slash: 10, Percent: 10,
}

// Precedence returns how tightly a binary operator binds, from 1 for ||, and 0 for any other token.
func (k Kind) Precedence() int { return int(precedences[k]) }

type punctuator struct {
	text  string
	token Token
}

// punctuators lists, by first byte and the longest first, every spelling of a punctuator.
var punctuators = func() (byFirst [256][]punctuator) {
	var all []punctuator
	for kind := LParen; kind < firstKeyword; kind++ {
		all = append(all, punctuator{spellings[kind], Token{Kind: kind}})
		if int(kind) < len(digraphs) && digraphs[kind] != "" {
			all = append(all, punctuator{digraphs[kind], Token{Kind: kind, Text: digraph}})
		}
	}
	slices.SortFunc(all, func(a, b punctuator) int { return len(b.text) - len(a.text) })
	for _, p := range all {
		byFirst[p.text[0]] = append(byFirst[p.text[0]], p)
	}
	return byFirst
}()

// Punctuator returns the longest punctuator that text begins with, and its length, or 0 if there is none.
func Punctuator(text string) (Token, int) {
	for _, p := range punctuators[text[0]] {
		if len(p.text) == 1 || p.text[1] == text[1] && strings.HasPrefix(text, p.text) {
			return p.token, len(p.text)
		}
	}
	return Token{Kind: Invalid}, 0
}

// IsParam reports whether k stands for a parameter in a macro's body.
func (k Kind) IsParam() bool { return Param <= k && k <= Stringize }
