package scan

import (
	"strings"

	"openclaw/internal/diag"
)

// maxDepth keeps a parser that recurses within its stack. Node gives up sooner.
const maxDepth = 20_000

// CheckDepth refuses code that is too deep to compile, such as a chain of 100,000 calls. Other faults are left to the compiler.
func CheckDepth(file, source string) *diag.Diagnostic {
	if len(source) < maxDepth {
		return nil
	}
	t, _ := new(Scanner).lex(file, source)
	// depths has, for each open bracket, how deep its current expression is and how deep its deepest was.
	type depth struct{ current, deepest int }
	depths := []depth{{}}
	for i, token := range t.list {
		level := &depths[len(depths)-1]
		switch k := token.kind; {
		case strings.IndexByte("([{T", byte(k)) >= 0:
			if depths = append(depths, depth{}); len(depths) > maxNesting {
				return t.tooDeep(file, i, "brackets are nested to the limit of %d levels", maxNesting)
			}
			continue
		case int(token.partner) < i:
			inner := level.deepest
			depths = depths[:len(depths)-1]
			level = &depths[len(depths)-1]
			level.current = max(level.current, inner) + 1
		case strings.IndexByte(".?=!~aq", byte(k)) >= 0 || t.text(i) == "else":
			level.current++
		case k == ',' || k == ';' && t.text(i+1) != "else" || k == word && t.kind(i-1) == '}' || t.semicolonImplied(i):
			level.current = 0
		}
		if level.deepest = max(level.deepest, level.current); level.deepest > maxDepth {
			return t.tooDeep(file, i, "this expression goes past the limit of %d chained calls, properties and operators", maxDepth)
		}
	}
	return nil
}

func (t *tokens) tooDeep(file string, i int, format string, limit int) *diag.Diagnostic {
	return diag.Errorf("stack-limit", format, limit).At(diag.AtOffset(file, t.source, t.offset(i))).WithFix("Split it into several statements.")
}
