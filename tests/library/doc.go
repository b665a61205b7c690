// Package library tests MiniC's standard library by building and running the programs in testdata.
//
// The programs at its top have their output recorded beside them, and those in process/ show how
// a program meets the system; both need only Go. Where gcc is installed, the seeded programs in
// random/ are compared with glibc line by line, and accuracy/ measures the mathematical functions.
// A longer campaign is
//
//	go test ./tests/library -run 'Glibc|Accuracy' -seed 7 -cases 100000
package library
