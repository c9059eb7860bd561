package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"openclaw/internal/bundle"
	"openclaw/internal/diag"
	"openclaw/internal/pluginpath"
)

// thrown is a JavaScript exception as the host script describes it.
type thrown struct {
	// Text is the value as a string, such as "TypeError: x is not a function".
	Text  string `json:"text"`
	Stack string `json:"stack"`
	// Classes are the error's class and its ancestors, whose constructors are not where it was thrown.
	Classes []string `json:"classes"`
	// Report counts into Session.reports from 1.
	Report int `json:"report"`
	// Code and Fix are set on errors that the host script raises about the plugin.
	Code string `json:"code"`
	Fix  string `json:"fix"`
}

var framePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s+at (?:(.*?) \()?(.+?):(\d+):(\d+)\)?\s*$`)
})

func (s *Session) explain(t *thrown) *diag.Diagnostic {
	problem := limitBehind(t.Text)
	switch {
	case problem != nil:
	case t.Report > 0 && t.Report <= len(s.reports):
		problem = s.reports[t.Report-1]
	case t.Code != "":
		problem = diag.Errorf(t.Code, "%s", t.Text)
		problem.Fix = t.Fix
	default:
		problem = diag.Errorf("plugin-threw", "%s", t.Text)
	}
	if problem.File == "" || !s.isOwn(problem.File) {
		s.place(problem, t)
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
	}
	if problem.File != own.File {
		problem.Position = own
	}
}

func (s *Session) isOwn(file string) bool {
	m := s.loader.Loaded(file)
	return m != nil && m.Origin == bundle.Own
}

// Locate returns the place in the author's source that a stack passes through. It works after Close too.
func (s *Session) Locate(stack string) diag.Position {
	if s.Abandoned() {
		return diag.Position{}
	}
	return s.locate(stack)
}

// locate returns the innermost place in a stack that is in the author's source, or else in any file.
func (s *Session) locate(stack string, skippedFunctions ...string) diag.Position {
	var outside func() diag.Position
	for text := range strings.Lines(stack) {
		frame := framePattern().FindStringSubmatch(text)
		if frame == nil || slices.Contains(skippedFunctions, strings.TrimPrefix(frame[1], "new ")) {
			continue
		}
		m := s.loader.Loaded(frame[2])
		line, _ := strconv.Atoi(frame[3])
		column, _ := strconv.Atoi(frame[4])
		switch {
		case m == nil || m.Origin == bundle.Host:
		case m.Origin == bundle.Own:
			return m.Position(line, column)
		case outside == nil:
			outside = func() diag.Position { return m.Position(line, column) }
		}
	}
	if outside == nil {
		return diag.Position{}
	}
	return outside()
}

// DefaultExportPosition returns where a loaded entry exports its plugin, or else the start of the file.
func (s *Session) DefaultExportPosition(entry string) diag.Position {
	if s.Abandoned() {
		return diag.Position{File: entry}
	}
	if m := s.loader.Loaded(pluginpath.Real(entry)); m != nil {
		return m.DefaultExportPosition()
	}
	return diag.Position{File: entry}
}
