package inspector

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

// A message is a command, the reply to one, or an event.
type message struct {
	ID     json.Number `json:"id,omitempty"`
	Method string      `json:"method,omitempty"`
	Params object      `json:"params,omitzero"`
	Result object      `json:"result,omitzero"`
	Error  object      `json:"error,omitzero"`
}

func decode(text []byte) (m message, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&m)
	return m, err
}

// isSetting reports whether a command holds for every process, also for those that start later.
func isSetting(method string) bool {
	domain, name, _ := strings.Cut(method, ".")
	return slices.Contains([]string{"enable", "disable", "removeBreakpoint", "addBinding", "removeBinding"}, name) ||
		(domain == "Debugger" || domain == "Runtime") && strings.HasPrefix(name, "set") && name != "setReturnValue"
}

// idKeys hold ids that mean something only in one process.
var idKeys = []string{"scriptId", "objectId", "callFrameId", "promiseObjectId", "errorObjectId", "prototypeObjectId", "breakpointId", "hitBreakpoints"}

// replaceIDs changes every id in a part of a message, in place.
func replaceIDs(value any, key string, replace func(key, id string) string) any {
	switch value := value.(type) {
	case string:
		if slices.Contains(idKeys, key) {
			return replace(key, value)
		}
	case []any:
		for i, item := range value {
			value[i] = replaceIDs(item, key, replace)
		}
	case object:
		// The value of a remote object or of an argument is the plugin's own data.
		holdsData := value["type"] != nil && value["subtype"] != "internal#location" || key == "arguments" || key == "newValue"
		for name, member := range value {
			if name != "value" || !holdsData {
				value[name] = replaceIDs(member, name, replace)
			}
		}
	}
	return value
}

func tagged(process int, id string) string {
	return strconv.Itoa(process) + "@" + id
}

// untag restores the ids in a command, and returns the number of the process that they belong to, or 0.
func untag(params object) (process int) {
	replaceIDs(params, "", func(_, id string) string {
		prefix, own, isTagged := strings.Cut(id, "@")
		number, err := strconv.Atoi(prefix)
		if !isTagged || err != nil {
			return id
		}
		process = number
		return own
	})
	return process
}
