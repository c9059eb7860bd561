package build

import (
	"os"
	"path/filepath"
	"testing"

	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/manifest"
)

func TestDeclaresFactoryToolsAndZodFields(t *testing.T) {
	packages, err := filepath.Abs("../testdata/node_modules")
	must(t, err)
	const made = `const made = (name) => ({ name, parameters: { type: "object", properties: {} }, execute() {} });`
	for name, c := range map[string]struct{ code, key, want string }{
		"a factory": {made + `export default { id: "p", register(api) { api.registerTool(() => made("factory_ping")); } };`, "contracts", `{"tools":["factory_ping"]}`},
		"factories beside a tool": {
			made + `export default (api) => { api.registerTool(made("plain")); api.registerTool((context) => context.agentId ? [made("a"), made("b")] : null); };`,
			"contracts", `{"tools":["plain","a","b"]}`,
		},
		"zod 4": {
			`import { z } from "zod"; export default { id: "p", configSchema: z.object({ apiKey: z.string(), retries: z.number().default(3) }).strict(), register() {} };`,
			"configSchema", `{"type":"object","properties":{"apiKey":{"type":"string"},"retries":{"default":3,"type":"number"}},"required":["apiKey"],"additionalProperties":false}`,
		},
		"zod 3": {
			`import { z } from "zod3"; export default { id: "p", configSchema: z.object({ units: z.array(z.enum(["m"])), days: z.number().int().default(1).describe("Days") }), register() {} };`,
			"configSchema", `{"type":"object","properties":{"units":{"type":"array","items":{"type":"string","enum":["m"]}},"days":{"type":"integer","description":"Days","default":1}},"required":["units"]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			root := enginetest.Folder(t, map[string]string{"package.json": `{"type": "module", "openclaw": {"extensions": ["./index.js"]}}`, "index.js": c.code})
			must(t, os.Symlink(packages, filepath.Join(root, "node_modules")))
			result, err := Run(t.Context(), Options{Options: project.Options{Root: root}})
			must(t, err)
			built, err := manifest.Read(root)
			must(t, err)
			if got := built.JSON.Root.Get(c.key).String(); got != c.want || len(result.Warnings) > 0 {
				t.Errorf("got  %s, %v\nwant %s", got, result.Warnings, c.want)
			}
		})
	}
}
