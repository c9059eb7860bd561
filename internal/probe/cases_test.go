package probe

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/engine/network"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/internal/schema"
)

var update = flag.Bool("update", false, "rewrite the schema in docs")

// outcomesOf runs the cases of a plugin in testdata/cases, with pieces of its code replaced, and returns them by name.
func outcomesOf(t *testing.T, plugin string, edits ...string) map[string]*Outcome {
	t.Helper()
	root := filepath.Join(enginetest.Folder(t, nil), "plugin")
	must(t, os.CopyFS(root, os.DirFS(filepath.Join("../../testdata/cases", plugin))))
	source, err := os.ReadFile(filepath.Join(root, "index.js"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(root, "index.js"), []byte(strings.NewReplacer(edits...).Replace(string(source))), 0o600))
	cases, err := ReadCases(filepath.Join(root, FileName))
	must(t, err)
	options := engine.Options{Engine: enginetest.Engine(), Env: cases.Env()}
	if plugin == "channel" {
		if options.SDK = os.Getenv(enginetest.SDKVariable); options.SDK == "" {
			t.Skip("a channel needs the openclaw package")
		}
	}
	opened, err := project.OpenLoadable(project.Options{Root: root, Config: cases.Config(), AllowConversation: true, Engine: options})
	must(t, err)
	result, err := run(t.Context(), Options{Project: opened, Cases: cases}, nil)
	must(t, err)
	outcomes := map[string]*Outcome{}
	for _, outcome := range result.Probes {
		outcomes[outcome.Name] = outcome
	}
	if len(outcomes) != len(cases.all()) {
		t.Fatalf("%d outcomes for %d cases: %s", len(outcomes), len(cases.all()), jsonedit.From(result))
	}
	return outcomes
}

func TestCasesPassAndFailWithThePlugin(t *testing.T) {
	for i, c := range []struct {
		plugin string
		edits  []string
		// failures are a piece of the message of each case that must fail.
		failures map[string]string
	}{
		{"rest", nil, nil},
		{"memory", nil, nil},
		{"channel", nil, nil},
		{"rest", []string{"=> title)", "=> title.length)", "=== 503", "=== 502", "stringify({ title })", "stringify({ name: title })", "? 200 : 401", "? 401 : 200"}, map[string]string{
			"search": "titles[0] is", "retry": "failed with: Error: the tracker answered 503", "create": "json.title is undefined", "signed": "status is 401", "forged": "status is 200",
		}},
		{"rest", []string{"`Bearer ${", "`Token ${", "request(`${base}/issues", "request(`${base}/isues"}, map[string]string{
			"search": "headers.authorization is", "create": "no mock answers POST https://tracker.test/v1/isues\nThe nearest mock is POST https://tracker.test/v1/issues, on line 28.",
		}},
		{"memory", []string{"prependContext", "prepend", "messages.length", "0"}, map[string]string{"recall": "was expected to contain", "save": "json.messages is 0"}},
		{"memory", []string{"notes.length > 0", "true"}, map[string]string{"nothing to recall": "was expected not to match"}},
		{"memory", []string{"fetch(store,", `fetch(store + "/new",`}, map[string]string{"recall": "no mock", "save": "no mock", "nothing to recall": "no mock"}},
		{"channel", []string{"|| !isSigned", "", "text: reply }", "message: reply }"}, map[string]string{"reply": "json.text is undefined", "forged": "status is 202"}},
		{"channel", []string{"return void res.writeHead(401).end();\n        res", "res.writeHead(401).end();\n else res", "rawBody: message", `rawBody: "Bye"`},
			map[string]string{"reply": "was expected to contain", "forged": "requests is [{"}},
	} {
		t.Run(fmt.Sprint(c.plugin, i), func(t *testing.T) {
			t.Parallel()
			for name, outcome := range outcomesOf(t, c.plugin, c.edits...) {
				want, mustFail := c.failures[name]
				if outcome.Status != map[bool]Status{true: Fail, false: Pass}[mustFail] || !strings.Contains(outcome.Message, want) {
					t.Errorf("%s: %s: %s; want %q", name, outcome.Status, outcome.Message, want)
				}
			}
		})
	}
}

func TestAMalformedCaseNamesItsLineAndKey(t *testing.T) {
	compiled, err := schema.Compile(FileSchema())
	must(t, err)
	for written, want := range map[string]string{
		`{mesage: "a"}`:                        `a case has no key "mesage"`,
		`{name: "a"}`:                          "a case must have one of the keys hook, tool, message, request",
		`7`:                                    "each item of cases must be of type object",
		`{message: " "}`:                       "message must be a text that is not empty",
		`{message: "a", tool: "b"}`:            `has no key "message"`,
		`{message: "a", expect: {reply: []}}`:  `expect has no key "reply"`,
		`{message: "a", script: [{txt: "b"}]}`: `an answer has no key "txt"`,
		`{message: "a", script: [], model: "a/b"}`:              "cannot have both script and model",
		`{request: {path: "a"}}`:                                "path must be a path that starts with /",
		`{request: {path: "/", headers: {a: 1}}}`:               "a must be of type string",
		`{tool: "a", http: [{json: 1}]}`:                        `a mock needs the key "url"`,
		`{tool: "a", http: [{url: "api.test"}]}`:                "url must be a URL",
		`{tool: "a", http: [{url: "*", status: 20}]}`:           "status must be a whole number from 200 to 599",
		`{tool: "a", http: [{url: "*", json: 1, body: ""}]}`:    "cannot have both json and body",
		`{tool: "a", expectRequests: [{url: "*", header: {}}]}`: `has no key "header"`,
	} {
		text := "{cases: [\n" + written + "]}"
		_, err := ReadCases(filepath.Join(enginetest.Folder(t, map[string]string{FileName: text}), FileName))
		if err == nil || !strings.Contains(err.Error(), want) || diag.From(err, "").Line != 2 {
			t.Errorf("%s: got %v", written, err)
		}
		if len(compiled.Validate(parsed(text))) == 0 {
			t.Errorf("the schema allows %s", written)
		}
	}
}

func TestTheSchemaInDocsIsCurrentAndAllowsOurFiles(t *testing.T) {
	const file = "../../docs/openclaw.test.schema.json"
	want := jsonedit.Format(FileSchema())
	if *update {
		must(t, os.WriteFile(file, want, 0o600))
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != string(want) {
		t.Errorf("%s is stale (%v): run `go test ./internal/probe -run Schema -update`", file, err)
	}
	compiled, err := schema.Compile(FileSchema())
	must(t, err)
	fixtures, _ := filepath.Glob("../../testdata/*/*/" + FileName)
	templates, _ := filepath.Glob("../../templates/*/" + FileName)
	for _, path := range append(fixtures, templates...) {
		cases, err := ReadCases(path)
		if must(t, err); compiled.Explain(cases.document.Root) != "" {
			t.Errorf("%s: %s", path, compiled.Explain(cases.document.Root))
		}
	}
}

func TestURLPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, url string
		want         bool
	}{
		{"https://API.test:443", "https://api.test/", true},
		{"https://api.test", "https://api.test/a", false},
		{"https://api.test*", "https://api.test/a", true},
		{"https://*.api.test/a", "https://eu.api.test/a", true},
		{"https://api.test/a", "https://api.test/ab", false},
		{"https://api.test/a", "http://api.test/a", false},
		{"https://api.test/é b", "https://api.test/%C3%A9%20b", true},
		{"https://api.test/a?c=x y&b=1", "https://api.test/a?b=1&c=x+y&d", true},
		{"https://api.test/a?b=1", "https://api.test/a?b=12", false},
		{"https://api.test/a?b=*", "https://api.test/a", false},
		{"*/a.b", "https://api.test/axb", false},
		{"*", "tcp://api.test:6379", false},
	} {
		if got := covers(jsonedit.From(object{"url": c.pattern}), &network.Request{URL: c.url}); got != c.want {
			t.Errorf("%s covers %s: %v", c.pattern, c.url, got)
		}
	}
}
