//go:build parity

package parity

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func decodeJSON(t *testing.T, text string) any {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("not one JSON value: %v\n%s", err, text)
	}
	return value
}

// removeFields deletes dotted paths, in which a star stands for every item of an array.
func removeFields(value any, paths []string) {
	for _, path := range paths {
		key, rest, nested := strings.Cut(path, ".")
		switch value := value.(type) {
		case map[string]any:
			if nested {
				removeFields(value[key], []string{rest})
			} else {
				delete(value, key)
			}
		case []any:
			if key == "*" {
				for _, item := range value {
					removeFields(item, []string{rest})
				}
			}
		}
	}
}

// compareJSON reports each field that differs. The order of keys is free.
func compareJSON(t *testing.T, path string, got, want any) {
	t.Helper()
	gotObject, gotIsObject := got.(map[string]any)
	wantObject, wantIsObject := want.(map[string]any)
	if !gotIsObject || !wantIsObject {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %s, want %s", path, showJSON(got), showJSON(want))
		}
		return
	}
	all := maps.Clone(wantObject)
	maps.Copy(all, gotObject)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		gotField, inGot := gotObject[key]
		wantField, inWant := wantObject[key]
		switch {
		case !inGot:
			t.Errorf("%s.%s is missing, want %s", path, key, showJSON(wantField))
		case !inWant:
			t.Errorf("%s.%s is %s, want no such field", path, key, showJSON(gotField))
		default:
			compareJSON(t, path+"."+key, gotField, wantField)
		}
	}
}

func showJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(text)
}
