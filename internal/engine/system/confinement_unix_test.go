//go:build unix

package system_test

import (
	"path/filepath"
	"syscall"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestPipesAndDevicesAreNotRead(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{"index.mjs": inOwnFolder + `text("pipe")`})
	if err := syscall.Mkfifo(filepath.Join(root, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, enginetest.Run(t, engine.Options{Root: root}, "index.mjs"), "read-limit", filepath.Join(root, "pipe"))
	wantFailure(t, run(t, inOwnFolder+`text("/dev/zero")`), "read-limit", "/dev/zero")
	wantValue(t, run(t, inOwnFolder+`fs.writeFileSync("/dev/null", "x"); export default text("/dev/null")`), `""`)
}
