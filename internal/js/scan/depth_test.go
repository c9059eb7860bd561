package scan

import (
	"strings"
	"testing"
)

func TestOnlyDeepCodeIsRefused(t *testing.T) {
	for piece, isDeep := range map[string]bool{
		".f()": true, "\n  .f()": true, "[0]": true, "``": true, " => a": true, " ? 1 : a": true, "(": true, "; else if (a) a": true,
		".f(); a": false, ".f()\na": false, ".f(), a": false, ` + "text"`: false, ";function f(){}a": false, ")": false,
	} {
		problem := CheckDepth("a.js", "a"+strings.Repeat(piece, 100_000))
		if (problem != nil) != isDeep || isDeep && problem.Code != "stack-limit" {
			t.Errorf("%q: got %v", piece, problem)
		}
	}
}
