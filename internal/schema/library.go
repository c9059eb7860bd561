package schema

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/xeipuuv/gojsonschema"

	"openclaw/internal/jsonedit"
)

// compiledKeywords holds the library's schemas by keyword and argument. Each is compiled when a value first meets it.
var compiledKeywords sync.Map

// holds asks the library whether a value meets one keyword that has no subschemas. The library thus
// never sees a $ref, $id, $schema, pattern or format, and has no cause to load anything.
func holds(keyword string, argument, value *jsonedit.Value) bool {
	key := [2]string{keyword, argument.String()}
	cached, ok := compiledKeywords.Load(key)
	if !ok {
		compiled, err := gojsonschema.NewSchema(gojsonschema.NewRawLoader(map[string]any{keyword: libraryArgument(keyword, argument)}))
		if err != nil {
			// Only a reference into an unknown keyword leads to a malformed one, which OpenClaw then ignores.
			return true
		}
		cached, _ = compiledKeywords.LoadOrStore(key, compiled)
	}
	result, err := cached.(*gojsonschema.Schema).Validate(gojsonschema.NewRawLoader(libraryValue(value)))
	return err == nil && result.Valid()
}

func libraryArgument(keyword string, argument *jsonedit.Value) any {
	switch keyword {
	case "type":
		if argument.Kind() == jsonedit.String {
			return argument.Text()
		}
		var names []any
		for _, name := range argument.Strings() {
			names = append(names, name)
		}
		return names
	case "enum":
		// The library refuses options that differ in the order of their keys alone.
		var options []*jsonedit.Value
		for _, option := range argument.Items() {
			if !isObject(option) && option.Kind() != jsonedit.Array || !contains(options, option) {
				options = append(options, option)
			}
		}
		argument = jsonedit.NewArray(options...)
	}
	return libraryValue(argument)
}

// libraryValue converts a value. Strings are quoted, or the library would take all lone surrogates for the same character.
func libraryValue(v *jsonedit.Value) any {
	switch v.Kind() {
	case jsonedit.Bool:
		return v.IsTrue()
	case jsonedit.String:
		return v.String()
	case jsonedit.Number:
		if !isFinite(v) {
			return fmt.Sprint(v.Number())
		}
		return json.Number(v.String())
	case jsonedit.Array:
		items := make([]any, v.Len())
		for at, item := range v.Items() {
			items[at] = libraryValue(item)
		}
		return items
	case jsonedit.Object:
		members := make(map[string]any, v.Len())
		for key, member := range v.Members() {
			members[key] = libraryValue(member)
		}
		return members
	default:
		return nil
	}
}
