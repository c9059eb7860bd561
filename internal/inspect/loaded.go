package inspect

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// Registered is what a plugin really registered in one mode, whatever its manifest declares.
type Registered struct {
	registry.Shape
	Mode   registry.Mode   `json:"mode"`
	Status registry.Status `json:"status"`
	// Registrations were accepted. Ignored are the calls of methods that do nothing in this mode.
	Registrations []Registration `json:"registrations"`
	Ignored       []Registration `json:"ignored"`
	// Diagnostics are those of this mode that the report's own do not have.
	Diagnostics diag.HostList `json:"diagnostics"`
}

// A Registration is one accepted or ignored call.
type Registration struct {
	Method      string   `json:"method"`
	Names       []string `json:"names"`
	Detail      string   `json:"detail,omitempty"`
	Description string   `json:"description,omitempty"`
	Thing       string   `json:"-"`
}

// Evidence says what a report rests on. Its grade and stand-ins cover every mode that the report draws on.
type Evidence struct {
	Mode registry.Mode `json:"mode"`
	engine.Evidence
}

// loadedReport takes the host's fields from one load, and Registered from another or the same.
func loadedReport(snapshot *discover.Snapshot, plugin, registering *registry.Loaded) *Report {
	record := loadedRecord(plugin)
	diagnostics := plugin.FinishRecord(record, plugin.Evidence != nil, slices.Concat(plugin.Plugin.Diagnostics, plugin.Diagnostics))
	report := newReport(snapshot, plugin, record, diagnostics)
	if plugin.Evidence == nil || registering.Evidence == nil {
		return report
	}
	report.Evidence = &Evidence{plugin.Mode, plugin.Evidence.With(*registering.Evidence)}
	report.Registered = &Registered{
		Shape: registering.RegisteredShape(), Mode: registering.Mode, Status: registering.Status,
		Registrations: each(registering.Registrations, describe), Ignored: each(registering.Ignored, describe),
		Diagnostics: slices.DeleteFunc(findings(registering, registering.Diagnostics), func(f *diag.Diagnostic) bool {
			return slices.ContainsFunc(report.Diagnostics, func(known *diag.Diagnostic) bool { return known.Message == f.Message })
		}),
	}
	return report
}

func describe(r *registry.Registration) Registration {
	return Registration{Method: r.Method, Thing: r.Thing, Names: append([]string{}, r.Names...), Detail: r.Detail, Description: r.Description}
}

// loadedRecord is the host's record of a plugin after loading.
func loadedRecord(plugin *registry.Loaded) *jsonedit.Value {
	record := plugin.RuntimeRecord()
	for key, methods := range map[string][]string{
		"toolNames": {"registerTool"}, "hookNames": {"registerHook"}, "commands": {"registerCommand"},
		"cliCommands": {"registerCli", "registerNodeCliFeature"}, "services": {"registerService"},
	} {
		record.Set(key, jsonedit.NewStrings(plugin.Names(methods...)))
	}
	for _, kind := range registry.CapabilityKinds {
		if kind.RecordKey != "" {
			record.Set(kind.RecordKey, jsonedit.NewStrings(plugin.HostIDs(kind)))
		}
	}
	record.Set("httpRoutes", jsonedit.NewNumber(float64(len(plugin.Of("registerHttpRoute")))))
	record.Set("hookCount", jsonedit.NewNumber(float64(len(plugin.Of("on")))))
	if plugin.ExportedKind != nil {
		record.Set("kind", plugin.ExportedKind)
	}
	if plugin.HoldsMemorySlot {
		record.Set("memorySlotSelected", jsonedit.NewBool(true))
	}
	if plugin.Status == registry.StatusError {
		discover.FailRecord(record, string(plugin.FailurePhase), plugin.Error)
	}
	return record
}
