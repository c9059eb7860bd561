package engine_test

import (
	"strings"
	"testing"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestARunawayLoadEndsAtANamedLimit(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"chained calls":  {"const o = { f: () => o }; o" + strings.Repeat(".f()", 100_000), "stack-limit"},
		"a promise loop": {"export default (async () => { for (;;) await null; })()", "time-limit"},
		"pbkdf2":         {`import { pbkdf2Sync } from "node:crypto"; pbkdf2Sync("a", "b", 2e9, 32, "sha256")`, "time-limit"},
		"one allocation": {"new ArrayBuffer(2 ** 31 - 1)", "memory-limit"},
	} {
		root := enginetest.Folder(t, map[string]string{"index.js": c.source})
		outcome := enginetest.Run(t, engine.Options{Root: root, Timeout: 3 * time.Second}, "index.js")
		if outcome.Failure == nil || outcome.Failure.Code != c.want {
			t.Errorf("%s: got %v, want %s", name, outcome.Failure, c.want)
		}
	}
}
