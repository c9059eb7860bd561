package rules_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/project"
	"openclaw/internal/validate"
)

// A filesCase is a sound plugin with some changes, and the findings that they should bring.
type filesCase struct {
	// manifest, pkg and settings are further members of the manifest, of package.json and of its "openclaw".
	manifest, pkg, settings string
	// files replace or add to the plugin's. The text "-> target" makes a link, and "-" takes the file away.
	files   map[string]string
	publish bool
	// want holds a part of each finding, which reads "severity code file:line:column message fix".
	want []string
}

const quietEntry = "export default { register() {} };\n"

// expectFindings runs each case, and looks only at findings with one of the codes.
func expectFindings(t *testing.T, codes string, cases map[string]filesCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			result, err := validate.Run(t.Context(), project.Options{Root: c.layOut(t), Publish: c.publish}, false)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, f := range result.Findings {
				if slices.Contains(strings.Fields(codes), f.Code) {
					got = append(got, fmt.Sprintf("%s %s %s %s %s", f.Severity, f.Code, filepath.Base(f.Where()), f.Message, f.Fix))
				}
			}
			if !slices.EqualFunc(got, c.want, strings.Contains) {
				t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(c.want, "\n"))
			}
		})
	}
}

func (c filesCase) layOut(t *testing.T) string {
	t.Helper()
	more := func(members string) string {
		if members == "" {
			return ""
		}
		return ",\n" + members
	}
	files := map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {"type": "object"}` + more(c.manifest) + "}",
		"package.json":         `{"name": "p", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"]` + more(c.settings) + "}" + more(c.pkg) + "}",
		"index.js":             quietEntry,
	}
	maps.Copy(files, c.files)
	root := t.TempDir()
	for name, text := range files {
		file := filepath.Join(root, name)
		err := os.MkdirAll(filepath.Dir(file), 0o750)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink && err == nil {
			err = os.Symlink(target, file)
		} else if text != "-" && err == nil {
			err = os.WriteFile(file, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}
