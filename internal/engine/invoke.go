package engine

import (
	"context"
	"encoding/json"
	"slices"

	"openclaw/internal/jsonedit"
)

// A Ref names a value inside a live session: one that the host script holds, and the properties to follow from it.
// As an argument it stands for that value.
type Ref struct {
	Held int `json:"held"`
	// Module, a file of the host script, takes the place of Held.
	Module string   `json:"module,omitempty"`
	Path   []string `json:"path,omitempty"`
}

// At returns a reference to a property.
func (r Ref) At(path ...string) Ref {
	return Ref{r.Held, r.Module, slices.Concat(r.Path, path)}
}

// An Invocation is a call of a JavaScript function, with the object that holds it as `this`.
type Invocation struct {
	Function Ref
	// Args travel as JSON, apart from a Ref, Callback, Signal, Frozen or Undefined. Those may stand at any depth of
	// map[string]any and []any. Other types are not looked into, so data from outside can never pass for one.
	Args []any
	// Scope is how long callbacks stay valid, and its end aborts the signals. Without one, callbacks last until
	// Invoke returns, and signals are aborted only if it gives up waiting.
	Scope context.Context
	// Synchronous takes what the function returns without awaiting it.
	Synchronous bool
	// Keep holds on to the result until Release.
	Keep bool
	// ReadFirstArg also returns the first argument as the function left it.
	ReadFirstArg bool
}

// Returned is the result of an invocation.
type Returned struct {
	// Value is the result as JSON, or nil for undefined. Of a kept result it is a shallow copy, in which a function
	// is an object with the key $function.
	Value      *jsonedit.Value
	WasPromise bool
	Kept       Ref
	FirstArg   *jsonedit.Value
}

// Invoke calls a function in a live session. If that throws, the error is a *Thrown.
func (s *Session) Invoke(ctx context.Context, invocation Invocation) (*Returned, error) {
	s.live.invoked.Store(true)
	scope := s.live.newCallbackScope()
	request := map[string]any{
		"function": invocation.Function, "args": scope.encode(invocation.Args), "scope": scope.id, "lasting": invocation.Scope != nil,
		"synchronous": invocation.Synchronous, "keep": invocation.Keep, "readFirstArg": invocation.ReadFirstArg,
	}
	var returned Returned
	var response struct {
		*Returned
		// A pointer would not tell null from undefined.
		Value json.RawMessage
	}
	response.Returned = &returned
	err := s.Call(ctx, "invoke", request, &response)
	if invocation.Scope != nil {
		scope.endWith(invocation.Scope)
	} else {
		scope.end(err != nil)
	}
	if err == nil && response.Value != nil {
		returned.Value = new(jsonedit.Value)
		err = returned.Value.UnmarshalJSON(response.Value)
	}
	if err != nil {
		return nil, err
	}
	return &returned, nil
}

// Read returns a value as JSON, or nil for null and undefined.
func (s *Session) Read(ctx context.Context, ref Ref) (value *jsonedit.Value, err error) {
	err = s.Call(ctx, "read", ref, &value)
	return value, err
}

// Release lets go of a kept result.
func (s *Session) Release(kept Ref) {
	s.live.notify("release", kept)
}
