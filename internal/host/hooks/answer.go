package hooks

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
	"openclaw/manifest/keys"
)

//go:embed hooks.json5
var dataText string

var data = sync.OnceValue(func() value {
	document, err := jsonedit.Parse("hooks.json5", dataText, jsonedit.JSON5)
	if err != nil {
		panic(err)
	}
	return document.Root
})

// Sample returns a typical event of a hook, the plain data of its context, and the kind of that context.
func Sample(hook string) (event, context *jsonedit.Value, kind string) {
	kind = data().Get("hooks", hook, "context").Text()
	return data().Get("hooks", hook, "event"), data().Get("contexts", kind), kind
}

// AnswerFault says why the host would not act on a handler's answer as its author meant, or returns "".
func AnswerFault(hook string, answer *jsonedit.Value) string {
	form := data().Get("hooks", hook, "answer")
	if form == nil || answer.Kind() <= jsonedit.Null {
		return ""
	}
	compiled, err := schema.Compile(form.CopyObject().Set("type", jsonedit.NewString("object")))
	if err != nil {
		panic(err)
	}
	if problems := compiled.Explain(answer); problems != "" {
		return "the answer has the wrong form: " + strings.TrimPrefix(problems, "<root>: ")
	}
	var known, ignored []string
	for key := range form.Get("properties").Members() {
		known = append(known, key)
	}
	for key := range answer.Members() {
		if !slices.Contains(known, key) {
			ignored = append(ignored, key)
		}
	}
	// Keys besides a real answer are harmless, unless one is a slip for a key that is missing.
	for _, key := range ignored {
		if meant := keys.Nearest(key, known); len(known) > 0 && len(ignored) == answer.Len() || meant != "" && answer.Get(meant) == nil {
			return fmt.Sprintf("OpenClaw ignores %q in an answer to %s, which may have: %s", key, hook, strings.Join(known, ", "))
		}
	}
	return ""
}
