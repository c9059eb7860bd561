package build

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine/confine"
)

// minMask is the length from which a mask does not turn up by chance.
const minMask = 6

// refuseMasks fails a manifest that would hold the stand-in for a secret variable.
func refuseMasks(next File, current string) error {
	masks := confine.Masks()
	for _, name := range slices.Sorted(maps.Keys(masks)) {
		if mask := masks[name]; len(mask) >= minMask && bytes.Contains(next.content, []byte(mask)) && !strings.Contains(current, mask) {
			return diag.Errorf("secret-in-manifest", "the manifest would hold the environment variable %s, which may be a secret", name).
				At(diag.Position{File: next.Path}).WithFix("Read the variable where it is used, not in a name, a description or a schema.")
		}
	}
	return nil
}
