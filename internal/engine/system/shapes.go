package system

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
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

type importedNames struct {
	Module string
	Names  []string
}

// missingName returns the first of the names that a builtin module's shape never mentions, or "".
func missingName(imported importedNames) (string, error) {
	shape, err := shapeOf(imported.Module)
	words := strings.FieldsFunc(string(shape), func(r rune) bool { return r == '"' || r == ' ' })
	for _, name := range imported.Names {
		if name != "default" && !slices.Contains(words, name) {
			return name, err
		}
	}
	return "", err
}
