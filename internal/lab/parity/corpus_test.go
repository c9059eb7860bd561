//go:build parity

package parity

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/lab/reference"
)

func TestCorpusWithInstalledSDK(t *testing.T) {
	eachPublished(t, func(t *testing.T, plugin reference.Published) {
		report, evidence := inspectPublished(t, plugin, "--sdk", lab.SDK())
		compareWithRecorded(t, report, plugin)
		if evidence.Engine != "embedded" || evidence.SDK != "installed" || evidence.Grade != engine.Observed {
			t.Errorf("the evidence is %+v, want the installed SDK observed on the embedded engine", evidence)
		}
	})
}

func TestCorpusWithBuiltInSDK(t *testing.T) {
	eachPublished(t, func(t *testing.T, plugin reference.Published) {
		report, evidence := inspectPublished(t, plugin)
		if evidence.SDK != "built-in" || (evidence.Grade == engine.Approximate) != (len(evidence.StandIns) > 0) {
			t.Errorf("the evidence is %+v, want the built-in SDK, and stand-ins exactly when it is approximate", evidence)
		}
		if evidence.Grade != engine.Approximate {
			compareWithRecorded(t, report, plugin)
		}
		for _, standIn := range evidence.StandIns {
			if entryHelper.MatchString(standIn) {
				t.Errorf("the entry helper %s was a stand-in", standIn)
			}
		}
	})
}

var entryHelper = regexp.MustCompile(`#(define(Plugin|ChannelPlugin|SetupPlugin|BundledChannel(Setup)?)Entry|define(Tool|Feature)Plugin|emptyPluginConfigSchema)$`)

func eachPublished(t *testing.T, test func(*testing.T, reference.Published)) {
	t.Helper()
	plugins, err := lab.Corpus()
	check(t, err)
	for _, plugin := range plugins {
		t.Run(strings.ReplaceAll(plugin.Package, "/", " "), func(t *testing.T) {
			t.Parallel()
			test(t, plugin)
		})
	}
}

func inspectPublished(t *testing.T, plugin reference.Published, flags ...string) (reference.Report, engine.Evidence) {
	t.Helper()
	home := newHome(t)
	check(t, plugin.Enable(home))
	outcome := run(t, lab.Ours(home, string(home), append([]string{"plugins", "inspect", plugin.ID, "--runtime", "--json"}, flags...)...))
	report, err := reference.ParseReport(outcome.Stdout)
	if err != nil {
		t.Fatalf("%v\n%s%s", err, outcome.Stdout, outcome.Stderr)
	}
	var added struct{ Evidence engine.Evidence }
	check(t, json.Unmarshal([]byte(outcome.Stdout), &added))
	return report, added.Evidence
}

// placeOfError starts the part of an error that tells where the host keeps its files.
var placeOfError = regexp.MustCompile(` (in|loaded from) "?<`)

func compareWithRecorded(t *testing.T, report reference.Report, plugin reference.Published) {
	t.Helper()
	compareJSON(t, "report", decodeJSON(t, report.Verdict()), decodeJSON(t, plugin.Verdict()))
	reason := placeOfError.Split(plugin.Error, 2)[0]
	if !strings.HasPrefix(report.Error, reason) || (reason == "") != (report.Error == "") {
		t.Errorf("the error is %q, want %q", report.Error, reason)
	}
}

// Edits to a source, a dependency and the SDK are in the tests of commands.
func TestCorpusWithAnyCache(t *testing.T) {
	eachPublished(t, func(t *testing.T, plugin reference.Published) {
		home := newHome(t)
		check(t, plugin.Enable(home))
		inspect := func() string {
			outcome := run(t, lab.Ours(home, string(home), "plugins", "inspect", plugin.ID, "--runtime", "--json", "--sdk", lab.SDK()))
			return failedAt.ReplaceAllString(outcome.Stdout, "")
		}
		withEmptyCache := inspect()
		for _, cache := range []string{"code", "images", "damaged"} {
			if cache == "damaged" {
				enginetest.Damage(t, home.CacheDir())
			}
			if got := inspect(); got != withEmptyCache {
				t.Errorf("with a cache of %s:\n%s\nwith an empty one:\n%s", cache, got, withEmptyCache)
			}
		}
	})
}

var failedAt = regexp.MustCompile(`"failedAt": ".*"`)
