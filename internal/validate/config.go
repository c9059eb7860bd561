package validate

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/discover"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// maxPlaceholderSize bounds what a schema's minimums and nesting can make us build.
const maxPlaceholderSize = 64

// loadable returns a copy of the plugin that the gateway will run even though its schema refuses an empty config, so
// that one run finds everything. The keys that it made up are returned too. A config that was given is never replaced.
func loadable(plugin *discover.Plugin) (_ *discover.Plugin, madeUp []string) {
	if _, _, err := plugin.ResolvedConfig(); err == nil {
		return plugin, nil
	}
	config := plugin.Settings.Get("config")
	if compiled, err := schema.Compile(plugin.ConfigSchema); err == nil {
		if config != nil {
			return plugin, nil
		}
		config = placeholder(plugin.ConfigSchema, plugin.ConfigSchema, 0)
		for key := range config.Members() {
			madeUp = append(madeUp, key)
		}
		config = compiled.WithDefaults(config)
	}
	lenient := *plugin
	lenient.ConfigSchema = jsonedit.NewObject().Set("type", jsonedit.NewString("object"))
	lenient.Settings = plugin.Settings.CopyObject().Set("config", config.CopyObject())
	return &lenient, madeUp
}

// placeholder returns a value of the shape that a schema asks for, with only what is required and has no default.
func placeholder(root, of *jsonedit.Value, depth int) *jsonedit.Value {
	if depth > maxPlaceholderSize/8 {
		return jsonedit.NewNull()
	}
	if pointer, isLocal := strings.CutPrefix(of.Get("$ref").Text(), "#/"); isLocal {
		return placeholder(root, root.Get(strings.Split(pointer, "/")...), depth+1)
	}
	first := func(key string) *jsonedit.Value { return append(slices.Clip(of.Get(key).Items()), nil)[0] }
	if given := cmp.Or(of.Get("const"), first("enum"), first("examples")); given != nil {
		return given
	}
	choice := cmp.Or(first("anyOf"), first("oneOf"), first("allOf"))
	switch kind := cmp.Or(first("type"), of.Get("type")).Text(); {
	case kind == "object" || of.Get("properties") != nil || of.Get("required") != nil:
		object := jsonedit.NewObject()
		for _, key := range slices.Concat(of.Get("required").Strings(), choice.Get("required").Strings()) {
			if property := cmp.Or(of.Get("properties", key), choice.Get("properties", key)); property.Get("default") == nil {
				object.Set(key, placeholder(root, property, depth+1))
			}
		}
		return object
	case kind == "" && choice != nil:
		return placeholder(root, choice, depth+1)
	case kind == "array" && of.Get("minItems").Number() > 0:
		return jsonedit.NewArray(placeholder(root, of.Get("items"), depth+1))
	case kind == "array":
		return jsonedit.NewArray()
	case kind == "boolean":
		return jsonedit.NewBool(true)
	case kind == "number" || kind == "integer":
		return cmp.Or(of.Get("minimum"), jsonedit.NewNumber(1))
	case of.Get("format").Text() == "uri":
		return jsonedit.NewString("https://example.invalid/")
	}
	const text = "placeholder"
	return jsonedit.NewString(text + strings.Repeat("x", int(min(max(of.Get("minLength").Number()-float64(len(text)), 0), maxPlaceholderSize))))
}
