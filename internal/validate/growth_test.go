package validate

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"openclaw/internal/project"
)

// Bytes allocated stand in for time and memory, as they do not depend on the machine's load.
func TestWorkForEachPluginDoesNotGrowWithItsNeighbours(t *testing.T) {
	allocatedForEach := func(count int) float64 {
		root := t.TempDir()
		for n := range count {
			dir := filepath.Join(root, fmt.Sprint("plugin-", n))
			if err := os.Mkdir(dir, 0o750); err != nil {
				t.Fatal(err)
			}
			for name, format := range map[string]string{
				"package.json":         `{"name": "plugin-%d", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"]}}`,
				"openclaw.plugin.json": `{"id": "plugin-%d", "configSchema": {"type": "object"}, "activation": {"onStartup": true}}`,
				"index.js":             `export default (api) => api.registerService({ id: "service-%d", start() {} });`,
			} {
				if err := os.WriteFile(filepath.Join(dir, name), fmt.Appendf(nil, format, n), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result, err := Run(t.Context(), project.Options{Root: root}, false)
		runtime.ReadMemStats(&after)
		if err != nil || !result.Valid || len(result.Passes) != count {
			t.Fatalf("%v: %+v", err, result)
		}
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(count)
	}
	allocatedForEach(1) // fills the code cache
	if few, many := allocatedForEach(6), allocatedForEach(60); many > 1.5*few {
		t.Errorf("each of 6 plugins took %.0f bytes, and each of 60 took %.0f", few, many)
	}
}
