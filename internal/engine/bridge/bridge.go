// Package bridge is the one synchronous call through which the JavaScript host reaches Go: an operation's name
// and JSON in, JSON out.
package bridge

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A Handler performs one operation.
type Handler func(request []byte) (any, error)

// Handlers are operations by name.
type Handlers map[string]Handler

// Handle adapts a typed function.
func Handle[Request, Response any](handle func(Request) (Response, error)) Handler {
	return func(data []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(data, &request); err != nil {
			return nil, &Error{Name: "TypeError", Code: "ERR_INVALID_ARG_TYPE", Message: "invalid argument: " + err.Error()}
		}
		return handle(request)
	}
}

// An Error is thrown in JavaScript as the global class Name, with Code and Fields as its properties.
type Error struct {
	Name    string         `json:"name,omitempty"`
	Code    string         `json:"code,omitempty"`
	Message string         `json:"message"`
	Fields  map[string]any `json:"fields,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Serve performs an operation and returns {"value": ...} or {"error": ...}.
func (h Handlers) Serve(operation string, request []byte) []byte {
	value, err := h.perform(operation, request)
	if err == nil {
		var response []byte
		if response, err = json.Marshal(map[string]any{"value": value}); err == nil {
			return response
		}
	}
	thrown, ok := errors.AsType[*Error](err)
	if !ok {
		thrown = &Error{Message: err.Error()}
	}
	response, _ := json.Marshal(map[string]any{"error": thrown})
	return response
}

func (h Handlers) perform(operation string, request []byte) (any, error) {
	handle, known := h[operation]
	if !known {
		return nil, fmt.Errorf("the engine has no operation %q", operation)
	}
	return handle(request)
}
