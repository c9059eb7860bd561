package terminal

import "strings"

// disarm spells out a character of whatever GitHub's runner would obey in a log: "::" at the start of a line,
// even an indented one, and the older "##[" anywhere.
func disarm(text string) string {
	var safe strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, ":", `\u003a`, 1)
		}
		safe.WriteString(strings.ReplaceAll(line, "##[", `##\u005b`))
	}
	return safe.String()
}
