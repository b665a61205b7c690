package runtime_test

import (
	"fmt"

	"example.com/minic/runtime"
)

func Example() {
	header, _ := runtime.HeaderOf("printf")
	source, _ := runtime.SourceOf("printf")
	fmt.Println(header, source.Path)
	// Output: stdio.h lib/stdio/printf.mc
}
