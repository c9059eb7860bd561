package discover

import (
	"os"
	"runtime"
	"testing"
)

func TestRootsAreScannedInOrderAndTheBestCopyWins(t *testing.T) {
	h := newHome(t)
	for _, dir := range []string{
		"listed/a", workspaceRoot + "a", workspaceRoot + "b", workspaceRoot + "c", bundledRoot + "a", bundledRoot + "b", bundledRoot + "d",
		".openclaw/npm/projects/x/node_modules/d", globalRoot + "b", globalRoot + "c", globalRoot + "e",
	} {
		h.plugin(dir, "")
	}
	h.write(".openclaw/npm/projects/x/package.json", `{"dependencies": {"d": "1"}}`)
	h.write(globalRoot+"loose.js", "")
	var got []string
	for _, p := range h.load(`{plugins: {load: {paths: ["~/listed"]}}}`).Plugins() {
		got = append(got, p.ID+" "+string(p.Origin)+" "+codes(p.Diagnostics))
	}
	const once, twice = "duplicate-plugin-id", "duplicate-plugin-id duplicate-plugin-id"
	h.equal("plugins", got, []string{"a config " + twice, "b bundled " + twice, "c workspace " + once, "d global ", "e global "})
}

func TestManagedInstalls(t *testing.T) {
	h := newHome(t)
	const project = ".openclaw/npm/projects/x/"
	h.write(project+"package.json", `{"dependencies": {"@o/official": "1", "source": "1", "retired": "1"}}`)
	h.plugin(project+"node_modules/@o/official", "contracts: {tools: ['own']}")
	h.write(project+"node_modules/@o/official/package.json", `{"name": "@o/official"}`)
	h.write("host/scripts/lib/official-external-plugin-catalog.json",
		`{"entries": [{"name": "@o/official", "openclaw": {"plugin": {"id": "official"}, "install": {"npmSpec": "@o/official"}, "contracts": {"tools": ["listed"]}}}]}`)
	h.plugin(project+"node_modules/source", "")
	h.write(project+"node_modules/source/package.json", `{"openclaw": {"extensions": ["a.ts"]}}`)
	h.write(project+"node_modules/source/a.ts", "")
	h.plugin(project+"node_modules/retired", "")
	h.write(project+".openclaw-retained-npm-installs/retired.json", "{}")
	s := h.load(`{plugins: {slots: {memory: "none"}}}`)
	h.equal("plugins", ids(s.Plugins()), "official")
	h.equal("official", []any{s.Find("official").Trusted, s.Find("official").Contracts["tools"]}, []any{true, []string{"own", "listed"}})
	h.equal("diagnostics", codes(s.Diagnostics()), "compiled-entry-required")
}

func TestBadPluginsLeaveTheRestAlone(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"a", "id: 'Same'")
	h.plugin(globalRoot+"b", "id: 'same'")
	h.plugin(globalRoot+"good", "requiresPlugins: ['absent']")
	h.link(globalRoot+"loop", "loop")
	s := h.load(`{plugins: {load: {paths: ["~/gone"]}}}`)
	h.equal("plugins", ids(s.Plugins()), "good")
	h.equal("its diagnostics", codes(s.Find("good").Diagnostics), "required-plugin-missing")
	h.equal("the others", codes(s.Diagnostics()),
		"configured-plugin-path-unavailable unreadable-plugin-path plugin-id-case-collision plugin-id-case-collision memory-slot-unfilled")
}

func TestSaysWhatWasNotLookedAt(t *testing.T) {
	h := newHome(t)
	h.write(".openclaw/state/openclaw.sqlite", "")
	h.plugin(workspaceRoot+"probing", "")
	h.write(workspaceRoot+"probing/setup-api.js", "api.registerAutoEnableProbe(() => 'why')")
	s, err := Load(h.getenv, LoadOptions{})
	h.check(err)
	h.equal("diagnostics", codes(s.Diagnostics()), "bundled-plugins-not-checked install-records-not-checked auto-enable-probes-not-run")
}

func TestTheInstallationIsFoundOnThePathBehindThisProgram(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("npm writes a script here, not a link")
	}
	h := newHome(t)
	h.write("go/bin/openclaw", "")
	h.write("host/openclaw.mjs", "")
	h.write("host/package.json", `{"exports": {"version": "x"}, "version": "2027.1.2"}`)
	h.link("bin/openclaw", "../host/openclaw.mjs")
	h.plugin(bundledRoot+"shipped", "")
	h.env["PATH"] = h.path("go/bin") + string(os.PathListSeparator) + h.path("bin")
	s, err := Load(h.getenv, LoadOptions{})
	h.check(err)
	h.equal("version", s.Find("shipped").Record().Get("version").Text(), "2027.1.2")
}

func TestOnePluginIsFoundWithoutReadingTheOtherBundledOnes(t *testing.T) {
	h := newHome(t)
	h.plugin(bundledRoot+"a", "name: 'The A'")
	h.plugin(bundledRoot+"b", "channels: ['chat']")
	h.plugin(globalRoot+"c", "channels: ['chat']")
	h.load(`{channels: {chat: {room: 1}}}`)
	for only, want := range map[string]string{"a": "a c", "The A": "a b c", "c": "a b c", "../a": "a b c"} {
		s, err := Load(h.getenv, LoadOptions{SDK: h.path("host"), Only: only})
		h.check(err)
		h.equal("plugins read for "+only, ids(s.Plugins()), want)
	}
}

func TestSnapshotsNeitherChangeNorGoStale(t *testing.T) {
	h := newHome(t)
	h.plugin(globalRoot+"a", "name: 'Before'")
	before := h.load(`{plugins: {entries: {A: {config: {n: 1}}}}}`)
	overridden := before.With("a", Override{Config: h.parse("{n: 2}"), Bundled: true})
	h.plugin(globalRoot+"a", "name: 'After'")
	after := h.load(`{plugins: {entries: {a: {config: {n: 3}}}}}`)
	for s, want := range map[*Snapshot][]any{before: {"Before", 1.0, false}, overridden: {"Before", 2.0, true}, after: {"After", 3.0, false}} {
		p := s.Find("a")
		config, _, err := p.ResolvedConfig()
		h.check(err)
		h.equal("plugin", []any{p.Name, config.Get("n").Number(), p.Trusted}, want)
		h.equal("enabled", p.Activation.Enabled, true)
	}
}

func TestBundledPackagesAreNamedAfterTheirID(t *testing.T) {
	h := newHome(t)
	for name, want := range map[string]string{
		"@openclaw/a": "", "@openclaw/a-media-understanding": "", "@openclaw/a-tool": "bundled-package-name", "@acme/a": "bundled-package-name",
	} {
		h.plugin(bundledRoot+"a", "")
		h.write(bundledRoot+"a/package.json", `{"name": "`+name+`", "openclaw": {"compat": {"pluginApi": ">=2099.1"}}}`)
		h.equal(name, codes(h.load("{}").Find("a").Diagnostics), want)
	}
}
