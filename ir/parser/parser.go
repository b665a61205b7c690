// Package parser reads the text form of the IR.
package parser

import "example.com/minic/ir"

// Parse reads a module in the text form and verifies it. The error, if any, is an *ir.Error.
func Parse(name, text string) (*ir.Module, error) { return ParseWith(new(ir.Sources), name, text) }

// ParseWith is like Parse, for a module that will be linked with others that have those sources.
func ParseWith(sources *ir.Sources, name, text string) (*ir.Module, error) {
	return sources.Parse(name, text)
}
