package terminal

import (
	"strings"
	"testing"

	"openclaw/internal/diag"
)

func render(d *diag.Diagnostic) string {
	var out strings.Builder
	NewPrinter(&out, func(string) string { return "" }).Diagnostic(d)
	return out.String()
}

func TestDiagnosticPointsAtTheColumnAndStaysText(t *testing.T) {
	got := render(diag.Errorf("threw", "bad \x1b[2J").At(diag.AtLine("a.ts", "\n\t日本 oops()", 2, 5)).WithFix("Do less."))
	want := "error: bad \\u001b[2J [threw]\n  at a.ts:2:5\n  2 | \t日本 oops()\n    | \t     ^\n  Do less.\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLongLinesAreCutAroundTheColumn(t *testing.T) {
	got := render(diag.Errorf("threw", "bad").At(diag.AtLine("a.js", strings.Repeat("a", 5000)+"HERE"+strings.Repeat("z", 5000), 1, 5001)))
	if len(got) > 400 || !strings.Contains(got, "aHEREz") {
		t.Errorf("got %s", got)
	}
}
