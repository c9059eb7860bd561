// Package report writes diagnostics in the formats that CI services read. A plugin's text stays text in each.
package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/ui/terminal"
)

// A Report is the outcome of one check.
type Report struct {
	// Subject is what was checked, such as a plugin's id.
	Subject     string
	Diagnostics []*diag.Diagnostic
	// Strict makes warnings fail.
	Strict bool
	// Needs says what a verdict would take, if too little could be checked for one.
	Needs string
	// Base is the absolute folder from which files are named. Services expect the repository's root.
	Base string
	// Home is the file at which SARIF puts a diagnostic that has none, since GitHub refuses a result without a place.
	Home string
	// Summaries say in one line what each code means. Any may be missing.
	Summaries map[string]string
}

// Formats lists the names that Write takes.
func Formats() []string { return []string{"github", "sarif", "junit", "markdown"} }

// Write writes the report in one of the Formats.
func (r Report) Write(out io.Writer, format string) (err error) {
	switch format {
	case "github":
		_, err = io.WriteString(out, r.github())
	case "sarif":
		err = r.writeSARIF(out)
	case "junit":
		err = WriteJUnit(out, r.suite())
	case "markdown":
		_, err = io.WriteString(out, r.markdown())
	default:
		err = fmt.Errorf("unknown format %q: choose one of %s", format, strings.Join(Formats(), ", "))
	}
	return err
}

func (r Report) fails(d *diag.Diagnostic) bool {
	return d.Severity == diag.Error || r.Strict && d.Severity == diag.Warning
}

// path names a file from Base if it lies inside, with forward slashes.
func (r Report) path(file string) string {
	for _, base := range []string{r.Base, pluginpath.Real(r.Base)} {
		if relative, err := filepath.Rel(base, file); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return filepath.ToSlash(file)
}

func (r Report) where(d *diag.Diagnostic) string {
	position := d.Position
	position.File = r.path(d.File)
	return position.Where()
}

// explanation is the cause and then the remedy.
func explanation(d *diag.Diagnostic) string {
	return terminal.Plain(strings.TrimSpace(d.Message + "\n" + d.Fix))
}
