//go:build parity

package parity

import (
	"path/filepath"
	"testing"

	"openclaw/internal/schema"
	"openclaw/manifest"
	"openclaw/manifest/keys"
)

func TestRealManifestsMeetTheSchema(t *testing.T) {
	compiled, err := schema.Compile(keys.ManifestSchema())
	check(t, err)
	shipped, _ := filepath.Glob(filepath.Join(lab.SDK(), "dist", "extensions", "*", manifest.FileName))
	if len(shipped) == 0 {
		t.Fatal("the host ships no manifests")
	}
	var roots []string
	for _, file := range shipped {
		roots = append(roots, filepath.Dir(file))
	}
	corpus, err := lab.Corpus()
	check(t, err)
	for _, published := range corpus {
		roots = append(roots, published.Dir)
	}
	for i, root := range roots {
		read, err := manifest.Read(root)
		check(t, err)
		if problems := compiled.Validate(read.JSON.Root); len(problems) > 0 {
			t.Errorf("%s: %v", root, problems)
		}
		if mismatches := keys.Manifest().Compare(read.JSON.Root); i < len(shipped) && len(mismatches) > 0 {
			t.Errorf("%s: %v", root, mismatches)
		}
	}
}
