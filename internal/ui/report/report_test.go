package report

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"openclaw/internal/diag"
)

const (
	awkward = "a\x1b[2J\x00\r\n::error::100% ]]> ``` | <b>&\u009b [x](y) {0}"
	spelled = `a\u001b[2J\u0000` + "\n::error::100% ]]> ``` | <b>&" + `\u009b [x](y) {0}`
)

func sample(t *testing.T) Report {
	t.Helper()
	base := t.TempDir()
	return Report{Subject: "p`\n# q", Base: base, Home: filepath.Join(base, "package.json"), Diagnostics: []*diag.Diagnostic{
		diag.Errorf("first", "%s", awkward).WithFix("Mend it.").At(diag.Position{File: filepath.Join(base, "src", "a b,#%.ts"), Line: 3, Column: 7}),
		diag.Warningf("second", "doubtful").At(diag.Position{File: filepath.Join(base, "package.json")}),
		diag.Infof("second", "not checked"),
	}}
}

func written(t *testing.T, r Report, format string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestGitHubGetsOneCommandForEachDiagnostic(t *testing.T) {
	expect(t, written(t, sample(t), "github"),
		`::error title=first,file=src/a b%2C#%25.ts,line=3,col=7::a\u001b[2J\u0000%0A::error::100%25 ]]> `+"```"+` | <b>&\u009b [x](y) {0}%0AMend it.`+"\n"+
			"::warning title=second,file=package.json::doubtful\n::notice title=second::not checked\n")
}

func TestMarkdownKeepsTextInsideCode(t *testing.T) {
	expect(t, written(t, sample(t), "markdown"), "### `` p` # q `` is not valid\n\n"+
		"**error** `first` at `src/a b,#%.ts:3:7`\n\n````text\n"+spelled+"\nMend it.\n````\n\n"+
		"**warning** `second` at `package.json`\n\n```text\ndoubtful\n```\n\n**info** `second`\n\n```text\nnot checked\n```\n")
	expect(t, written(t, Report{Subject: "p"}, "markdown"), "### `p` is valid\n")
}

func TestJUnitFailsWhatFailsTheCommand(t *testing.T) {
	read := func(r Report) junitSuite {
		var document struct {
			Suite junitSuite `xml:"testsuite"`
		}
		if err := xml.Unmarshal([]byte(written(t, r, "junit")), &document); err != nil {
			t.Fatal(err)
		}
		return document.Suite
	}
	r := sample(t)
	expect(t, read(r).junitCounts, junitCounts{Tests: 3, Failures: 1, Skipped: 2})
	expect(t, *read(r).Cases[0].Failure, junitReason{"error: " + spelled, "error: " + spelled + "\nMend it."})
	expect(t, read(r).Cases[0].Name, "first at src/a b,#%.ts:3:7")
	r.Strict = true
	expect(t, read(r).junitCounts, junitCounts{Tests: 3, Failures: 2, Skipped: 1})
	expect(t, read(Report{Subject: "p"}).junitCounts, junitCounts{Tests: 1})
	expect(t, *read(Report{Needs: "Give --sdk."}).Cases[0].Failure, junitReason{"no verdict", "no verdict\nGive --sdk."})
}

func TestASummaryWithoutAVerdictDoesNotSayValid(t *testing.T) {
	expect(t, written(t, Report{Subject: "p", Needs: "Give --sdk."}, "markdown"), "### `p` has no verdict\n\n`Give --sdk.`\n")
}

// officialSchema takes the schema from the library's source, as the library would validate only what it kept of a log.
func officialSchema(t *testing.T) gojsonschema.JSONLoader {
	t.Helper()
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	return gojsonschema.NewStringLoader(strings.Split(string(source), "`")[1])
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	schema, full := officialSchema(t), written(t, sample(t), "sarif")
	outside := Report{Base: t.TempDir(), Diagnostics: sample(t).Diagnostics}
	for log, want := range map[string]bool{
		full: true, written(t, Report{}, "sarif"): true, written(t, outside, "sarif"): true, strings.ReplaceAll(full, `"note"`, `"info"`): false,
	} {
		verdict, err := gojsonschema.Validate(schema, gojsonschema.NewStringLoader(log))
		if err != nil || verdict.Valid() != want {
			t.Errorf("want valid to be %v, got %v, %v\n%s", want, verdict, err, log)
		}
	}
}

func TestSARIFHasLiteralTextAndAPlaceForEveryResult(t *testing.T) {
	log, err := sarif.FromString(written(t, sample(t), "sarif"))
	if err != nil {
		t.Fatal(err)
	}
	results := log.Runs[0].Results
	expect(t, *results[0].Message.Text, `a\\u001b\[2J\\u0000`+"\n::error::100% \\]\\]> ``` | <b>&"+`\\u009b \[x\](y) {{0}}`+"\nMend it.")
	expect(t, *results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI, "src/a%20b,%23%25.ts")
	expect(t, *results[2].Locations[0].PhysicalLocation.ArtifactLocation.URI, "package.json")
	expect(t, len(log.Runs[0].Tool.Driver.Rules), 2)
}

func TestAnUnknownFormatIsRefused(t *testing.T) {
	if err := (Report{}).Write(&strings.Builder{}, "xml"); err == nil || !strings.Contains(err.Error(), "github, sarif, junit, markdown") {
		t.Errorf("the error is %v", err)
	}
}
