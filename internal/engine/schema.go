package engine

import (
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

type schemaIssue struct {
	Path    []string `json:"path"`
	Message string   `json:"message"`
}

// validate backs the built-in SDK's safeParse.
func validate(request *jsonedit.Value) (map[string]any, error) {
	compiled, err := schema.Compile(request.Get("schema"))
	if err != nil {
		return nil, err
	}
	value := request.Get("value")
	var problems []schema.Problem
	if request.Get("withDefaults").IsTrue() {
		value, problems = compiled.ValidateWithDefaults(value)
	} else {
		problems = compiled.Validate(value)
	}
	var issues []schemaIssue
	for _, problem := range problems {
		path := strings.FieldsFunc(strings.TrimPrefix(problem.Path, "<root>"), func(r rune) bool { return r == '.' })
		issues = append(issues, schemaIssue{append([]string{}, path...), problem.Message})
	}
	return map[string]any{"data": value, "issues": issues}, nil
}
