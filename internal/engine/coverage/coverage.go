// Package coverage adds up how often each line of a plugin's source ran, and writes it as LCOV.
package coverage

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Counter is shared by all the runtimes of a run. The zero value is ready, and safe for concurrent use.
type Counter struct {
	mutex  sync.Mutex
	counts map[string]map[int]int
	lost   int
}

// Add counts the runs of a line that has code, which may be none.
func (c *Counter) Add(file string, line, runs int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.counts == nil {
		c.counts = map[string]map[int]int{}
	}
	if c.counts[file] == nil {
		c.counts[file] = map[int]int{}
	}
	c.counts[file][line] += runs
}

// Lose notes a runtime that ended without telling what it ran.
func (c *Counter) Lose() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.lost++
}

// Take returns the files by path and the count of lost runtimes, and starts afresh.
func (c *Counter) Take() (files []File, lost int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, path := range slices.Sorted(maps.Keys(c.counts)) {
		file := File{Path: path}
		for _, number := range slices.Sorted(maps.Keys(c.counts[path])) {
			file.Lines = append(file.Lines, Line{number, c.counts[path][number]})
		}
		files = append(files, file)
	}
	lost, c.counts, c.lost = c.lost, nil, 0
	return files, lost
}

// A File has the lines with code, in order.
type File struct {
	Path  string
	Lines []Line
}

// A Line ran some number of times.
type Line struct{ Number, Runs int }

// Covered counts the lines that ran.
func (f File) Covered() (count int) {
	for _, line := range f.Lines {
		count += min(line.Runs, 1)
	}
	return count
}

// Gaps names each run of lines that never ran, as in "4" and "9-12".
func (f File) Gaps() (gaps []string) {
	for i := 0; i < len(f.Lines); i++ {
		if f.Lines[i].Runs > 0 {
			continue
		}
		first := f.Lines[i].Number
		for i+1 < len(f.Lines) && f.Lines[i+1].Runs == 0 {
			i++
		}
		gap := fmt.Sprint(first)
		if last := f.Lines[i].Number; last > first {
			gap += fmt.Sprint("-", last)
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

// LCOV returns a tracefile.
func LCOV(files []File) []byte {
	var text []byte
	for _, file := range files {
		text = fmt.Appendf(text, "TN:\nSF:%s\n", strings.ReplaceAll(file.Path, "\n", " "))
		for _, line := range file.Lines {
			text = fmt.Appendf(text, "DA:%d,%d\n", line.Number, line.Runs)
		}
		text = fmt.Appendf(text, "LF:%d\nLH:%d\nend_of_record\n", len(file.Lines), file.Covered())
	}
	return text
}
