// Package outside lets another program be the register allocator.
//
// In goes a round of the allocator, which the program gets on its standard input as a colouring
// problem of package problem. Out comes the colouring that it prints, once that is known to be
// legal, or an error that says what went wrong and where the request has been saved.
package outside

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/google/shlex"

	"example.com/minic/frontend/diag"
	"example.com/minic/ir"
	"example.com/minic/lab/problem"
	"example.com/minic/regalloc"
)

// DefaultTimeout is how long a new Command may take over one request.
const DefaultTimeout = 10 * time.Second

// MaxRounds is how often a command may be asked about one class of one function.
const MaxRounds = 100

// Command is a program that allocates registers. It is started afresh for each request.
type Command struct {
	Timeout time.Duration
	// Stderr receives the program's standard error.
	Stderr io.Writer
	// Env is the program's environment, or nil for ours.
	Env []string
	// SaveDir is where a request that fails is saved; "" is the folder for temporary files.
	SaveDir string

	line  string
	words []string
}

// New splits line into words, with the quoting of a shell and nothing else of one.
func New(line string) (*Command, error) {
	words, err := shlex.Split(line)
	if err != nil {
		return nil, fmt.Errorf("cannot split the allocator command into words: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("the allocator command is empty")
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("cannot run the allocator command: %w", err)
	}
	return &Command{Timeout: DefaultTimeout, Stderr: os.Stderr, line: line, words: words}, nil
}

// Allocate does the work of [regalloc.Options.Outside] for a function whose positions are in
// sources. The error is a [diag.List].
func (c *Command) Allocate(round *regalloc.Round, sources *ir.Sources) ([]int, error) {
	p := problem.FromRound(round, problem.Colouring, sources)
	request := p.JSON()
	colors, faults := c.ask(p, request)
	if faults != nil {
		pos := round.Func.Pos
		return nil, c.report(p, request, faults, diag.Location{File: sources.File(pos.File).Name, Line: int(pos.Line)})
	}
	return colors, nil
}

// ask returns the program's colouring, or else what it did wrong: a predicate, then any details.
func (c *Command) ask(p *problem.Problem, request []byte) (colors []int, faults []string) {
	if p.Round > MaxRounds {
		return nil, []string{fmt.Sprintf("does not converge: it is still spilling after %d rounds", MaxRounds)}
	}
	output, err := c.run(request)
	if err != nil {
		return nil, []string{err.Error()}
	}
	answer, err := problem.ParseAnswer("its output", output)
	if list, ok := errors.AsType[diag.List](err); ok {
		hint := fmt.Sprintf(`an answer is like {"registers": {"x": %q}}, and anything else belongs on standard error`, p.Registers[0])
		if strings.TrimSpace(output) != "" {
			hint = fmt.Sprintf("it begins %.60q; %s", output, hint)
		}
		return nil, []string{"printed no answer", fmt.Sprintf("%v: %s", list[0].Location, list[0].Message), hint}
	}
	if colors, faults = p.Colors(answer); faults != nil {
		return nil, append([]string{"gave a wrong answer"}, faults...)
	}
	return colors, nil
}

func (c *Command) run(request []byte) (string, error) {
	ctx, stop := context.WithTimeoutCause(context.Background(), c.Timeout, fmt.Errorf("gave no answer within %v", c.Timeout))
	defer stop()
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	output := &limitedBuffer{limit: 1<<20 + 8*len(request), abandon: abandon}
	cmd := exec.CommandContext(ctx, c.words[0], c.words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(request), output, c.Stderr
	cmd.Env = c.Env
	cmd.WaitDelay = time.Second // a child that it leaves behind may hold the pipes open
	err := cmd.Run()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return output.text.String(), nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	}
	return "", fmt.Errorf("failed (%w)", err)
}

// A limitedBuffer stops a program that prints without end.
type limitedBuffer struct {
	text    strings.Builder
	limit   int
	abandon func(cause error)
}

func (b *limitedBuffer) Write(data []byte) (int, error) {
	if b.text.Len()+len(data) > b.limit {
		err := fmt.Errorf("printed over %d bytes, far more than an answer needs", b.limit)
		b.abandon(err)
		return 0, err
	}
	return b.text.Write(data)
}

func (c *Command) report(p *problem.Problem, request []byte, faults []string, where diag.Location) error {
	const mostDetails = 5
	d := diag.Diagnostic{Location: where}
	d.Message = fmt.Sprintf("the allocator command %s on %s (%s registers, round %d)", faults[0], p.Function, p.Class, p.Round)
	notes := faults[1:]
	if len(notes) > mostDetails {
		notes = append(notes[:mostDetails], fmt.Sprintf("and %d more, which minic grade lists", len(notes)-mostDetails))
	}
	if path, err := c.save(request); err != nil {
		notes = append(notes, "the request could not be saved: "+err.Error())
	} else {
		notes = append(notes, fmt.Sprintf("the request is saved; to replay it: %s < %s > answer.json; minic grade %[2]s answer.json", c.line, path))
	}
	for _, note := range notes {
		d.Notes = append(d.Notes, diag.Diagnostic{Severity: diag.Note, Message: note})
	}
	return diag.List{d}
}

func (c *Command) save(request []byte) (path string, err error) {
	file, err := os.CreateTemp(c.SaveDir, "minic-request-*.json")
	if err != nil {
		return "", err
	}
	_, err = file.Write(request)
	return file.Name(), errors.Join(err, file.Close())
}
