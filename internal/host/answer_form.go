package host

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

//go:embed hook_answers.json5
var answerFormsText string

var answerForms = sync.OnceValue(func() value {
	document, err := jsonedit.Parse("hook_answers.json5", answerFormsText, jsonedit.JSON5)
	if err != nil {
		panic(err)
	}
	return document.Root
})

// AnswerFault says why the host would not act on a handler's answer as its author meant, or returns "".
func AnswerFault(hook string, answer *jsonedit.Value) string {
	form := answerForms().Get(hook)
	if form == nil || answer.Kind() <= jsonedit.Null {
		return ""
	}
	compiled, err := schema.Compile(form.CopyObject().Set("type", jsonedit.NewString("object")))
	if err != nil {
		panic(err)
	}
	if problems := problemsOf(compiled, answer); problems != "" {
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

// ResultFault says why an agent could not read all of a tool's result, or returns "".
func ResultFault(result *jsonedit.Value) string {
	if result.Get("content").Kind() != jsonedit.Array {
		return "no content list"
	}
	for i, block := range result.Get("content").Items() {
		switch kind := block.Get("type").Text(); {
		case kind == "":
			return fmt.Sprintf("content[%d] with no type", i)
		case kind == "text" && block.Get("text").Kind() != jsonedit.String:
			return fmt.Sprintf("content[%d] with a text that is no string", i)
		}
	}
	return ""
}
