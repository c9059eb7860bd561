package discover

import (
	"slices"
	"strings"
	"unicode"

	"openclaw/internal/collation"
	"openclaw/internal/jsonedit"
)

// text is a string as the host takes it from a file: trimmed, and empty if it has another type.
func text(value *jsonedit.Value) string {
	return strings.TrimSpace(value.Text())
}

// texts are the strings of a list, trimmed, without the blank ones.
func texts(list *jsonedit.Value) (result []string) {
	for _, item := range list.Items() {
		if entry := text(item); entry != "" {
			result = append(result, entry)
		}
	}
	return result
}

// textOrTexts also takes a single string for a list.
func textOrTexts(value *jsonedit.Value) []string {
	if value.Kind() == jsonedit.String {
		value = jsonedit.NewArray(value)
	}
	return unique(texts(value))
}

// column returns one field of each object in a list.
func column(list *jsonedit.Value, field string) (result []string) {
	for _, item := range list.Items() {
		if entry := text(item.Get(field)); entry != "" {
			result = append(result, entry)
		}
	}
	return result
}

func keys(object *jsonedit.Value) (result []string) {
	for key := range object.Members() {
		result = append(result, key)
	}
	return result
}

func isObject(value *jsonedit.Value) bool { return value.Kind() == jsonedit.Object }

// optional leaves an empty string out of the object that it is set in.
func optional(value string) *jsonedit.Value {
	if value == "" {
		return nil
	}
	return jsonedit.NewString(value)
}

// filled leaves an empty list or object out of the object that it is set in.
func filled(value *jsonedit.Value) *jsonedit.Value {
	if value.Len() == 0 {
		return nil
	}
	return value
}

// flag leaves false out of the object that it is set in.
func flag(truth bool) *jsonedit.Value {
	if !truth {
		return nil
	}
	return jsonedit.NewBool(true)
}

// with returns a copy of an object that has value at the path. The original is not changed.
func with(object, value *jsonedit.Value, path ...string) *jsonedit.Value {
	if len(path) == 0 {
		return value
	}
	return object.CopyObject().Set(path[0], with(object.Get(path[0]), value, path[1:]...))
}

func unique(list []string) (result []string) {
	for _, item := range list {
		if !slices.Contains(result, item) {
			result = append(result, item)
		}
	}
	return result
}

func fold(id string) string { return strings.ToLower(strings.TrimSpace(id)) }

func containsFolded(list []string, id string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return fold(item) == fold(id) })
}

// inNameOrder compares plugins as the host sorts them.
func inNameOrder() func(a, b *Plugin) int {
	collate := collation.English()
	return func(a, b *Plugin) int { return collate(a.ID, b.ID) }
}

func isAlphanumeric(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
