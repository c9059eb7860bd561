package bundle

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestHostScriptHasTheWholeSeam(t *testing.T) {
	source, err := os.ReadFile("../../engine/guest/channels/seam.ts")
	if err != nil {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`\w+`).FindAllString(string(source), -1)
	for _, name := range seamNames {
		if name != channelFactory && !slices.Contains(words, name) {
			t.Errorf("seam.ts does not export %s", name)
		}
	}
}

func TestReplaceSeamTakesWholeTopLevelNames(t *testing.T) {
	const others = "function recordInboundSessionLater() {\n\tfunction recordInboundSession() {}\n}\n"
	if got := replaceSeam(others); got != others {
		t.Errorf("other functions became:\n%s", got)
	}
	got := replaceSeam(others + "async function recordInboundSession(params) {\n}\n")
	want := `async function recordInboundSession(...args) { return globalThis.__openclawSeam("recordInboundSession", args); } async function unused$recordInboundSession(params) {`
	if got != others+want+"\n}\n" {
		t.Errorf("got:\n%s", got)
	}
}

func TestFactoryReadsItsImportsOnUse(t *testing.T) {
	got := replaceSeam("import { a as chunk, b as load } from \"./x.js\";\nfunction createRuntimeChannel(own) {\n\treturn {\n\t\tchunk,\n\t\town,\n\t\tout: { adapter: load }\n\t};\n}\n")
	if want := "\t\tget chunk() { return chunk; },\n\t\town,\n\t\tout: { get adapter() { return load; } }\n"; !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}
