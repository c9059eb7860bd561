package engine

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/project/pluginpath"
)

var framePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s+at (?:async )?(?:(.*?) \()?(.+?):(\d+):(\d+)\)?\s*$`)
})

// A frame is a place in the code of a module that is not our own.
type frame struct {
	module       *bundle.Module
	function     string
	line, column int
}

func (s *Session) parseFrame(text string, skippedFunctions []string) (frame, bool) {
	fields := framePattern().FindStringSubmatch(text)
	if fields == nil || slices.Contains(skippedFunctions, strings.TrimPrefix(fields[1], "new ")) {
		return frame{}, false
	}
	f := frame{module: s.loader.Loaded(withoutFileScheme(fields[2])), function: fields[1]}
	f.line, _ = strconv.Atoi(fields[3])
	f.column, _ = strconv.Atoi(fields[4])
	return f, f.module != nil && f.module.Origin != bundle.Host
}

// Locate returns the place in the author's source that a stack passes through. It works after Close too.
func (s *Session) Locate(stack string) diag.Position {
	if s.Abandoned() {
		return diag.Position{}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.locate(stack)
}

// locate returns the innermost place in a stack that is in the author's source, or else in any file.
func (s *Session) locate(stack string, skippedFunctions ...string) diag.Position {
	var outside *frame
	for text := range strings.Lines(stack) {
		f, ok := s.parseFrame(text, skippedFunctions)
		switch {
		case !ok:
		case f.module.Origin == bundle.Own:
			// A frame in one of esbuild's helpers maps to no line, and its caller does.
			if position := f.module.Position(f.line, f.column); position.Line > 0 {
				return position
			}
		case outside == nil:
			outside = &f
		}
	}
	if outside == nil {
		return diag.Position{}
	}
	return outside.module.Position(outside.line, outside.column)
}

func (s *Session) locateInterrupt(stack string) diag.Position {
	innermost, _, _ := strings.Cut(stack, "\n")
	if f, ok := s.parseFrame(innermost, nil); ok && f.module.Origin == bundle.Own {
		return f.module.LoopPosition(f.line, f.column)
	}
	return s.locate(stack)
}

// DefaultExportPosition returns where a loaded entry exports its plugin, or else the start of the file.
func (s *Session) DefaultExportPosition(entry string) diag.Position {
	if !s.Abandoned() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if m := s.loader.Loaded(pluginpath.Real(entry)); m != nil {
			return m.DefaultExportPosition()
		}
	}
	return diag.Position{File: entry}
}
