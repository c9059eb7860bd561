package gateway

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// A request is a frame from a client.
type request struct {
	ID, Method string
	Params     *jsonedit.Value
}

// A failure is the error of a response frame.
type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Details any    `json:"details,omitempty"`
}

func invalid(format string, args ...any) *failure {
	return &failure{Code: "INVALID_REQUEST", Message: fmt.Sprintf(format, args...)}
}

func unavailable(message string) *failure {
	return &failure{Code: "UNAVAILABLE", Message: message}
}

// A response answers a request. A plugin's own Error may have any form.
type response struct {
	Type    string `json:"type"`
	ID      string `json:"id"`
	OK      bool   `json:"ok"`
	Payload any    `json:"payload,omitempty"`
	Error   any    `json:"error,omitempty"`
}

var requestFields = fields{"type!": jsonedit.String, "id!": jsonedit.String, "method!": jsonedit.String, "params": anyKind, "traceparent": jsonedit.String}

// parseRequest returns as much of a bad frame as it can, so that the refusal can carry its id.
func parseRequest(data []byte) (request, *failure) {
	var frame jsonedit.Value
	if err := frame.UnmarshalJSON(data); err != nil {
		return request{}, invalid("invalid request frame: not JSON")
	}
	r := request{frame.Get("id").Text(), frame.Get("method").Text(), frame.Get("params")}
	fault := requestFields.fault(&frame)
	if fault == "" && frame.Get("type").Text() != "req" {
		fault = "at /type: must be equal to constant"
	}
	if fault != "" {
		return r, invalid("invalid request frame: %s", fault)
	}
	return r, nil
}

// fields are the keys that an object may have, with their kinds. A required one ends in "!".
type fields map[string]jsonedit.Kind

const anyKind = jsonedit.Null

var kindNames = map[jsonedit.Kind]string{
	jsonedit.Bool: "boolean", jsonedit.Number: "number", jsonedit.String: "string", jsonedit.Array: "array", jsonedit.Object: "object",
}

// fault says, in the host's words, how a value fails to have the fields.
func (f fields) fault(v *jsonedit.Value) string {
	if v.Kind() != jsonedit.Object {
		return "must be object"
	}
	var faults []string
	for key := range f {
		if name, isRequired := strings.CutSuffix(key, "!"); isRequired && v.Get(name) == nil {
			faults = append(faults, "must have required property '"+name+"'")
		}
	}
	slices.Sort(faults)
	for key, member := range v.Members() {
		kind, isKnown := f[key+"!"]
		if !isKnown {
			kind, isKnown = f[key]
		}
		if !isKnown {
			faults = append(faults, "at root: unexpected property '"+key+"'")
		} else if kind != anyKind && member.Kind() != kind {
			faults = append(faults, "at /"+key+": must be "+kindNames[kind])
		}
	}
	return strings.Join(faults, "; ")
}
