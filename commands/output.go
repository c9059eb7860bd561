package commands

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/redact"
	"openclaw/internal/ui/terminal"
)

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// output sends results to stdout and everything else to stderr.
type output struct {
	stdout            io.Writer
	results, messages *terminal.Printer
	secrets           *redact.Set
	// verbose lets debug lines into the log.
	verbose bool
	// announce is for engine.Options.
	announce func(*diag.Diagnostic)
}

func newOutput(options Options) *output {
	o := &output{
		secrets:  new(redact.Set),
		stdout:   options.Stdout,
		results:  terminal.NewPrinter(options.Stdout, os.Getenv),
		messages: terminal.NewPrinter(options.Stderr, os.Getenv),
	}
	o.results.Secrets, o.messages.Secrets = o.secrets, o.secrets
	o.announce = announceEngine(o.messages.Diagnostic)
	return o
}

// json prints a value as the host prints it.
func (o *output) json(value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	parsed := new(jsonedit.Value)
	if err := parsed.UnmarshalJSON(data); err != nil {
		return err
	}
	_, err = o.stdout.Write(jsonedit.Format(o.secrets.Value(parsed)))
	return err
}

func (o *output) diagnostics(list []*diag.Diagnostic) {
	o.messages.Diagnostics(list)
}

var diffStyles = map[byte]terminal.Style{'+': terminal.Green, '-': terminal.Red, '@': terminal.Cyan, ' ': terminal.Dim}

func (o *output) diff(text string) {
	for line := range strings.Lines(text) {
		o.messages.Linef("%s", o.messages.Paint(diffStyles[line[0]], strings.TrimSuffix(line, "\n")))
	}
}

// traceText is a stack with its causes, for a report.
func (o *output) traceText(trace diag.Trace, shown diag.Position) string {
	var text strings.Builder
	printer := terminal.NewPrinter(&text, func(string) string { return "" })
	printer.Secrets = o.secrets
	printer.Trace("", trace, shown)
	return text.String()
}

func (o *output) failure(err error, asJSON bool) {
	if errors.Is(err, errReported) {
		return
	}
	problem := diag.From(err, "failed")
	if errors.Is(err, context.Canceled) {
		problem = diag.Errorf("interrupted", "interrupted")
	}
	o.messages.Diagnostic(problem)
	if asJSON {
		o.failureJSON(problem.Message, problem)
	}
}

// failureJSON prints the host's form of a failure, followed by our diagnostics.
func (o *output) failureJSON(message string, problems ...*diag.Diagnostic) {
	type hostError struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}
	_ = o.json(struct {
		OK          bool               `json:"ok"`
		Error       hostError          `json:"error"`
		Diagnostics []*diag.Diagnostic `json:"diagnostics"`
	}{false, hostError{"cli_error", message}, problems})
}
