package rules

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/program"
)

// What gives a verdict.
const (
	giveConfig = "Give settings that the plugin accepts, with --plugin-config or in the environment."
	installSDK = "Install openclaw beside the plugin, or give --sdk."
	useNode    = "Use --engine node, which runs the plugin on Node.js and does not confine it."
)

// leavesDoubt reports whether so much was not checked that the plugin cannot be called valid.
func leavesDoubt(f *diag.Diagnostic) bool {
	code, _ := Explain(f.Code)
	return code.Unchecked && f.Severity == diag.Warning
}

// Needs says what would give a verdict, or is empty if no finding leaves one in doubt.
func Needs(findings []*diag.Diagnostic) string {
	var remedies []string
	lastResort := ""
	for _, f := range findings {
		code, _ := Explain(f.Code)
		remedy := strings.ReplaceAll(cmp.Or(f.Fix, strings.ReplaceAll(program.Hint(code.Remedy), "`", "")), "\n", " ")
		switch {
		case !leavesDoubt(f) || slices.Contains(remedies, remedy):
		case f.Code == "code-not-checked":
			// Another finding usually has the reason.
			lastResort = remedy
		case f.Code == "sdk-stand-in" && slices.Contains(remedies, installSDK):
		case f.Code == "sdk-stand-in":
			remedies = append(remedies, installSDK)
		default:
			remedies = append(remedies, remedy)
		}
	}
	return cmp.Or(strings.Join(remedies, " "), lastResort)
}
