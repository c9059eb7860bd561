package surface

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/sdk"
)

const (
	variablePrefix = "OPENCLAW_PLUGIN_SDK_MAX_PUBLIC_"
	byEntrypoint   = "deprecatedExportsByEntrypoint"
	maxSafeInteger = 1<<53 - 1
)

// A budgetKind is one thing that can be limited. Only byEntrypoint has no count.
type budgetKind struct {
	key, variable, label string
	count                func(*Totals) int
}

// budgetKinds are in the order in which failures are reported.
var budgetKinds = []budgetKind{
	{"entrypoints", "ENTRYPOINTS", "public entrypoints", func(t *Totals) int { return t.Public.Entrypoints }},
	{"exports", "EXPORTS", "public exports", func(t *Totals) int { return t.Public.Exports }},
	{"functionExports", "FUNCTION_EXPORTS", "public callable exports", func(t *Totals) int { return t.Public.CallableExports }},
	{"deprecatedExports", "DEPRECATED_EXPORTS", "public deprecated exports", func(t *Totals) int { return t.Public.DeprecatedExports }},
	{byEntrypoint, "DEPRECATED_EXPORTS_BY_ENTRYPOINT", "public deprecated exports in", nil},
	{"wildcardReexports", "WILDCARD_REEXPORTS", "public wildcard reexports", func(t *Totals) int { return t.PublicWildcardReexports }},
}

// budgets hold only the limits that were given.
type budgets struct {
	limits map[string]int64
	// perEntrypoint, once given, allows an entry point that it does not list no deprecated export.
	perEntrypoint map[string]int64
}

// set takes a budget from JSON. The origin is for messages.
func (b *budgets) set(key string, value *jsonedit.Value, origin string) *diag.Diagnostic {
	if !slices.ContainsFunc(budgetKinds, func(kind budgetKind) bool { return kind.key == key }) {
		var keys []string
		for _, kind := range budgetKinds {
			keys = append(keys, kind.key)
		}
		return diag.Errorf("budget-invalid", "there is no budget named %q", key).WithFix("The budgets are %s.", strings.Join(keys, ", "))
	}
	if key != byEntrypoint {
		return setLimit(b.limits, key, value, origin)
	}
	if value.Kind() != jsonedit.Object {
		return diag.Errorf("budget-invalid", `%s must be a JSON object such as {"core": 2}, not %s`, origin, value)
	}
	if b.perEntrypoint == nil {
		b.perEntrypoint = map[string]int64{}
	}
	for name, limit := range value.Members() {
		if problem := setLimit(b.perEntrypoint, name, limit, name+" in "+origin); problem != nil {
			return problem
		}
	}
	return nil
}

func setLimit(limits map[string]int64, key string, value *jsonedit.Value, origin string) *diag.Diagnostic {
	number := value.Number()
	if value.Kind() != jsonedit.Number || number < 0 || number > maxSafeInteger || number != math.Trunc(number) {
		return diag.Errorf("budget-invalid", "%s must be a non-negative integer, not %s", origin, value)
	}
	limits[key] = int64(number)
	return nil
}

// setText takes a budget from a variable or a flag, where a number is digits alone.
func (b *budgets) setText(key, text, origin string) *diag.Diagnostic {
	value := jsonedit.NewString(text)
	if number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 53); err == nil {
		value = jsonedit.NewNumber(float64(number))
	} else if document, err := jsonedit.Parse("", text, jsonedit.JSON); err == nil && key == byEntrypoint {
		value = document.Root
	}
	return b.set(key, value, origin)
}

func (b *budgets) check(a *Audit) (failures []*diag.Diagnostic) {
	compare := func(label string, count int, limit int64) {
		if int64(count) > limit {
			failures = append(failures, diag.Errorf("budget-exceeded", "%s %d > %d", label, count, limit))
		}
	}
	for _, kind := range budgetKinds {
		if limit, given := b.limits[kind.key]; given {
			compare(kind.label, kind.count(&a.Totals), limit)
		}
		if kind.key != byEntrypoint || b.perEntrypoint == nil {
			continue
		}
		for _, point := range a.Entrypoints {
			if point.Visibility == string(sdk.Public) {
				var own Counts
				own.add(point)
				compare(kind.label+" "+point.Name, own.DeprecatedExports, b.perEntrypoint[point.Name])
			}
		}
	}
	public := a.Totals.Public
	if limit, given := b.limits["functionExports"]; given && int64(public.CallableExports) <= limit && limit < int64(public.CallableExports+public.UndecidedExports) {
		failures = append(failures, diag.Warningf("budget-undecided", "public callable exports may be over the budget of %d: %d are callable and %d undecided",
			limit, public.CallableExports, public.UndecidedExports))
	}
	return failures
}
