package registry

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
)

// A value is an argument as the host script copied it: JSON, with a marker object for what JSON cannot hold.
type value = *jsonedit.Value

const (
	functionMarker = "$function"
	opaqueMarker   = "$opaque"
)

func isFunction(v value) bool {
	return v.Get(functionMarker) != nil
}

// MayBeFunction reports whether a part of a registration's argument is a function, or was not copied.
func MayBeFunction(v *jsonedit.Value, path ...string) bool {
	if v.Get(opaqueMarker) != nil || len(path) == 0 {
		return v.Get(opaqueMarker) != nil || isFunction(v)
	}
	return MayBeFunction(v.Get(path[0]), path[1:]...)
}

// IsAsyncFunction reports whether an argument of a registration is an async function.
func IsAsyncFunction(v value) bool {
	return v.Get("async").IsTrue() && isFunction(v)
}

func isRecord(v value) bool {
	return v.Kind() == jsonedit.Object && !isFunction(v)
}

func isNullish(v value) bool {
	return v.Kind() <= jsonedit.Null
}

// hasFunctions reports whether each of the keys holds a function.
func hasFunctions(v value, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !isFunction(v.Get(key)) })
}

func isOptionalFunction(v value) bool {
	return v == nil || isFunction(v)
}

// text is a string without the space around it, and "" for anything else.
func text(v value) string {
	return strings.TrimSpace(v.Text())
}

func isOptionalText(v value) bool {
	return v == nil || text(v) != ""
}

// texts returns the distinct strings of a list, trimmed and without blanks.
func texts(items ...value) []string {
	var distinct []string
	for _, item := range items {
		if entry := text(item); entry != "" && !slices.Contains(distinct, entry) {
			distinct = append(distinct, entry)
		}
	}
	return distinct
}

func isOptionalTextList(v value) bool {
	return v == nil || v.Kind() == jsonedit.Array && !slices.ContainsFunc(v.Items(), func(item value) bool { return text(item) == "" })
}

// isPlainJSON reports whether nothing had to be marked anywhere in v.
func isPlainJSON(v value) bool {
	for key, member := range v.Members() {
		if key == functionMarker || key == opaqueMarker || !isPlainJSON(member) {
			return false
		}
	}
	return !slices.ContainsFunc(v.Items(), func(item value) bool { return !isPlainJSON(item) })
}

// shown is a value as JavaScript would put it in a message.
func shown(v value) string {
	switch v.Kind() {
	case jsonedit.Absent:
		return "undefined"
	case jsonedit.String:
		return v.Text()
	case jsonedit.Object:
		return "[object Object]"
	default:
		return v.String()
	}
}

// listed joins the parts that are not empty.
func listed(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func quoted(text string) string {
	return jsonedit.NewString(text).String()
}

// pattern returns a test for a whole string. It compiles on first use, since most runs need none.
func pattern(expression string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + expression + `)$`) })
	return func(text string) bool { return compiled().MatchString(text) }
}
