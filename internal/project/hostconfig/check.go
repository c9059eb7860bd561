package hostconfig

import (
	"math"
	"strconv"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

const maxHookTimeoutMs = 600_000

// A shape is what the host accepts for a value. A JSON Schema would give no position in the file.
type shape struct {
	kind jsonedit.Kind
	// fields are an object's known keys. others is the shape of the rest, or of a list's items; nil refuses them.
	fields map[string]*shape
	others *shape
}

// configShape covers the keys that decide about plugins. The rest of the config is the host's to judge.
func configShape() *shape {
	type fields = map[string]*shape
	anything, boolean, text, timeout := &shape{}, &shape{kind: jsonedit.Bool}, &shape{kind: jsonedit.String}, &shape{kind: jsonedit.Number}
	texts := &shape{kind: jsonedit.Array, others: text}
	object := func(known fields) *shape { return &shape{kind: jsonedit.Object, fields: known} }
	mapOf := func(values *shape) *shape { return &shape{kind: jsonedit.Object, others: values} }
	entry := object(fields{
		"enabled":  boolean,
		"config":   mapOf(anything),
		"hooks":    object(fields{"allowPromptInjection": boolean, "allowConversationAccess": boolean, "timeoutMs": timeout, "timeouts": mapOf(timeout)}),
		"subagent": object(fields{"allowModelOverride": boolean, "allowedModels": texts}),
		"llm": object(fields{
			"allowModelOverride": boolean, "allowedModels": texts, "allowedCompletionModels": texts,
			"allowAuthProfileOverride": boolean, "allowAgentIdOverride": boolean,
		}),
	})
	plugins := object(fields{
		"enabled": boolean, "allow": texts, "deny": texts, "entries": mapOf(entry),
		"load": object(fields{"paths": texts}), "slots": object(fields{"memory": text, "contextEngine": text}),
		// Older releases wrote these two, and the host migrates them.
		"installs": anything, "bundledDiscovery": anything,
	})
	return &shape{jsonedit.Object, fields{"plugins": plugins, "channels": mapOf(anything), "agents": mapOf(anything)}, anything}
}

func (r *reader) check(config *jsonedit.Value) *diag.Diagnostic {
	if config.Kind() != jsonedit.Object {
		return r.refuse(config, "the file must hold an object")
	}
	return r.checkShape(config, "", configShape())
}

func (r *reader) checkShape(value *jsonedit.Value, key string, want *shape) *diag.Diagnostic {
	switch number := value.Number(); {
	case want == nil:
		return r.refuse(value, "%s is not a key that OpenClaw knows", key)
	case want.kind == jsonedit.Absent:
		return nil
	case value.Kind() != want.kind:
		return r.refuse(value, "%s must be of type %s, not %s", key, want.kind, value.Kind())
	case want.kind == jsonedit.Number && (number < 1 || number > maxHookTimeoutMs || number != math.Trunc(number)):
		return r.refuse(value, "%s must be a whole number from 1 to %d", key, maxHookTimeoutMs)
	}
	for i, item := range value.Items() {
		if problem := r.checkShape(item, joinKey(key, strconv.Itoa(i)), want.others); problem != nil {
			return problem
		}
	}
	for name, member := range value.Members() {
		field, known := want.fields[name]
		if !known {
			field = want.others
		}
		if problem := r.checkShape(member, joinKey(key, name), field); problem != nil {
			return problem
		}
	}
	return nil
}
