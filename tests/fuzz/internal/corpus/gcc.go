package corpus

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Result is what a program printed, and why it did not exit with status 0.
type Result struct {
	Output string
	Err    error
}

// ErrTooSlow says that a program used more than 50 ms of processor time.
var ErrTooSlow = errors.New("the program runs for too long")

const tooSlowStatus = 99

// batchMain runs the program that its argument numbers. It limits processor time, which,
// unlike the clock's, does not depend on what else the machine is doing.
const batchMain = `
#include <signal.h>
#include <sys/time.h>
int atoi(const char *);
void _Exit(int);
const char *__asan_default_options(void) { return "detect_leaks=0"; }
static void give_up(int signal) { _Exit(%d); }
int main(int argc, char **argv) {
	static int (*const mains[])(void) = {%s};
	signal(SIGVTALRM, give_up);
	setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, 0);
	return mains[atoi(argv[1])]();
}
`

// sharedWords are the keywords and library names that programs use. Every other name is
// taken to be a program's own.
const sharedWords = `_Bool _Complex _Noreturn auto break case char const continue default do double else enum extern float for goto
	if inline int long register restrict return short signed sizeof static struct switch typedef union
	unsigned void volatile while putchar printf memcmp memcpy memmove memset sqrt sqrtf fabs fabsf
	malloc calloc free exit strlen abs labs va_list va_start va_arg va_copy va_end
	__typeof__ __attribute__ packed _Alignas jmp_buf setjmp longjmp __builtin_alloca`

// Sanitizers are flags with which a program that has undefined behaviour fails to compile or to run.
const Sanitizers = "-fsanitize=undefined,address,float-cast-overflow -fno-sanitize-recover=all " +
	"-Werror=uninitialized -Werror=return-type -Werror=int-conversion"

// RunWithGCC compiles the programs, all in one run of gcc -O0 with the extra flags, and runs
// each in a process of its own. Of the preprocessor they may use only #include and #pragma.
func RunWithGCC(programs []string, flags string) ([]Result, error) {
	folder, err := os.MkdirTemp("", "minic-gcc")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "batch")
	// Without -frounding-math gcc turns 0.0 - (double)i into a negation, which gives -0.0.
	gcc := exec.Command("gcc", slices.Concat([]string{"-O0", "-std=gnu17", "-pipe", "-fno-pie", "-no-pie",
		"-fno-asynchronous-unwind-tables", "-frounding-math"}, strings.Fields(flags), []string{"-o", binary, "-xc", "-", "-lm"})...)
	gcc.Stdin = strings.NewReader(combine(programs))
	if messages, err := gcc.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("gcc: %w\n%s", err, messages)
	}
	results := make([]Result, len(programs))
	for i := range results {
		output, err := exec.Command(binary, strconv.Itoa(i)).Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			err = fmt.Errorf("%w\n%s", err, exit.Stderr)
			if exit.ExitCode() == tooSlowStatus {
				err = ErrTooSlow
			}
		}
		results[i] = Result{string(output), err}
	}
	return results, nil
}

// combine makes one file of the programs, by giving each one's names a suffix of its own.
func combine(programs []string) string {
	token := regexp.MustCompile(`#(?:include|pragma).*|"(?:\\.|[^"\\])*"|[0-9][\w.]*|\w+`)
	shared := strings.Fields(sharedWords)
	var text, mains strings.Builder
	for i, program := range programs {
		suffix := "_in" + strconv.Itoa(i)
		fmt.Fprintf(&mains, "main%s, ", suffix)
		fmt.Fprintf(&text, "\n#line 1 \"program%d\"\n", i)
		text.WriteString(token.ReplaceAllStringFunc(program, func(word string) string {
			if isName := word[0] > '9'; isName && !slices.Contains(shared, word) {
				return word + suffix
			}
			return word
		}))
	}
	fmt.Fprintf(&text, batchMain, tooSlowStatus, mains.String())
	return text.String()
}
