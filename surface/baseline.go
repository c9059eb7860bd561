package surface

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
)

const (
	baselineTitle  = "# openclaw plugin-sdk:surface baseline, format "
	baselineHeader = baselineTitle + "1"
)

// baselineLines are sorted, and each says all it means, so that a diff of them needs no context.
func baselineLines(a *Audit) (lines []string) {
	for _, point := range a.Entrypoints {
		subpath := asWord(point.Name)
		lines = append(lines, subpath+" ("+point.Visibility+")"+deprecatedMark(point.Deprecated))
		for _, export := range point.Exports {
			kind := "value"
			if export.TypeOnly {
				kind = "type"
			}
			if export.isCallable() {
				kind += " callable"
			}
			lines = append(lines, subpath+" "+asWord(export.Name)+" "+kind+deprecatedMark(export.Deprecated))
		}
	}
	slices.Sort(lines)
	return lines
}

func deprecatedMark(deprecated bool) string {
	if deprecated {
		return " deprecated"
	}
	return ""
}

// asWord quotes a name that would not read back as one word. An export may be named by any string.
func asWord(name string) string {
	if name == "" || strings.ContainsAny(name, `#("`) || strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }) {
		return strings.ReplaceAll(strconv.Quote(name), " ", `\x20`)
	}
	return name
}

func writeBaseline(file string, a *Audit) error {
	current, err := textfile.Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if strings.TrimSpace(current) != "" && !strings.Contains(current, baselineTitle) {
		return diag.Errorf("baseline-unwritten", "wrote no baseline, as this file holds something else").At(diag.Position{File: file})
	}
	text := strings.Join(append([]string{baselineHeader}, baselineLines(a)...), "\n") + "\n"
	return textfile.Replace(textfile.File{Path: file, Content: []byte(text)})
}

func checkBaseline(file string, a *Audit) []*diag.Diagnostic {
	recorded, problem := readBaseline(file)
	if problem == nil {
		if changes := changedLines(recorded, baselineLines(a)); len(changes) > 0 {
			problem = diag.Errorf("baseline-drift", "the surface differs from the baseline %s:\n%s", file, strings.Join(changes, "\n"))
		} else {
			return nil
		}
	}
	return []*diag.Diagnostic{problem.At(diag.Position{File: file}).WithFix("To record the surface as it is now, run again with --write-baseline %s.", file)}
}

func readBaseline(file string) (lines []string, problem *diag.Diagnostic) {
	text, err := textfile.Read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf("baseline-unreadable", "the baseline is missing")
	} else if err != nil {
		return nil, diag.From(err, "baseline-unreadable")
	}
	var header string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		switch line = strings.Join(strings.Fields(line), " "); {
		case strings.HasPrefix(line, baselineTitle):
			header = line
		case line != "" && line[0] != '#':
			lines = append(lines, line)
		}
	}
	switch header {
	case baselineHeader:
		return lines, nil
	case "":
		return nil, diag.Errorf("baseline-unreadable", "this is no baseline: it lacks the line %q", baselineHeader)
	}
	return nil, diag.Errorf("baseline-unreadable", "the baseline has format %s, which this version cannot read", strings.TrimPrefix(header, baselineTitle))
}

func changedLines(recorded, current []string) (changes []string) {
	slices.Sort(recorded)
	for sign, pair := range map[string][2][]string{"- ": {recorded, current}, "+ ": {current, recorded}} {
		for _, line := range pair[0] {
			if _, kept := slices.BinarySearch(pair[1], line); !kept {
				changes = append(changes, sign+line)
			}
		}
	}
	slices.SortFunc(changes, func(a, b string) int { return cmp.Compare(a[1:], b[1:]) })
	return changes
}
