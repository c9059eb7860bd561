// Package surfacetest compares an audit with the TypeScript checker's listing, for tests and benchmarks.
package surfacetest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A Listing is what testdata/surface/list-exports.mts prints.
type Listing map[string]struct{ Exports, Deprecated, Callable, TypeOnly []string }

// An Agreement counts the exports that were compared, and those whose callable was left open.
type Agreement struct{ Exports, Undecided int }

type entrypoint struct {
	Name, Visibility string
	Exports          []struct {
		Name                 string
		TypeOnly, Deprecated bool
		Callable             *bool
	}
}

// Compare fails unless the JSON of an audit has exactly the listing's names and marks, and no wrong callable.
func Compare(auditJSON, listingJSON []byte) (agreement Agreement, err error) {
	var audit struct{ Entrypoints []entrypoint }
	var listing Listing
	if err := errors.Join(json.Unmarshal(auditJSON, &audit), json.Unmarshal(listingJSON, &listing)); err != nil {
		return agreement, err
	}
	for subpath, want := range listing {
		differs := func(format string, args ...any) {
			err = errors.Join(err, fmt.Errorf("%s: %s", subpath, fmt.Sprintf(format, args...)))
		}
		at := slices.IndexFunc(audit.Entrypoints, func(e entrypoint) bool { return e.Name == subpath })
		if at < 0 {
			differs("missing")
			continue
		}
		listed := map[string]bool{}
		for _, got := range audit.Entrypoints[at].Exports {
			listed[got.Name] = true
			agreement.Exports++
			switch {
			case !slices.Contains(want.Exports, got.Name):
				differs("%s is not exported", got.Name)
			case got.Deprecated != slices.Contains(want.Deprecated, got.Name):
				differs("%s has deprecated %t", got.Name, got.Deprecated)
			case got.TypeOnly != slices.Contains(want.TypeOnly, got.Name):
				differs("%s has typeOnly %t", got.Name, got.TypeOnly)
			case got.Callable == nil:
				agreement.Undecided++
			case *got.Callable != slices.Contains(want.Callable, got.Name):
				differs("%s has callable %t", got.Name, *got.Callable)
			}
		}
		for _, name := range want.Exports {
			if !listed[name] {
				differs("%s is missing", name)
			}
		}
	}
	for _, got := range audit.Entrypoints {
		if _, listed := listing[got.Name]; !listed && got.Visibility == "public" {
			err = errors.Join(err, fmt.Errorf("%s is not a typed subpath", got.Name))
		}
	}
	if agreement.Exports == 0 {
		err = errors.Join(err, errors.New("nothing was compared"))
	}
	return agreement, err
}
