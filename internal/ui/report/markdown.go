package report

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/ui/terminal"
)

func (r Report) markdown() string {
	verdict := "is valid"
	if slices.ContainsFunc(r.Diagnostics, r.fails) {
		verdict = "is not valid"
	} else if r.Needs != "" {
		verdict = "has no verdict\n\n" + codeSpan(r.Needs)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "### %s %s\n", codeSpan(r.Subject), verdict)
	for _, d := range r.Diagnostics {
		fmt.Fprintf(&out, "\n**%s** %s", d.Severity, codeSpan(d.Code))
		if d.File != "" {
			fmt.Fprintf(&out, " at %s", codeSpan(r.where(d)))
		}
		// Only code is safe from mentions, issue references and bare links, which no backslash turns off.
		text := explanation(d)
		fence := delimiter(text, "```")
		fmt.Fprintf(&out, "\n\n%stext\n%s\n%[1]s\n", fence, text)
	}
	return out.String()
}

func codeSpan(text string) string {
	text = strings.ReplaceAll(terminal.Plain(text), "\n", " ")
	if text == "" || strings.Contains(text, "`") {
		text = " " + text + " "
	}
	ticks := delimiter(text, "`")
	return ticks + text + ticks
}

// delimiter lengthens a run of backticks until text cannot close it.
func delimiter(text, ticks string) string {
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}
