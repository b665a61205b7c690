package corpus

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const (
	csmithOptions = "--no-argc --concise"
	// smallOptions make a program a fifth as long and ten times as quick to generate.
	smallOptions = "--max-funcs 4 --max-block-depth 4 --max-expr-complexity 8 --max-array-dim 2 --max-array-len-per-dim 6"
)

// csmithPrelude stands in for csmith.h, so that a case is one file that needs no header.
// It avoids printf, which would be half of the code to compile.
const csmithPrelude = `int putchar(int);
typedef signed char int8_t; typedef short int16_t; typedef int int32_t; typedef long int64_t;
typedef unsigned char uint8_t; typedef unsigned short uint16_t; typedef unsigned uint32_t; typedef unsigned long uint64_t;
static uint64_t crc32_context;
static void crc32_gentab(void) {}
static void platform_main_begin(void) {}
static void platform_main_end(uint64_t sum, int verbose) {
	for (int shift = 60; shift >= 0; shift -= 4) putchar("0123456789abcdef"[sum >> shift & 15]);
	putchar(10);
}
static void transparent_crc(uint64_t value, char *name, int verbose) {
	crc32_context = (crc32_context ^ crc32_context >> 29 ^ value) * 0x9e3779b97f4a7c15;
}
`

// Csmith returns a generator that runs csmith, at its default size for one seed in fullSizeEvery.
// Each program holds the functions that it uses from csmith's safe_math.h, which is in the folder headers.
func Csmith(headers string, fullSizeEvery int) func(seed int) (string, error) {
	safeMath := sync.OnceValues(func() ([][]string, error) { return readSafeMath(headers) })
	return func(seed int) (string, error) {
		functions, err := safeMath()
		if err != nil {
			return "", err
		}
		program, err := runCsmith(seed, seed%fullSizeEvery == 0)
		program = regexp.MustCompile(`.*if \(print_hash_value\) printf.*\n`).ReplaceAllString(program, "")
		prelude := csmithPrelude
		for _, function := range functions {
			if definition, name := function[0], function[1]; strings.Contains(program, name) {
				prelude += strings.Join(strings.Fields(definition), " ") + "\n"
			}
		}
		return strings.Replace(program, `#include "csmith.h"`, prelude, 1), err
	}
}

// readSafeMath returns the preprocessed definition and the name of each arithmetic function.
func readSafeMath(headers string) ([][]string, error) {
	gcc := exec.Command("gcc", "-E", "-P", "-I", headers, "-xc", "-")
	gcc.Stdin = strings.NewReader(`#include "csmith.h"`)
	text, err := gcc.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("reading csmith's headers: %w\n%s", err, text)
	}
	return regexp.MustCompile(`static \w+\s+\((safe_\w+)\)[^}]*}`).FindAllStringSubmatch(string(text), -1), nil
}

func runCsmith(seed int, fullSize bool) (string, error) {
	options := csmithOptions + " --seed " + strconv.Itoa(seed)
	if !fullSize {
		options += " " + smallOptions
	}
	folder, err := os.MkdirTemp("", "minic-csmith")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	csmith := exec.Command("csmith", strings.Fields(options)...)
	csmith.Dir = folder // it leaves a file, platform.info, where it runs
	program, err := csmith.Output()
	if err != nil {
		return "", fmt.Errorf("csmith %s: %w", options, err)
	}
	return string(program), nil
}
