// Package e2e tests the minic command as people use it: it builds the command, and runs it and
// the programs that it makes. Each testdata/*/NAME.mc or NAME.ir must print its NAME.out.
package e2e
