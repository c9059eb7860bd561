package rules_test

import (
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/project"
	"openclaw/internal/validate"
	"openclaw/internal/validate/rules"
)

// faultyPasses are the facts about plugins whose findings replace and refine each other.
func faultyPasses(t *testing.T) (passes []*rules.Pass) {
	t.Helper()
	roots, _ := filepath.Glob("../../../testdata/faults/*/package.json")
	for _, c := range []filesCase{
		{files: map[string]string{"index.js": `import "absent"; export default () => {};`}},
		{files: map[string]string{"index.js": `export default (api) => api.registerHttpHandler(() => {});`}},
		{files: map[string]string{"openclaw.plugin.json": `{"categories": []}`}, settings: `"install": {"minHostVersion": "new"}`},
		{files: map[string]string{"index.js": `export default { kind: "memory", register(api) {
			api.registerTool(() => ({ name: "a.b", parameters: {} }));
			api.registerTool({ name: "c", parameters: {}, execute() {} });
			api.registerService({ id: "s", start() {} });
		} };`}},
	} {
		roots = append(roots, filepath.Join(c.layOut(t), "package.json"))
	}
	for _, file := range roots {
		result, err := validate.Run(t.Context(), project.Options{Root: filepath.Dir(file), Publish: true}, false)
		if err != nil {
			t.Fatal(err)
		}
		passes = append(passes, result.Passes...)
	}
	return passes
}

func TestTheOrderOfRulesChangesNothing(t *testing.T) {
	for _, pass := range faultyPasses(t) {
		want := rules.Run(*pass)
		for seed := range uint64(10) {
			rules.Shuffle(seed)
			if got := rules.Run(*pass); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s:\ngot  %v\nwant %v", pass.Root, got, want)
			}
		}
	}
}

func TestRewordingChangesNoVerdict(t *testing.T) {
	verdicts := func(pass *rules.Pass) (all []string) {
		findings := rules.Run(*pass)
		for _, f := range findings {
			all = append(all, fmt.Sprint(f.Severity, f.Code, f.Where(), f.Mode, f.Edits))
		}
		return append(all, fmt.Sprint(rules.Needs(findings) == ""))
	}
	scramble := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	reworded := map[*diag.Diagnostic]bool{}
	for _, pass := range faultyPasses(t) {
		want, raised := verdicts(pass), slices.Concat(pass.Faults, pass.Imports.Gaps, pass.ImportAdvice)
		for _, plugin := range pass.Plugins {
			for _, loaded := range plugin.Loads {
				raised, loaded.Error = append(raised, loaded.Diagnostics...), scramble(loaded.Error)
			}
		}
		for _, d := range raised {
			if !reworded[d] {
				d.Message, reworded[d] = scramble(d.Message), true
			}
		}
		if got := verdicts(pass); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", pass.Root, got, want)
		}
	}
	if len(reworded) == 0 {
		t.Error("nothing was reworded")
	}
}

func TestRulesImportNothingThatReadsTheDisk(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, imported := range file.Imports {
			if slices.Contains([]string{"os", "fs", "resolve", "packlist", "textfile"}, filepath.Base(strings.Trim(imported.Path.Value, `"`))) {
				t.Errorf("%s imports %s; gather the fact in internal/validate", name, imported.Path.Value)
			}
		}
	}
}
