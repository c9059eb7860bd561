package main

import (
	"fmt"
	"strings"
)

// numbered fills in the format for 1 to count.
func numbered(format string, count int, separator string) string {
	pieces := make([]string, count)
	for i := range pieces {
		pieces[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(pieces, separator)
}

func manyTools(count int) map[string]string {
	const tool = `tool({ name: "tool_%[1]d", description: "Adds %[1]d.",
		parameters: { type: "object", properties: { value: { type: "number" } }, required: ["value"] },
		execute: ({ value }: { value: number }) => value + %[1]d })`
	return map[string]string{
		"package.json": `{"name": "many", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./src/index.ts"]}}`,
		"src/index.ts": `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
			export default defineToolPlugin({ id: "many", name: "Many", description: "Many tools.",
				tools: (tool) => [` + numbered(tool, count, ",\n") + `] });`,
	}
}

// manyBuiltTools adds a manifest, without which a plugin cannot be inspected.
func manyBuiltTools(count int) map[string]string {
	files := manyTools(count)
	files["openclaw.plugin.json"] = `{"id": "many", "configSchema": {"type": "object"}, "contracts": {"tools": [` + numbered(`"tool_%d"`, count, ",") + `]}}`
	return files
}

func manyCases(count int) map[string]string {
	return map[string]string{
		"package.json":         `{"name": "small", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.ts"]}}`,
		"openclaw.plugin.json": `{"id": "small", "configSchema": {"type": "object"}, "contracts": {"tools": ["echo"]}}`,
		"index.ts": `import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
			export default definePluginEntry({ id: "small", name: "Small", description: "One tool.", register(api) {
				const parameters = { type: "object", properties: { n: { type: "number" } } };
				api.registerTool({ name: "echo", description: "Repeats a number.", parameters, execute: async (_id, details) => ({ content: [], details }) });
			} });`,
		"openclaw.test.json": `{"cases": [` + numbered(`{"tool": "echo", "args": {"n": %[1]d}, "expect": {"details": {"n": %[1]d}}}`, count, ",") + `]}`,
	}
}

func manyPlugins(count int) map[string]string {
	files := map[string]string{".openclaw/openclaw.json": `{"plugins": {"allow": [` + numbered(`"plugin-%d"`, count, ",") + `]}}`}
	for n := 1; n <= count; n++ {
		for name, format := range map[string]string{
			"package.json":         `{"name": "plugin-%d", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.ts"]}}`,
			"openclaw.plugin.json": `{"id": "plugin-%d", "configSchema": {"type": "object"}, "activation": {"onStartup": true}}`,
			"index.ts": `import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
				export default definePluginEntry({ id: "plugin-%[1]d", name: "Plugin", description: "One of many.", register(api) {
					api.registerHttpRoute({ path: "/route-%[1]d", auth: "gateway", handler: (_req, res) => res.end() });
					api.registerService({ id: "service-%[1]d", start() {} });
				} });`,
		} {
			files[fmt.Sprintf(".openclaw/extensions/plugin-%d/%s", n, name)] = fmt.Sprintf(format, n)
		}
	}
	return files
}

// manyEntryPoints is a source tree whose entry points each have a module of their own, and share another.
func manyEntryPoints(count int) map[string]string {
	const lists = "scripts/lib/plugin-sdk-"
	exports := numbered(`"./plugin-sdk/entry-%[1]d": {"types": "./dist/entry-%[1]d.d.ts", "default": "./dist/entry-%[1]d.js"}`, count, ",")
	files := map[string]string{
		"package.json":                             `{"name": "openclaw", "version": "1.0.0", "exports": {` + exports + `}}`,
		lists + "entrypoints.json":                 "[" + numbered(`"entry-%d"`, count, ",") + "]",
		lists + "private-local-only-subpaths.json": "[]",
		lists + "deprecated-public-subpaths.json":  "[]",
		lists + "deprecated-barrel-subpaths.json":  "[]",
		"src/shared.ts":                            numbered("export type Shared%d = string;", 10, "\n"),
	}
	for n := 1; n <= count; n++ {
		files[fmt.Sprintf("src/plugin-sdk/entry-%d.ts", n)] = fmt.Sprintf(`export * from "../own-%d.js"; export * from "../shared.js";`, n)
		files[fmt.Sprintf("src/own-%d.ts", n)] = numbered(fmt.Sprintf("export function own%d_%%d(value: number) { return value; }", n), 20, "\n")
	}
	return files
}
