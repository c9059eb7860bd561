package registry

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// Status is how loading a plugin ended.
type Status string

// The statuses. A plugin whose registrations were refused is still loaded.
const (
	StatusLoaded   Status = "loaded"
	StatusDisabled Status = "disabled"
	StatusError    Status = "error"
)

// Phase is the step at which a plugin failed.
type Phase string

// The phases.
const (
	PhaseValidation Phase = "validation"
	PhaseLoad       Phase = "load"
	PhaseRegister   Phase = "register"
)

// Loaded is one plugin in one mode, as the host would hold it.
type Loaded struct {
	// Plugin is a copy, in which the entry's name, description, version and kind have replaced the manifest's.
	discover.Plugin
	Mode   Mode
	Status Status
	// Error says why the plugin failed or is disabled.
	Error        string
	FailurePhase Phase
	// Failure is the diagnostic that ended the load, or nil.
	Failure         *diag.Diagnostic
	HoldsMemorySlot bool
	// ExportedKind is the entry's kind as it was written, or nil.
	ExportedKind *jsonedit.Value
	// OnlyActivates is set if the entry has activate and no register.
	OnlyActivates bool
	// Registrations are the accepted ones. Ignored are calls of methods that do nothing in this mode.
	Registrations, Ignored []*Registration
	// Attempts are all calls in order, refused ones too. They are kept when the plugin fails.
	Attempts []*Attempt
	// Schemas are read in full mode, if Options.ReadSchemas is set.
	Schemas Schemas
	// Tools are looked at in full mode, if Options.ProbeTools is set. ToolsError is why that could not be finished.
	Tools      []*Tool
	ToolsError error
	// Diagnostics are those of loading. The manifest's are in Plugin.Diagnostics.
	Diagnostics []*diag.Diagnostic
	// Evidence is nil if no code ran.
	Evidence *engine.Evidence
	Reads    Reads
	Audit    Audit
	// MadeUp names the settings and environment variables that nobody gave, and that got made-up values.
	MadeUp []string
	// Trials are further loads in full mode, with values for what this one read and did not find. Each has IsTrial set.
	Trials  []*Loaded
	IsTrial bool
	// HostConfig is what the plugin got as api.config.
	HostConfig *jsonedit.Value
	// Session is the plugin's runtime, if its code was run by Start. That of a failed plugin is closed.
	Session *engine.Session

	switchboard *switchboard
	locate      func(stack string) diag.Position
	// lostChannel is set once another plugin turned out to own a channel of this one.
	lostChannel bool
}

// A Registration is one call of a registration method.
type Registration struct {
	Plugin *Loaded
	Method string
	// Thing is what was registered, in words.
	Thing string
	// Names is empty for a thing that has none.
	Names []string
	// Detail is a few words for people, such as a route's auth or a method's scope.
	Detail string
	// Description is the author's, for a tool or a command.
	Description string
	// Optional is a tool's, Priority a typed hook's, and Events a custom hook's.
	Optional bool
	Priority *jsonedit.Value
	Events   []string

	call                       *attempt
	capability, stack, tabPath string
	route                      *Route
	// needsAllowing marks a node host command whose agent tool no platform gets by default.
	needsAllowing bool
}

// Of returns the accepted registrations of some methods, in order.
func (l *Loaded) Of(methods ...string) []*Registration {
	var found []*Registration
	for _, r := range l.Registrations {
		if slices.Contains(methods, r.Method) {
			found = append(found, r)
		}
	}
	return found
}

// Names returns the names that were registered with some methods, in order. It is never nil.
func (l *Loaded) Names(methods ...string) []string {
	names := []string{}
	for _, r := range l.Of(methods...) {
		names = append(names, r.Names...)
	}
	return names
}

func (l *Loaded) drop(unwanted func(*Registration) bool) {
	l.Registrations = slices.DeleteFunc(l.Registrations, unwanted)
}

func (l *Loaded) report(problem *diag.Diagnostic, stack string) {
	if problem.File == "" && l.locate != nil {
		problem.Position = l.locate(stack)
	}
	problem.Mode = string(l.Mode)
	l.Diagnostics = append(l.Diagnostics, problem)
}
