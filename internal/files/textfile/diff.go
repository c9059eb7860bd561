package textfile

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Diff returns a unified diff for people to read, or "". state says what the second text is, such as "fixed".
func Diff(name, state, before, after string) string {
	return strings.ReplaceAll(udiff.Unified(name, name+" ("+state+")", before, after), "\r\n", "\n")
}
