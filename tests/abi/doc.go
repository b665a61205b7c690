// Package abi tests minic's calling convention against other compilers. It generates
// functions with random signatures in one file and their callers in another, compiles one
// file with minic and the other with gcc or clang, and runs the linked program.
package abi
