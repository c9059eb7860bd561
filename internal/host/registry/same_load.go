package registry

import (
	"slices"

	"openclaw/internal/project/discover"
)

// A plugin that never asks which mode it is in does the same in all of them, so one load stands for the others.

// mayStandFor reports whether a load in full mode is worth waiting for, before one in another mode starts.
// A channel that has a setup entry nearly always asks for the mode.
func mayStandFor(plugin *discover.Plugin, mode Mode) bool {
	return mode != Full && (len(plugin.Channels) == 0 || plugin.SetupSource == "") && mode.Entry(plugin) == plugin.Source
}

// as returns what a load in another mode would record, or nil if the plugin could tell the two apart.
func (r *recording) as(mode Mode) *recording {
	threw := slices.ContainsFunc(r.attempts, func(a *attempt) bool { return a.threw })
	if r.Evidence == nil || r.failure != nil || threw || slices.Contains(r.modalReads, "registrationMode") || mode == CLIMetadata && slices.Contains(r.modalReads, "runtime") {
		return nil
	}
	// The setup modes take no slot.
	if mode.isSetup() && (r.SetupSource != "" || slices.Contains(r.Kinds, "memory")) {
		return nil
	}
	same := &recording{Loaded: r.Loaded}
	same.Mode, same.Schemas, same.Tools, same.ToolsError, same.Trials = mode, Schemas{}, nil, nil, nil
	same.Audit = Audit{Intervals: r.Audit.Intervals}
	for _, attempted := range r.attempts {
		// Of what an entry declares as data, only full mode takes all.
		if !attempted.FromEntry || attempted.Method == "registerNodeHostCommand" && mode != CLIMetadata {
			same.attempts = append(same.attempts, new(*attempted))
		}
	}
	for _, warning := range r.warnings {
		same.warnings = append(same.warnings, new(*warning))
	}
	return same
}
