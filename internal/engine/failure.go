package engine

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
)

// interruption is the error with which QuickJS stops a script.
const interruption = "InternalError: interrupted"

// thrown is a JavaScript exception as the host script describes it.
type thrown struct {
	// Text is the value as a string, such as "TypeError: x is not a function".
	Text    string `json:"text"`
	Name    string `json:"name"`
	Message string `json:"message"`
	Stack   string `json:"stack"`
	// Classes are the error's class and its ancestors, whose constructors are not where it was thrown.
	Classes []string `json:"classes"`
	// Causes are the error's cause and, for an AggregateError, its errors.
	Causes []*thrown `json:"causes"`
	// Report counts into Session.reports from 1.
	Report int `json:"report"`
	// Code and Fix are set on errors that the host script raises about the plugin.
	Code string `json:"code"`
	Fix  string `json:"fix"`
	// ExitCode is set if the error stands for process.exit, and Delivered if a call has already failed with it.
	ExitCode  *int `json:"exitCode"`
	Delivered bool `json:"delivered"`
}

// Thrown is the failure of a call in a live session, with the error's own name and message.
type Thrown struct {
	Problem       *diag.Diagnostic
	Name, Message string
	// ExitCode is set if the plugin called process.exit.
	ExitCode *int
}

func (t *Thrown) Error() string { return t.Problem.Error() }

func (t *Thrown) Unwrap() error { return t.Problem }

func (t *thrown) isAbort() bool {
	return t.Name == "AbortError"
}

// explainSafely is explain for use outside a handler.
func (s *Session) explainSafely(t *thrown) *diag.Diagnostic {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.explain(t)
}

func (s *Session) explain(t *thrown) *diag.Diagnostic {
	if s.live != nil && t.Text == interruption {
		return s.live.passedLimit().At(s.locateInterrupt(t.Stack))
	}
	problem := s.limitBehind(t.Text)
	switch {
	case problem != nil:
	case t.Report > 0 && t.Report <= len(s.reports):
		problem = new(*s.reports[t.Report-1])
	case t.Code != "":
		problem = diag.Errorf(t.Code, "%s", t.Text)
		problem.Fix, problem.Detail = t.Fix, t.Text
	default:
		problem = diag.Errorf("plugin-threw", "%s", t.Text)
		problem.Thrown, problem.Detail = t.Name, t.Text
	}
	if problem.File == "" || !s.isOwn(problem.File) {
		s.place(problem, t)
	}
	if problem.Thrown != "" {
		problem.Detail = withCallee(t.Text, problem.Position)
		problem.Message = problem.Detail
	}
	problem.Trace = s.traceOf(t)
	return suggestNode(problem)
}

// refuseSyntax reports code that the engine would not compile.
func (s *Session) refuseSyntax(text, stack string) error {
	problem := s.limitBehind(text)
	if problem == nil {
		problem = diag.Errorf("syntax-error", "syntax error: %s", strings.TrimPrefix(text, "SyntaxError: "))
	}
	return s.report(problem.At(s.locate(stack)))
}

// suggestNode adds the remedy for what only the embedded engine cannot do.
func suggestNode(problem *diag.Diagnostic) *diag.Diagnostic {
	if problem.Code == "unsupported-builtin" || problem.Code == "native-addon" {
		problem.Fix = "Use --engine node, which runs the plugin on Node.js and does not confine it."
	}
	return problem
}

// place points a problem at the author's own line, and mentions a dependency in which it arose.
func (s *Session) place(problem *diag.Diagnostic, t *thrown) {
	own := s.locate(t.Stack, t.Classes...)
	if own.File == "" {
		return
	}
	if problem.File != "" && problem.File != own.File {
		problem.Message += " (in " + problem.Where() + ")"
		problem.Related = []diag.Position{problem.Position}
	}
	if problem.File != own.File {
		problem.Position = own
	}
}

func (s *Session) isOwn(file string) bool {
	m := s.loader.Loaded(file)
	return m != nil && m.Origin == bundle.Own
}

// importedCallee is how V8 quotes the call of an imported name in transformed code.
var importedCallee = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(0 , import_[\w$]+\.([\w$]+)\)`) })

// withCallee makes an engine's error name what was called as the author wrote it. QuickJS says only "not a function", so the line is read.
func withCallee(text string, at diag.Position) string {
	what, isBare := strings.CutPrefix(text, "TypeError: not a ")
	line := []rune(at.LineText)
	if !isBare || at.Column < 1 || at.Column > len(line) {
		return importedCallee().ReplaceAllString(text, "$1")
	}
	inCallee := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$.?#", r)
	}
	start, end := at.Column-1, at.Column-1
	for start > 0 && inCallee(line[start-1]) {
		start--
	}
	for end < len(line) && inCallee(line[end]) {
		end++
	}
	if start < end && end < len(line) && line[end] == '(' {
		return "TypeError: " + strings.Trim(string(line[start:end]), ".?") + " is not a " + what
	}
	return text
}
