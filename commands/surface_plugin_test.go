package commands

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"openclaw/internal/diag"
)

// findings gives each diagnostic as "severity code line:column".
func (l surfaceLab) findings(args ...string) (summary, stdout string) {
	stdout, _ = l.run(0, append(args, "--json")...)
	var result struct{ Diagnostics []*diag.Diagnostic }
	l.must(json.Unmarshal([]byte(stdout), &result))
	var found []string
	for _, d := range result.Diagnostics {
		found = append(found, fmt.Sprintf("%s %s %d:%d", d.Severity, d.Code, d.Line, d.Column))
	}
	if diag.HasErrors(result.Diagnostics) {
		l.run(1, append(args, "--check")...)
	} else {
		l.run(0, append(args, "--check")...)
	}
	return strings.Join(found, ", "), stdout
}

func TestSurfacePluginAgainstCatalog(t *testing.T) {
	for _, c := range []struct{ file, code, want, advice string }{
		{"a.ts", `import { definePluginEntry, OpenClawPluginApi } from "SDK/plugin-entry"`, "", ""},
		{"a.js", `import { OpenClawPluginApi } from "SDK/plugin-entry"`, "error sdk-name-not-at-runtime 1:10", ""},
		{"a.ts", `import type { Absent } from "SDK/core"`, "error sdk-name-missing 1:15", "No other subpath exports Absent"},
		{"a.ts", `export { defineToolPlugin } from "SDK/core"`, "error sdk-name-missing 1:10", "from openclaw/plugin-sdk/tool-plugin"},
		{"a.js", `const m = await import("SDK/channel-runtime"); m.createTypingCallbacks`, "error sdk-subpath-missing 1:25", "createTypingCallbacks from openclaw/plugin-sdk/channel-outbound"},
		{"dist/.setup/a.cjs", `const { z } = require("SDK/zod")`, "error sdk-subpath-missing 1:24", "Import from zod"},
		{"a.ts", `import * as sdk from "SDK/core"; sdk.absent?.()`, "warning sdk-name-missing 1:54", ""},
		{"a.ts", `import { resolveQuestionOverGateway } from "SDK/question-gateway-runtime"`, "error sdk-name-not-at-runtime 1:10", ""},
		{"a.ts", `import "SDK/channel-lifecycle"`, "warning sdk-subpath-deprecated 1:9", "plugin-sdk/channel-outbound"},
		{"a.ts", `import { buildChannelTurnContext } from "SDK/channel-inbound"`, "warning sdk-name-deprecated 1:10", "buildChannelInboundEventContext"},
		{"a.ts", `import "SDK/file-lock"`, "warning sdk-subpath-untyped 1:9", ""},
		{"a.ts", "import(`SDK/${name}`); import(`./${name}`)", "warning import-computed 1:8", ""},
		{"a.ts", `import { from "SDK/core"`, "error source-unreadable 1:8", ""},
		{"a.ts", `import type { OpenClawPluginApi } from "SDK"`, "error sdk-subpath-missing 1:41", "loads, but does not type-check"},
		{"a.ts", `import "SDK"`, "error sdk-subpath-missing 1:9", "the root barrel"},
		{"a.ts", `import "SDK/bundled-channel-config-schema"`, "warning sdk-subpath-untyped 1:9, error import-bundled-only 1:9", ""},
		{"a.ts", `import "SDK/discord"`, "warning sdk-subpath-deprecated 1:9, error import-plugin-facade 1:9", ""},
		{"a.ts", `import "SDK/weather"`, "error sdk-subpath-missing 1:9, error import-own-facade 1:9", ""},
		{"a.ts", `import "openclaw/dist/extensions/slack/api.js"`, "error import-host-extension 1:9", ""},
		{"a.ts", `import "./dist/extensions/mine.js"; import "../other/api.js"; import "../shared/util.js"`, "", ""},
		{"a.ts", `import "../other/runtime-api.js"`, "error import-private-file 1:9", ""},
		{"a.ts", `import "installed/src/secret.js"`, "error import-private-file 1:9", ""},
		{"setup-entry.ts", `import "./middle.js"`, "warning setup-entry-heavy 1:16", ""},
		{"setup-entry.ts", `import type { A } from "./index.js"; () => import("./index.js")`, "", ""},
		{".cache/a.js", `import "SDK/absent"`, "", ""},
		{".chunks/used.js", `import "SDK/absent"`, "error sdk-subpath-missing 1:9", ""},
	} {
		t.Run(c.code, func(t *testing.T) {
			lab := newSurfaceLab(t, "")
			lab.write("plugin/openclaw.plugin.json", `{"id": "weather"}`, "other/openclaw.plugin.json", `{"id": "other"}`,
				"plugin/index.ts", `import "./.chunks/used.js"`, "plugin/middle.ts", `export * from "./index.js"`,
				"plugin/node_modules/installed/package.json", "{}", "plugin/node_modules/installed/openclaw.plugin.json", "{}",
				"plugin/node_modules/installed/a.js", `import "openclaw/plugin-sdk/absent"`,
				"plugin/"+c.file, strings.ReplaceAll(c.code, "SDK", "openclaw/plugin-sdk"))
			got, stdout := lab.findings("--plugin", "plugin")
			lab.equal(got, c.want)
			lab.contains(stdout, c.advice)
		})
	}
}

func TestSurfacePluginPrefersTheInstalledSDK(t *testing.T) {
	lab := newSurfaceLab(t, "releases.txtar")
	lab.must(os.CopyFS("node_modules/openclaw", os.DirFS("old")))
	lab.write("plugin/root.ts", `import "openclaw/plugin-sdk"`)
	got, stdout := lab.findings("--plugin", "plugin")
	lab.equal(got, "error import-root-barrel 1:9")
	lab.contains(stdout, `"sdkVersion": "1.0.0"`)
}
