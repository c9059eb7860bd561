package system

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
)

// shapes is written by shapes.mjs.
//
//go:embed shapes.txt
var shapes string

// shapeOf returns what a builtin module, or "globalThis", consists of in Node.
func shapeOf(name string) (json.RawMessage, error) {
	for line := range strings.Lines(shapes) {
		if shape, found := strings.CutPrefix(line, name+" "); found {
			return json.RawMessage(shape), nil
		}
	}
	return nil, fmt.Errorf("no such built-in module: %s", name)
}
