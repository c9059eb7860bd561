package discover

import (
	"slices"
	"strings"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// Record returns the "plugin" field of the host's `plugins inspect --json` without --runtime.
// The object is fresh; the values in it may be shared, so replace them rather than change them.
func (p *Plugin) Record() *jsonedit.Value {
	record, _ := p.Inspect()
	return record
}

// Inspect returns Record and the diagnostics that go with it: Diagnostics, then those of the configs and the dependencies.
func (p *Plugin) Inspect() (*jsonedit.Value, []*diag.Diagnostic) {
	record := p.RuntimeRecord().
		Set("cliBackendIds", jsonedit.NewStrings(p.cliBackends())).
		Set("commands", jsonedit.NewStrings(column(p.commandAliases(), "name")))
	diagnostics := slices.Clone(p.Diagnostics)
	if p.Activation.Enabled {
		record.Set("memorySlotSelected", flag(p.HasKind("memory") && p.snapshot.Slot(MemorySlot) == p.ID))
		_, warnings, err := p.ResolvedConfig()
		diagnostics = slices.Concat(diagnostics, warnings, p.CheckChannels())
		if err != nil {
			problem := diag.From(err, "invalid-config")
			FailRecord(record, "validation", problem.Message)
			diagnostics = append(diagnostics, problem)
		}
	}
	return record, p.FinishRecord(record, false, diagnostics)
}

// RuntimeRecord returns the record as it stands under --runtime before the config is validated and the entry imported.
// Unlike in Record, cliBackendIds and commands start empty, and there is no memorySlotSelected: the host sets that once
// it has imported the holder of the memory slot. Set what was registered, call FailRecord on a failure, then FinishRecord.
func (p *Plugin) RuntimeRecord() *jsonedit.Value {
	none := jsonedit.NewArray()
	record := jsonedit.NewObject().
		Set("id", optional(p.ID)).
		Set("nativeSessionCatalog", p.nativeSessionCatalog()).
		Set("name", optional(p.Name)).
		Set("description", optional(p.Description)).
		Set("packageVersion", optional(text(p.packaged("version")))).
		Set("version", optional(p.reportedVersion())).
		Set("builtWithOpenClawVersion", optional(text(p.packaged("openclaw", "build", "openclawVersion")))).
		Set("packageName", optional(text(p.packaged("name"))))
	p.setFormat(record)
	p.setLocation(record)
	if p.place.listed || p.place.origin == Workspace || p.place.managed != "" {
		record.Set("workspaceDir", optional(p.snapshot.workspace))
	}
	p.setTrust(record)
	record.Set("enabled", jsonedit.NewBool(p.Activation.Enabled)).
		Set("compat", jsonedit.NewStrings(p.compatCodes())).
		Set("explicitlyEnabled", jsonedit.NewBool(p.Activation.Explicit)).
		Set("activated", jsonedit.NewBool(p.Activation.Enabled)).
		Set("activationSource", optional(p.Activation.Source)).
		Set("activationReason", optional(p.Activation.Reason))
	p.setDeclaredIDs(record, p.Activation.Enabled)
	for _, key := range []string{"contextEngineIds", "agentHarnessIds", "cliCommands", "services", "gatewayDiscoveryServiceIds", "commands"} {
		record.Set(key, none)
	}
	p.setCounts(record)
	record.Set("configUiHints", p.uiHints()).
		Set("configJsonSchema", p.ConfigSchema).
		Set("contracts", p.contracts()).
		Set("dashboard", p.dashboard()).
		Set("controlUi", p.controlUI()).
		Set("mcpServers", p.MCPServers()).
		Set("kind", p.kind()).
		Set("commandAliases", p.commandAliases())
	if !p.Activation.Enabled {
		record.Set("error", optional(p.Activation.Reason))
	}
	return record
}

// FailRecord marks a record as failed in a phase: "validation", "load" or "register".
func FailRecord(record *jsonedit.Value, phase, message string) {
	record.Set("status", optional("error")).Set("error", optional(message)).
		Set("failedAt", optional(time.Now().UTC().Format("2006-01-02T15:04:05.000Z"))).Set("failurePhase", optional(phase))
}

// FinishRecord adds what the host adds last: imported and dependencyStatus.
// An enabled plugin that lacks a required dependency gets status "error" even if it loaded.
// It returns the plugin's diagnostics with those that follow from this.
func (p *Plugin) FinishRecord(record *jsonedit.Value, imported bool, diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	record.Set("imported", jsonedit.NewBool(imported))
	diagnostics = slices.Clone(diagnostics)
	if p.Activation.Enabled {
		diagnostics = append(diagnostics, p.unusedBundleParts()...)
	}
	if p.isOfUnknownProvenance() && record.Get("status").Text() == "loaded" {
		diagnostics = append(diagnostics, diag.Warningf("unverified-origin", "OpenClaw can't verify where this plugin came from. "+
			"Review it with 'openclaw plugins inspect %s'. Adding it to plugins.allow lets it load, but does not make it trusted. "+
			"If it's an official plugin, reinstall it from its official npm package or its official ClawHub listing to enable trusted features.", p.ID))
	}
	missing := p.checkDependencies(record)
	if missing == nil {
		return diagnostics
	}
	at := slices.IndexFunc(diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })
	if at < 0 {
		return append(diagnostics, missing)
	}
	diagnostics[at] = extend(diagnostics[at], missing)
	return diagnostics
}

// extend adds a message to a plugin's first error, as the host does rather than give a second one.
func extend(earlier, later *diag.Diagnostic) *diag.Diagnostic {
	extended := *earlier
	extended.Message += "\n" + later.Message
	return &extended
}

// reportedVersion is the host's own for a plugin that came with it.
func (p *Plugin) reportedVersion() string {
	if !p.place.shipped {
		return p.Version
	}
	release, _, _ := strings.Cut(p.place.hostVersion, "-")
	return release
}

func (p *Plugin) isOfUnknownProvenance() bool {
	return p.Origin != Bundled && p.place.managed == "" && !p.snapshot.effective.allows(p.ID)
}

func (p *Plugin) setFormat(record *jsonedit.Value) {
	record.Set("format", optional("openclaw"))
	if p.bundle != nil {
		record.Set("format", optional("bundle")).Set("bundleFormat", optional(p.BundleFormat)).
			Set("bundleCapabilities", jsonedit.NewStrings(p.bundle.capabilities))
	}
}

func (p *Plugin) setLocation(record *jsonedit.Value) {
	record.Set("source", optional(p.Source)).Set("rootDir", optional(p.Root)).Set("origin", optional(string(p.Origin)))
}

func (p *Plugin) setTrust(record *jsonedit.Value) {
	if p.bundle != nil {
		return
	}
	var reason, source string
	switch {
	case p.Origin == Bundled:
		reason = "bundled"
	case p.Origin == Workspace:
		reason = "origin-path"
	case p.place.managed == "":
		reason = "record-missing"
	case p.Trusted:
		reason, source = "trusted-official", "npm"
	default:
		reason, source = "provenance-invalid", "npm"
	}
	record.Set("trustedOfficialInstall", flag(reason == "trusted-official")).
		Set("trust", jsonedit.NewObject().Set("reason", optional(reason)).Set("registryPath", optional(p.snapshot.locations.Database())).
			Set("origin", optional(string(p.Origin))).Set("installSource", optional(source)))
}

// setDeclaredIDs sets the status, and the lists that declarations fill before anything is registered.
func (p *Plugin) setDeclaredIDs(record *jsonedit.Value, enabled bool) {
	status, none := "disabled", jsonedit.NewArray()
	if enabled {
		status = "loaded"
	}
	record.Set("syntheticAuthRefs", jsonedit.NewStrings(texts(p.declared.Get("syntheticAuthRefs")))).
		Set("status", optional(status)).Set("toolNames", none).Set("hookNames", none).
		Set("channelIds", jsonedit.NewStrings(p.Channels)).Set("cliBackendIds", none).Set("providerIds", jsonedit.NewStrings(p.Providers))
	for _, family := range []string{
		"embedding", "speech", "realtimeTranscription", "realtimeVoice", "mediaUnderstanding", "transcriptSource",
		"imageGeneration", "videoGeneration", "musicGeneration", "webFetch", "webSearch", "migration",
	} {
		record.Set(family+"ProviderIds", jsonedit.NewStrings(p.Contracts[family+"Providers"]))
	}
}

func (p *Plugin) setCounts(record *jsonedit.Value) {
	record.Set("httpRoutes", jsonedit.NewNumber(0)).Set("hookCount", jsonedit.NewNumber(0)).Set("configSchema", jsonedit.NewBool(p.ConfigSchema != nil))
}
