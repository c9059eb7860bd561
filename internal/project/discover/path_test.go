package discover

import (
	"os"
	"runtime"
	"testing"
)

func TestEntryChoice(t *testing.T) {
	const paired = `"extensions": ["./src/index.ts"], "runtimeExtensions": ["./out/main.js"]`
	for name, c := range map[string]struct {
		members string
		files   []string
		// author and published are the entry, or the code of the refusal.
		author, published string
	}{
		"an installed package uses its runtime entry":   {paired, []string{"src/index.ts", "out/main.js"}, "p/src/index.ts", "p/out/main.js"},
		"the source of a runtime entry need not exist":  {paired, []string{"out/main.js"}, "p/out/main.js", "p/out/main.js"},
		"a missing runtime entry has no fall-back":      {paired, []string{"src/index.ts"}, "p/src/index.ts", "runtime-entry-not-found"},
		"a twin under dist beats the source":            {`"extensions": ["./src/a.ts"]`, []string{"src/a.ts", "dist/src/a.js", "dist/a.cjs"}, "p/src/a.ts", "p/dist/a.cjs"},
		"an mts entry prefers an mjs twin":              {`"extensions": ["a.mts"]`, []string{"dist/a.js", "dist/a.mjs"}, "p/dist/a.mjs", "p/dist/a.mjs"},
		"without a twin the source loads":               {`"extensions": ["a.ts"]`, []string{"a.ts"}, "p/a.ts", "p/a.ts"},
		"without extensions an index file loads":        {``, []string{"index.mjs", "index.cjs"}, "p/index.mjs", "p/index.mjs"},
		"the lists must be equally long":                {`"extensions": ["a.js"], "runtimeExtensions": ["a.js", "b.js"]`, []string{"a.js"}, "runtime-extensions-mismatch", "runtime-extensions-mismatch"},
		"a runtime entry does not excuse an escape":     {`"extensions": ["../a.ts"], "runtimeExtensions": ["a.js"]`, []string{"a.js"}, "entry-outside-root", "entry-outside-root"},
		"a source does not excuse a runtime escape":     {`"extensions": ["a.ts"], "runtimeExtensions": ["../a.js"]`, []string{"a.ts"}, "entry-outside-root", "entry-outside-root"},
		"an entry must exist":                           {`"extensions": ["a.js"]`, nil, "entry-not-found", "entry-not-found"},
		"extensions must be a list":                     {`"extensions": "a.js"`, []string{"a.js"}, "invalid-extensions", "invalid-extensions"},
		"a package must name its entry":                 {``, []string{"src/index.ts"}, "extensions-missing", "extensions-missing"},
		"entries need different names":                  {`"extensions": ["a.js", "x/a.js"]`, []string{"a.js", "x/a.js"}, "entry-name-collision", "entry-name-collision"},
		"the plugin API range must be met":              {`"compat": {"pluginApi": ">=2099.1"}`, []string{"index.js"}, "plugin-api-unmet", "plugin-api-unmet"},
		"the host must be new enough":                   {`"install": {"minHostVersion": ">=2099.1.0"}`, []string{"index.js"}, "host-too-old", "host-too-old"},
		"a minimum host version must be a lower bound":  {`"install": {"minHostVersion": "2026.1.1"}`, []string{"index.js"}, "invalid-min-host-version", "invalid-min-host-version"},
		"an unbuilt runtime entry hides no other cause": {paired + `, "install": {"minHostVersion": ">=2099.1.0"}`, []string{"src/index.ts"}, "host-too-old", "runtime-entry-not-found"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.pack(c.members, c.files...)
			for published, want := range map[bool]string{false: c.author, true: c.published} {
				if s, problem := h.open("p", PathOptions{AsPublished: published}); problem == nil {
					h.equal("entry", h.relative(s.Find("p").Source), want)
				} else {
					h.equal("refusal", problem.Code, want)
					h.equal("file", h.relative(problem.File), "p/package.json")
				}
			}
		})
	}
}

func TestSetupEntries(t *testing.T) {
	h := newHome(t)
	h.pack(`"setupEntry": "setup.ts", "runtimeSetupEntry": "out/setup.js"`, "index.js", "setup.ts", "out/setup.js")
	s, _ := h.open("p", PathOptions{AsPublished: true})
	h.equal("setup entry", h.relative(s.Find("p").SetupSource), "p/out/setup.js")

	h.pack(`"runtimeSetupEntry": "out/setup.js"`)
	s, _ = h.open("p", PathOptions{})
	h.equal("setup entry without a source", s.Find("p").SetupSource, "")
	h.equal("diagnostics", codes(s.Find("p").Diagnostics), "runtime-setup-entry-alone")
}

func TestPathsOfEachKind(t *testing.T) {
	h := newHome(t)
	h.pack(`"extensions": ["a.js", "b.js"]`, "a.js", "b.js")
	h.plugin("many/notes", "kind: 'memory'")
	h.plugin("many/notes.bak", "")
	h.plugin("many/node_modules", "")
	h.plugin("many/engine", "kind: ['context-engine']")
	h.write("loose/tool.ts", "")
	for path, want := range map[string]string{"p": "p/a p/b", "many": "engine notes", "loose/tool.ts": "tool", "many/notes/index.js": "notes"} {
		s, _ := h.open(path, PathOptions{})
		h.equal(path, ids(s.where(func(p *Plugin) bool { return p.Activation.Enabled && p.Activation.Explicit })), want)
	}
	s, _ := h.open("many", PathOptions{})
	h.equal("slots", s.Slot(MemorySlot)+" "+s.Slot(ContextEngineSlot), "notes engine")
}

func TestBadManifestsNameTheirPlace(t *testing.T) {
	for content, want := range map[string]string{
		"{\n id: 'p',, }":               "failed to parse plugin manifest: expected a key but found ','",
		"{\n id: 7}":                    "plugin manifest requires id",
		"{\n id: 'node-mcp'}":           `plugin manifest id "node-mcp" is reserved by OpenClaw core`,
		"{id: 'p',\n configSchema: []}": "plugin manifest requires configSchema",
	} {
		h := newHome(t)
		h.pack(`"extensions": ["a.js"]`, "a.js")
		h.write("p/openclaw.plugin.json", content)
		_, problem := h.open("p", PathOptions{})
		h.equal("refusal", []any{problem.Message, h.relative(problem.File), problem.Line}, []any{want, "p/openclaw.plugin.json", 2})
	}
}

func TestCodeNeverFillsInForAManifest(t *testing.T) {
	h := newHome(t)
	h.write("p/index.js", "export default {id: 'p', configSchema: {}, register() {}}")
	_, problem := h.open("p", PathOptions{})
	h.equal("refusal", problem.Code, "manifest-not-found")
}

func TestMalformedPackageIsTheCause(t *testing.T) {
	h := newHome(t)
	h.pack(`"extensions": ["a.js"],`, "a.js")
	_, problem := h.open("p", PathOptions{})
	h.equal("refusal", []any{problem.Code, problem.Line}, []any{"malformed-json", 2})
}

func TestLinksThatLoopOrLeaveAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ link, target, entry, code string }{
		"entry leaves":    {"p/a.js", "../outside/a.js", "a.js", "entry-outside-root"},
		"folder leaves":   {"p/lib", "../outside", "lib/a.js", "entry-outside-root"},
		"entry loops":     {"p/a.js", "a.js", "a.js", "entry-outside-root"},
		"folder loops":    {"p/lib", "lib", "lib/a.js", "unreadable-entry"},
		"index leaves":    {"p/index.js", "../outside/a.js", "", "entry-outside-root"},
		"manifest leaves": {"p/openclaw.plugin.json", "../outside/a.js", "b.js", "unsafe-manifest"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.write("outside/a.js", "")
			if h.pack("", "b.js"); c.entry != "" {
				h.pack(`"extensions": ["` + c.entry + `"]`)
			}
			h.check(os.RemoveAll(h.path(c.link)))
			h.link(c.link, c.target)
			_, problem := h.open("p", PathOptions{})
			h.equal("refusal", problem.Code, c.code)
		})
	}
}

func TestLinksInsideThePackageAreFollowed(t *testing.T) {
	h := newHome(t)
	h.pack(`"extensions": ["lib/a.js"]`, "real/a.js")
	h.link("p/lib", "real")
	h.link("alias", "p")
	s, _ := h.open("alias", PathOptions{})
	h.equal("entry", h.relative(s.Find("p").Source), "p/real/a.js")
}

func TestFilesThatOthersCanChangeAreRefusedUnlessBundled(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the host checks neither modes nor links here")
	}
	for code, spoil := range map[string]func(h home) error{
		"unsafe-plugin-path": func(h home) error { return os.Chmod(h.path("p/a.js"), 0o666) },
		"entry-outside-root": func(h home) error { return os.Link(h.path("p/a.js"), h.path("twin.js")) },
	} {
		h := newHome(t)
		h.pack(`"extensions": ["a.js"]`, "a.js")
		h.check(spoil(h))
		_, problem := h.open("p", PathOptions{})
		h.equal("refusal", problem.Code, code)
		s, _ := h.open("p", PathOptions{Bundled: true})
		h.equal("trusted", s.Find("p").Trusted, true)
	}
}

func TestBundlesAreMetadata(t *testing.T) {
	h := newHome(t)
	h.write("b/.cursor-plugin/plugin.json", `{"name": "My Pack!", "rules": "r"}`)
	h.write("b/skills/a/SKILL.md", "")
	h.write("b/index.js", "")
	s, _ := h.open("b", PathOptions{})
	p := s.Find("my-pack")
	_, diagnostics := p.Inspect()
	h.equal("bundle", []any{p.BundleFormat, p.BundleCapabilities(), p.Source, codes(diagnostics)},
		[]any{"cursor", []string{"skills", "rules"}, p.Root, "bundle-capability-unused"})
}
