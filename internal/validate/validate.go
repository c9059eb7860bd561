// Package validate answers whether the host will install, load and start a plugin, and keep all that it registers.
// It gathers the facts, and internal/validate/rules judges them.
package validate

import (
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/project"
	"openclaw/internal/release"
	"openclaw/internal/validate/rules"
)

// Result has the fields of the host's `plugins validate --json`, followed by ours.
type Result struct {
	Valid bool `json:"valid"`
	// PluginID is set if the root is one package with an id.
	PluginID string `json:"pluginId,omitempty"`
	// Errors are the messages of the findings that make the plugin invalid.
	Errors []string `json:"errors"`
	// Findings are sorted by severity, then by place.
	Findings []*diag.Diagnostic `json:"diagnostics"`
	// Complete is false if a finding says that something could not be checked.
	Complete bool `json:"complete"`
	// Needs says what would give a verdict. It is set if there is no error, and what could not be checked leaves the answer in doubt.
	Needs string `json:"needs,omitempty"`
	// Fixed lists the files that Fix changed.
	Fixed []string `json:"fixed,omitempty"`
	// OldestRelease is the first that has all that Fix put in. It is set if the plugin's declared range admits an earlier one.
	OldestRelease string `json:"oldestRelease,omitempty"`

	// Release is the one that was followed.
	Release release.Release `json:"-"`
	// Root is a real path, and Passes hold the facts about each package in it.
	Root   string        `json:"-"`
	Passes []*rules.Pass `json:"-"`
}

// Run validates. What is wrong with a plugin is in the result; an error means that the job could not be done.
// With strict, warnings fail too.
func Run(ctx context.Context, options project.Options, strict bool) (*Result, error) {
	return run(ctx, options, strict, !options.Publish)
}

// ForArchive is Run for a plugin that is about to be packed, and so is not loaded from its folder.
func ForArchive(ctx context.Context, options project.Options) (*Result, error) {
	return run(ctx, options, false, false)
}

func run(ctx context.Context, options project.Options, strict, inPlace bool) (*Result, error) {
	p, err := project.Open(options)
	if err != nil {
		return nil, err
	}
	passes, err := gather(ctx, p)
	if err != nil {
		return nil, err
	}
	result := &Result{Root: p.Root, Release: p.Release, Passes: passes, Errors: []string{}, Findings: []*diag.Diagnostic{}, Complete: true}
	for _, pass := range passes {
		if inPlace {
			pass.Uncopyable = uncopyable(pass)
		}
		result.Findings = append(result.Findings, rules.Run(*pass)...)
	}
	if len(passes) == 1 {
		result.PluginID = passes[0].ID()
	}
	slices.SortStableFunc(result.Findings, rules.Compare)
	for _, f := range result.Findings {
		if f.Severity == diag.Error || strict && f.Severity == diag.Warning {
			result.Errors = append(result.Errors, f.Message)
		}
		if code, _ := rules.Explain(f.Code); code.Unchecked {
			result.Complete = false
		}
	}
	if len(result.Errors) == 0 {
		result.Needs = rules.Needs(result.Findings)
	}
	result.Valid = len(result.Errors) == 0 && result.Needs == ""
	return result, nil
}
