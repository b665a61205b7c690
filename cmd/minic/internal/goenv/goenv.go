// Package goenv hides the Go toolchain's settings from golang-asm, which ends the process, before
// main, on a value that it does not know, such as GOARM=7,softfloat.
//
// Go initialises packages in the order of their import paths, as soon as their imports allow. This
// one sorts before golang-asm's and imports only syscall, so it runs first.
package goenv

import "syscall"

var hidden = hide("GOARCH", "GOARM", "GOMIPS", "GOMIPS64", "GOOS", "GOPPC64", "GOWASM", "GO386")

func hide(names ...string) (settings []string) {
	for _, name := range names {
		if value, set := syscall.Getenv(name); set && syscall.Unsetenv(name) == nil {
			settings = append(settings, name+"="+value)
		}
	}
	return settings
}

// Original returns the environment that minic was started with, for the programs that it runs.
func Original() []string { return append(syscall.Environ(), hidden...) }
