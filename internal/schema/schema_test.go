package schema

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"openclaw/internal/jsonedit"
)

func parse(t *testing.T, text string) *jsonedit.Value {
	t.Helper()
	document, err := jsonedit.Parse("test.json", text, jsonedit.JSON5)
	if err != nil {
		t.Fatal(err)
	}
	return document.Root
}

func compile(t *testing.T, text string) *Schema {
	t.Helper()
	s, err := Compile(parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func texts(problems []Problem) (lines []string) {
	for _, problem := range problems {
		lines = append(lines, problem.String())
	}
	return lines
}

func wantProblems(t *testing.T, schema, value string, want ...string) {
	t.Helper()
	if got := texts(compile(t, schema).Validate(parse(t, value))); !slices.Equal(got, want) {
		t.Errorf("%s against %s:\n got %q\nwant %q", value, schema, got, want)
	}
}

// The files in testdata hold what OpenClaw 2026.9.6 answered when given each schema and config.
func TestAgreesWithOpenClaw(t *testing.T) {
	files, err := filepath.Glob("testdata/*.json")
	if err != nil || len(files) == 0 {
		t.Fatal("no recorded answers", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			document, err := jsonedit.ReadFile(file, jsonedit.JSON)
			if err != nil {
				t.Fatal(err)
			}
			for _, recorded := range document.Root.Items() {
				compareWithRecord(t, recorded)
			}
		})
	}
}

func compareWithRecord(t *testing.T, recorded *jsonedit.Value) {
	t.Helper()
	schema, refusal := recorded.Get("schema"), recorded.Get("error").Text()
	s, err := Compile(schema)
	if err != nil || refusal != "" {
		// Why a pattern is bad is in the words of the regular expression engine.
		got, _, _ := strings.Cut(fmt.Sprint(err), "/u: ")
		if want, _, _ := strings.Cut(refusal, "/u: "); got != want {
			t.Errorf("%s:\n got %v\nwant %s", schema, err, refusal)
		}
		return
	}
	for _, c := range recorded.Get("cases").Items() {
		value := c.Get("value")
		before := value.String()
		config, problems := s.Config(value)
		if got, want := texts(problems), c.Get("problems").Strings(); !slices.Equal(got, want) {
			t.Errorf("%s against %s:\n got %q\nwant %q", value, schema, got, want)
		} else if want == nil && config.String() != c.Get("config").String() {
			t.Errorf("%s against %s:\n got %s\nwant %s", value, schema, config, c.Get("config"))
		}
		if value.String() != before {
			t.Errorf("%s was changed to %s", before, value)
		}
	}
}

func TestAbsentConfigIsAnEmptyObject(t *testing.T) {
	config, problems := compile(t, `{type: "object", properties: {a: {default: 1}}}`).Config(nil)
	if problems != nil || config.String() != `{"a":1}` {
		t.Errorf("got %s, %v", config, problems)
	}
}

func TestFilledDefaultsAreCopies(t *testing.T) {
	s := compile(t, `{properties: {a: {default: {}}}}`)
	s.WithDefaults(jsonedit.NewObject()).Get("a").Set("changed", jsonedit.NewNull())
	if got := s.WithDefaults(jsonedit.NewObject()).String(); got != `{"a":{}}` {
		t.Errorf("got %s", got)
	}
}

func TestNothingIsFetched(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte("{}"))
	}))
	defer server.Close()
	file := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(file, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{server.URL, "file://" + filepath.ToSlash(file)} {
		ref := fmt.Sprintf(`{$ref: %q}`, address)
		if _, err := Compile(parse(t, ref)); fmt.Sprint(err) != "invalid schema: <schema>.$ref: unresolved ref" {
			t.Errorf("%s: got %v", ref, err)
		}
		wantProblems(t, fmt.Sprintf(`{$schema: %q, $id: %[1]q, const: %s, enum: [%[2]s]}`, address, ref), ref)
		wantProblems(t, `{$ref: "#/other", other: `+ref+`}`, `1`, "<root>: schema is false")
	}
	if requests.Load() != 0 {
		t.Errorf("%d requests were made", requests.Load())
	}
}

func TestEndlessReferencesAreAProblem(t *testing.T) {
	for _, schema := range []string{
		`{$ref: "#"}`, `{not: {$ref: "#"}}`, `{allOf: [{$ref: "#"}]}`, `{if: {$ref: "#"}}`,
		`{$ref: "#/$defs/a", $defs: {a: {$ref: "#/$defs/b"}, b: {$ref: "#/$defs/a"}}}`,
	} {
		_, problems := compile(t, schema).Config(nil)
		if want := []string{"<root>: the schema's $ref leads back to itself without end"}; !slices.Equal(texts(problems), want) {
			t.Errorf("%s: got %v", schema, problems)
		}
	}
}

func TestNestedUnionsFinish(t *testing.T) {
	const depth = 64
	wantProblems(t, `{type: ["null", "object"], properties: {a: {$ref: "#"}}}`, strings.Repeat(`{a:`, depth)+"null"+strings.Repeat("}", depth))
}

func TestRunawayPatternIsNeverAPass(t *testing.T) {
	wantProblems(t, `{not: {pattern: "^(a|aa)+\\1$"}}`, `"`+strings.Repeat("a", 100)+`!"`,
		`<root>: could not be checked: pattern "^(a|aa)+\1$" takes too long`)
}

func TestInfinityIsNoNumber(t *testing.T) {
	wantProblems(t, `{type: "number", maximum: 1}`, `Infinity`, "<root>: must be number")
	wantProblems(t, `{type: "string"}`, `NaN`, "<root>: must be string")
	wantProblems(t, `{maximum: -Infinity}`, `1`)
}

func TestUnchecked(t *testing.T) {
	s := compile(t, `{properties: {"a/b": {$recursiveRef: "#"}, c: {$ref: "#", $dynamicRef: "#"}, d: {$dynamicRef: "#"}}}`)
	if got, want := s.Unchecked(), []string{"$recursiveRef at #/properties/a~1b", "$dynamicRef at #/properties/c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
