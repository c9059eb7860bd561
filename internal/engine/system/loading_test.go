package system_test

import (
	"slices"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestWhatPackagesAskOfNodeAsTheyLoad(t *testing.T) {
	for _, c := range []struct {
		code     string
		standIns []string
	}{
		{code: `export default process.binding("util").isTypedArray(new Uint8Array()) && process.binding("buffer").kStringMaxLength > 0`},
		{
			code:     `let refused; try { process.binding("fs") } catch { refused = true } export default refused`,
			standIns: []string{`node:process.binding("fs")`},
		},
		{
			code:     `let refused; try { process.report.getReport().libuv } catch { refused = true } export default refused`,
			standIns: []string{"node:process.report.getReport().libuv"},
		},
		{
			code:     `import { registerHooks } from "node:module"; registerHooks({ load() {} }).deregister(); export default true`,
			standIns: []string{"node:module.registerHooks({ load })"},
		},
	} {
		outcome := enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, map[string]string{"index.mjs": c.code})}, "index.mjs")
		if outcome.Value.String() != "true" || !slices.Equal(outcome.Evidence.StandIns, c.standIns) {
			t.Errorf("%s\ngave %s, %v with the stand-ins %q, want true with %q", c.code, outcome.Value, outcome.Failure, outcome.Evidence.StandIns, c.standIns)
		}
	}
}
