package engine

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
)

// coverageTime is how long Node gets to say what it has run.
const coverageTime = 20 * time.Second

// A scriptCoverage is V8's count of the runs of one script's functions and blocks.
type scriptCoverage struct {
	URL       string
	Functions []struct{ Ranges []coveredRange }
}

type coveredRange struct{ StartOffset, EndOffset, Count int }

// countCoverage ends the process, and adds what it ran of the author's code to the counter.
func (c *child) countCoverage() {
	s, counter := c.session, c.session.options.Coverage
	scripts, err := c.takeCoverage()
	if err != nil {
		counter.Lose()
		return
	}
	runs := map[string][][]int{}
	for _, script := range scripts {
		if file := withoutFileScheme(script.URL); c.served[file] != "" {
			runs[file] = append(runs[file], script.runsByOffset(len(c.served[file])))
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, m := range s.ownModulesFrom(slices.Sorted(maps.Keys(c.served))) {
		code, wasRun := c.served[m.File]
		if !wasRun {
			code = m.Code()
		}
		for line, offset := range m.SourceLines(code) {
			count := 0
			for _, byOffset := range runs[m.File] {
				count += byOffset[offset]
			}
			// A bundle's own source map also names its packages.
			if file := withoutFileScheme(line.URL); file == m.File || !strings.Contains(filepath.ToSlash(file), "/node_modules/") {
				counter.Add(file, line.Line, count)
			}
		}
	}
}

// takeCoverage goes through a file, since the plugin's thread may be writing to the pipe.
func (c *child) takeCoverage() (scripts []scriptCoverage, err error) {
	file, err := os.CreateTemp("", "openclaw-coverage-*.json")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	path, err := json.Marshal(file.Name())
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	c.process.Send("cover " + string(path))
	deadline := time.After(coverageTime)
	for running := true; running; {
		select {
		case _, running = <-c.process.Lines:
		case <-deadline:
			running = false
		}
	}
	data, err := os.ReadFile(file.Name())
	return scripts, errors.Join(err, json.Unmarshal(data, &scripts))
}

// runsByOffset gives each place the count of the innermost range around it.
func (script scriptCoverage) runsByOffset(length int) []int {
	var ranges []coveredRange
	for _, function := range script.Functions {
		ranges = append(ranges, function.Ranges...)
	}
	slices.SortStableFunc(ranges, func(a, b coveredRange) int { return b.EndOffset - b.StartOffset - (a.EndOffset - a.StartOffset) })
	runs := make([]int, length)
	for _, r := range ranges {
		for offset := r.StartOffset; offset < min(r.EndOffset, length); offset++ {
			runs[offset] = r.Count
		}
	}
	return runs
}

// ownModulesFrom adds to some of the author's files those that they could have loaded.
func (s *Session) ownModulesFrom(files []string) (modules []*bundle.Module) {
	for i := 0; i < len(files); i++ {
		m, err := s.loader.Module(files[i])
		if err != nil || m.Origin != bundle.Own {
			continue
		}
		modules = append(modules, m)
		for _, specifier := range m.Specifiers() {
			if file, err := s.loader.Resolve(specifier, m.File, resolve.Import); err == nil && filepath.IsAbs(file) && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return modules
}
