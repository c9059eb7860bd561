package report

import (
	"fmt"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/ui/terminal"
)

// github gives one workflow command a line. The runner finds commands only at the start of a line that it reads as one,
// so text with its line ends escaped cannot issue any.
func (r Report) github() string {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	for _, d := range r.Diagnostics {
		command := string(d.Severity)
		if d.Severity == diag.Info {
			command = "notice"
		}
		fmt.Fprintf(&out, "::%s title=%s", command, property.Replace(d.Code))
		if d.File != "" {
			fmt.Fprintf(&out, ",file=%s", property.Replace(terminal.Plain(r.path(d.File))))
		}
		if d.Line > 0 {
			fmt.Fprintf(&out, ",line=%d,col=%d", d.Line, max(d.Column, 1))
		}
		fmt.Fprintf(&out, "::%s\n", data.Replace(explanation(d)))
	}
	return out.String()
}
