package validate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
)

// expect compares findings, each as "severity code file:line", and requires each text in one of their messages or remedies.
func expect(t *testing.T, options project.Options, want []string, texts ...string) {
	t.Helper()
	result, err := Run(t.Context(), options, false)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	said := ""
	for _, f := range result.Findings {
		line := fmt.Sprintf("%s %s", f.Severity, f.Code)
		if f.Line > 0 {
			line += fmt.Sprintf(" %s:%d", filepath.Base(f.File), f.Line)
		}
		got, said = append(got, line), said+f.Message+" "+f.Fix+"\n"
	}
	if result.Needs != "" {
		got = append(got, "no verdict")
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q\n%s", got, want, said)
	}
	if wantValid := !slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, "error") || line == "no verdict" }); result.Valid != wantValid {
		t.Errorf("valid is %v", result.Valid)
	}
	for _, text := range texts {
		if !strings.Contains(said, text) {
			t.Errorf("nothing says %q:\n%s", text, said)
		}
	}
}

func TestReportedFaults(t *testing.T) {
	for _, fault := range []struct {
		name string
		want []string
		says string
	}{
		{"tools-not-in-contracts", []string{"error undeclared-contract index.js:8"}, "coin_flip"},
		{"removed-sdk-subpath", []string{"error sdk-subpath-missing index.js:14"}, "plugin-sdk/channel-outbound"},
		{"runtime-in-cli-metadata", []string{"error runtime-in-cli-metadata index.js:8"}, "cli-metadata"},
		{"ts-only-package", nil, ""},
		{"config-schema-drift", []string{"error config-schema-drift openclaw.plugin.json:9"}, "retries"},
		{"conversation-hook-blocked", []string{"warning hook-blocked index.js:8"}, `{"hooks": {"allowConversationAccess": true}}`},
		{"hook-without-activation", []string{"error never-started index.js:8"}, "onStartup"},
		{"execute-args-swapped", []string{"warning execute-arguments-swapped index.js:14"}, "who"},
		{"plugin-api-or-range", []string{"error invalid-plugin-api-range package.json:13", "warning code-not-checked"}, ">=2026.5.17"},
		{"register-once-guard", nil, ""},
	} {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			expect(t, project.Options{Root: filepath.Join("../../testdata/faults", fault.name)}, fault.want, fault.says)
		})
	}
	expect(t, project.Options{Root: "../../testdata/faults/ts-only-package", Publish: true}, []string{"error compiled-entry-required package.json:10"})
}

// TestReportedMistakes has those that loading and reading show. Each has a twin that is clean.
func TestReportedMistakes(t *testing.T) {
	for name, mistake := range map[string]struct{ want, says string }{
		"runtime-member-removed":         {"error api-member-missing index.js:16", "loadConfig current"},
		"tool-name-taken":                {"warning name-taken index.js:10", "memory_search memory-core"},
		"context-engine-no-durable-turn": {"error context-engine-incomplete index.js:8", "transcriptSemantics commitTurn"},
		"memory-without-runtime":         {"warning memory-without-runtime index.js:8", "runtime"},
		"channel-schema-rejects-enabled": {"warning channel-schema-rejects-enabled openclaw.plugin.json:19", "enabled"},
		"secretref-not-declared":         {"warning secretref-not-declared openclaw.plugin.json:13", "secretInputs apiKey"},
		"timer-in-register":              {"warning timer-while-loading index.js:8", "setInterval"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect(t, project.Options{Root: filepath.Join("../../testdata/reported/faulty", name)}, []string{mistake.want}, strings.Fields(mistake.says)...)
			expect(t, project.Options{Root: filepath.Join("../../testdata/reported/mended", name)}, nil)
		})
	}
}

// TestPlugins reads testdata/plugins.txtar, in which each folder is a root. Its file "want" lists the findings, after any options.
func TestPlugins(t *testing.T) { testArchive(t, "testdata/plugins.txtar") }

func TestMistakes(t *testing.T) { testArchive(t, "testdata/mistakes.txtar") }

func TestPublicReports(t *testing.T) { testArchive(t, "testdata/reports.txtar") }

func testArchive(t *testing.T, name string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write := func(name string, data []byte) {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range archive.Files {
		if folder, name := filepath.Split(file.Name); name == "index.js" || name == "index.ts" {
			write(folder+"package.json", fmt.Appendf(nil, `{"name": "p", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./%s"], `+
				`"compat": {"pluginApi": ">=2026.9.6"}, "build": {"openclawVersion": "2026.9.6"}}}`, name))
			tools := slices.DeleteFunc([]string{"a", "b", "c", "d.e"}, func(tool string) bool { return !strings.Contains(string(file.Data), `name: "`+tool+`"`) })
			write(folder+"openclaw.plugin.json", fmt.Appendf(nil, `{"id": "p", "configSchema": {"type": "object"}, "activation": {"onStartup": true}, "contracts": {"tools": %s}}`, jsonedit.NewStrings(tools)))
		}
	}
	for _, file := range archive.Files {
		write(file.Name, file.Data)
	}
	for _, file := range archive.Files {
		folder, name := filepath.Split(file.Name)
		if !strings.HasPrefix(name, "want") {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			options := project.Options{Root: filepath.Join(dir, folder)}
			var want []string
			for line := range strings.Lines(string(file.Data)) {
				switch first, rest, _ := strings.Cut(strings.TrimSpace(line), " "); first {
				case "--bundled":
					options.Bundled = true
				case "--publish":
					options.Publish = true
				case "--plugin-config":
					options.Config = new(jsonedit.Value)
					if err := options.Config.UnmarshalJSON([]byte(rest)); err != nil {
						t.Fatal(err)
					}
				default:
					want = append(want, first+" "+rest)
				}
			}
			expect(t, options, want)
		})
	}
}
