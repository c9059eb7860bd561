package probe

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// A function is one of the plugin's, with the name under which its calls are shown.
type function struct {
	name string
	ref  engine.Ref
}

// member is a function of the subject.
func (t *trial) member(path ...string) function {
	return function{strings.Join(path, "."), t.subject.Ref(0, path...)}
}

func (t *trial) has(path ...string) bool {
	return t.subject.Arg(0).Get(path...).IsTruthy()
}

func (t *trial) text(path ...string) string {
	return t.subject.Arg(0).Get(path...).Text()
}

// invoke makes a call and notes it.
func (t *trial) invoke(f function, invocation engine.Invocation) (*engine.Returned, error) {
	invocation.Function = f.ref
	returned, err := t.subject.Invoke(t.ctx, invocation)
	if err != nil {
		t.note(f.name, invocation.Args, nil, err)
		return new(engine.Returned), err
	}
	t.note(f.name, invocation.Args, returned.Value, nil)
	return returned, nil
}

func (t *trial) attempt(f function, args ...any) (value, error) {
	returned, err := t.invoke(f, engine.Invocation{Args: args})
	return returned.Value, err
}

// call is for a function that must not fail.
func (t *trial) call(f function, args ...any) value {
	result, err := t.attempt(f, args...)
	t.check(f.name, err)
	return result
}

// callSync is for one that the host does not await.
func (t *trial) callSync(f function, args ...any) value {
	returned, err := t.invoke(f, engine.Invocation{Args: args, Synchronous: true})
	if t.check(f.name, err); returned.WasPromise {
		t.failf("%s returned a promise, and OpenClaw does not wait for it", f.name)
	}
	return returned.Value
}

// keep is for one whose result has functions to call.
func (t *trial) keep(f function, args ...any) *engine.Returned {
	returned, err := t.invoke(f, engine.Invocation{Args: args, Keep: true})
	t.check(f.name, err)
	return returned
}

func (t *trial) note(name string, args []any, result value, err error) {
	ending := "→ " + shown(result)
	if err != nil {
		ending = "failed: " + diag.From(err, "").Message
	}
	t.calls = append(t.calls, fmt.Sprintf("%s(%s) %s", name, shownList(args), ending))
}

func shownList(items []any) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, shown(item))
	}
	return strings.Join(texts, ", ")
}

// A hostConfig is the host's config as an argument of its own.
type hostConfig struct{ *jsonedit.Value }

// shown leaves out the host's config and environment, which are long and may be secret.
func shown(v any) string {
	switch v := v.(type) {
	case object:
		var members []string
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if key == "cfg" || key == "config" || key == "env" {
				members = append(members, key)
			} else {
				members = append(members, key+": "+shown(v[key]))
			}
		}
		return "{" + strings.Join(members, ", ") + "}"
	case hostConfig:
		return "cfg"
	case value:
		if v == nil {
			return "undefined"
		}
		return v.String()
	case string:
		return jsonedit.NewString(v).String()
	case []string:
		return jsonedit.NewStrings(v).String()
	case []any:
		return "[" + shownList(v) + "]"
	case engine.Callback, engine.Ref, engine.Signal:
		return "…"
	}
	return fmt.Sprint(v)
}

// A shape is the form of an answer, as a JSON Schema.
type shape func() *schema.Schema

// shapeOf takes JSON5, and compiles it on first use.
func shapeOf(written string) shape {
	return sync.OnceValue(func() *schema.Schema {
		compiled, err := schema.Compile(parsed(written))
		if err != nil {
			panic(err)
		}
		return compiled
	})
}

func parsed(json5 string) value {
	document, err := jsonedit.Parse("", json5, jsonedit.JSON5)
	if err != nil {
		panic(err)
	}
	return document.Root
}

// expect fails unless an answer has a shape. Undefined counts as null.
func (t *trial) expect(what string, answer value, wanted shape) value {
	var faults []string
	for _, problem := range wanted().Validate(cmp.Or(answer, jsonedit.NewNull())) {
		faults = append(faults, strings.TrimPrefix(problem.String(), "<root>: "))
	}
	if len(faults) > 0 {
		t.failf("%s has the wrong form: %s", what, strings.Join(faults, "; "))
	}
	return answer
}

var lines = shapeOf(`{type: "array", items: {type: "string"}}`)

// input returns what the author has supplied under a key of the cases file, or else a default in JSON5.
func (t *trial) input(key, fallback string) value {
	if given := t.runner.Cases.input(key); given != nil || fallback == "" {
		return given
	}
	return parsed(fallback)
}

// config is the host's config as the plugin got it, with the author's channel settings.
func (t *trial) config() value {
	return t.subject.Plugin.HostConfig.CopyObject().Set("channels", cmp.Or(t.input("channels", ""), t.subject.Plugin.HostConfig.Get("channels")))
}

// probing is the module of the host script that does what JSON cannot carry.
var probing = engine.Ref{Module: "live/probing.ts"}
