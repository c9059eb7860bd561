package reference

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// CorpusProject is the npm project that holds the published plugins. Give it to Main before using them.
const CorpusProject = "corpus"

// A Published is a plugin of the corpus, with what the real OpenClaw reported for it.
type Published struct {
	Package string `json:"package"`
	ID      string `json:"id"`
	// Dir is where it is installed. No openclaw package resolves from there.
	Dir string `json:"-"`
	// Config is the host config that it was recorded with.
	Config HostConfig `json:"config"`
	// Static has the shape and capabilities that are reported without --runtime.
	Static Report `json:"static"`
	Report
}

// A HostConfig is what the host's config says about one plugin.
type HostConfig struct {
	Entry map[string]json.RawMessage `json:"entry"`
	Slots map[string]string          `json:"slots"`
}

// A Report is the part of `plugins inspect --runtime --json` that is recorded.
type Report struct {
	Status         string           `json:"status"`
	Error          string           `json:"error"`
	FailurePhase   string           `json:"failurePhase"`
	Shape          string           `json:"shape"`
	Capabilities   []map[string]any `json:"capabilities"`
	Tools          []map[string]any `json:"tools"`
	TypedHooks     []string         `json:"typedHooks"`
	CustomHooks    []map[string]any `json:"customHooks"`
	Commands       []string         `json:"commands"`
	CLICommands    []string         `json:"cliCommands"`
	Services       []string         `json:"services"`
	GatewayMethods []string         `json:"gatewayMethods"`
	HTTPRouteCount int              `json:"httpRouteCount"`
	Diagnostics    []Diagnostic     `json:"diagnostics"`
}

// A Diagnostic is one of a report's warnings or errors.
type Diagnostic struct {
	Level   string `json:"level"`
	Message string `json:"message"`
}

// Corpus returns every published plugin, by package name.
func (l *Lab) Corpus() ([]Published, error) {
	recorded, err := os.ReadFile(filepath.Join(l.Repository, "testdata", "corpus", "expected.json"))
	if err != nil {
		return nil, err
	}
	var plugins []Published
	err = json.Unmarshal(recorded, &plugins)
	for i := range plugins {
		plugins[i].Dir = l.Package(CorpusProject, plugins[i].Package)
	}
	return plugins, err
}

// Published returns one plugin of the corpus.
func (l *Lab) Published(packageName string) (Published, error) {
	plugins, err := l.Corpus()
	if err != nil {
		return Published{}, err
	}
	i := slices.IndexFunc(plugins, func(p Published) bool { return p.Package == packageName })
	if i < 0 {
		return Published{}, fmt.Errorf("the corpus has no package %s", packageName)
	}
	return plugins[i], nil
}

// Enable gives a home the config that the plugin was recorded with, so that either CLI finds it by its ID.
func (p Published) Enable(home Home) error {
	return home.configure(p.ID, p.Dir, p.Config)
}

// ParseReport reads the output of `plugins inspect --runtime --json`, ours or the real one.
func ParseReport(output string) (Report, error) {
	var printed struct {
		Report
		Plugin     struct{ Status, Error, FailurePhase string }
		TypedHooks []struct{ Name string } `json:"typedHooks"`
	}
	err := json.Unmarshal([]byte(output), &printed)
	report := printed.Report
	report.Status, report.Error, report.FailurePhase = printed.Plugin.Status, printed.Plugin.Error, printed.Plugin.FailurePhase
	report.TypedHooks = []string{}
	for _, hook := range printed.TypedHooks {
		report.TypedHooks = append(report.TypedHooks, hook.Name)
	}
	return report, err
}

// Verdict returns what two reports must agree on, as indented JSON: all but the wording of their problems.
func (r Report) Verdict() string {
	hasErrors := slices.ContainsFunc(r.Diagnostics, func(d Diagnostic) bool { return d.Level == "error" })
	r.Error, r.Diagnostics = "", nil
	verdict, _ := json.MarshalIndent(struct {
		Report
		HasErrors bool `json:"hasErrors"`
	}{r, hasErrors}, "", "  ")
	return string(verdict)
}
