package inspect

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"openclaw/internal/collation"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// A Report has the fields of the host's `plugins inspect --json`, in its order, followed by ours.
type Report struct {
	WorkspaceDir             string                `json:"workspaceDir,omitempty"`
	Plugin                   *jsonedit.Value       `json:"plugin"`
	Shape                    string                `json:"shape"`
	CapabilityMode           string                `json:"capabilityMode"`
	CapabilityCount          int                   `json:"capabilityCount"`
	Capabilities             []registry.Capability `json:"capabilities"`
	TypedHooks               []typedHook           `json:"typedHooks"`
	CustomHooks              []customHook          `json:"customHooks"`
	Tools                    []tool                `json:"tools"`
	Commands                 *jsonedit.Value       `json:"commands"`
	CLICommands              *jsonedit.Value       `json:"cliCommands"`
	Services                 *jsonedit.Value       `json:"services"`
	Decisions                []decision            `json:"decisions"`
	GatewayDiscoveryServices *jsonedit.Value       `json:"gatewayDiscoveryServices"`
	GatewayMethods           []string              `json:"gatewayMethods"`
	MCPServers               []discover.Server     `json:"mcpServers"`
	LSPServers               []discover.Server     `json:"lspServers"`
	HTTPRouteCount           *jsonedit.Value       `json:"httpRouteCount"`
	BundleCapabilities       []string              `json:"bundleCapabilities"`
	Diagnostics              diag.HostList         `json:"diagnostics"`
	Policy                   *jsonedit.Value       `json:"policy"`
	Compatibility            []Notice              `json:"compatibility"`
	Signals                  []Signal              `json:"signals"`
	Registered               *Registered           `json:"registered,omitempty"`
	Evidence                 *Evidence             `json:"evidence,omitempty"`

	// Loaded is what the host's fields were made from. Its Mode is empty if no code was meant to run.
	Loaded *registry.Loaded `json:"-"`
}

type typedHook struct {
	Name     string          `json:"name"`
	Priority *jsonedit.Value `json:"priority,omitempty"`
}

type customHook struct {
	Name   string   `json:"name"`
	Events []string `json:"events"`
}

type tool struct {
	Names    []string `json:"names"`
	Optional bool     `json:"optional"`
}

type decision struct {
	ProviderID string `json:"providerId"`
	PluginID   string `json:"pluginId"`
}

// ByMode is one plugin's reports from several modes.
type ByMode []*Report

// MarshalJSON writes {"modes": {"<mode>": <report>}}, in the order of the modes.
func (reports ByMode) MarshalJSON() ([]byte, error) {
	var members []string
	for _, report := range reports {
		data, err := json.Marshal(report)
		if err != nil {
			return nil, err
		}
		members = append(members, `"`+string(report.Loaded.Mode)+`":`+string(data))
	}
	return []byte(`{"modes":{` + strings.Join(members, ",") + `}}`), nil
}

func newReport(snapshot *discover.Snapshot, plugin *registry.Loaded, record *jsonedit.Value, diagnostics []*diag.Diagnostic) *Report {
	shape := plugin.HostShape()
	r := &Report{
		WorkspaceDir: snapshot.WorkspaceDir(), Plugin: record, Loaded: plugin,
		Shape: shape.Name, Capabilities: shape.Capabilities, CapabilityCount: len(shape.Capabilities),
		CapabilityMode: [...]string{"none", "plain", "hybrid"}[min(len(shape.Capabilities), 2)],
		TypedHooks:     each(plugin.Of("on"), func(r *registry.Registration) typedHook { return typedHook{r.Names[0], r.Priority} }),
		CustomHooks:    each(plugin.Of("registerHook"), func(r *registry.Registration) customHook { return customHook{r.Names[0], r.Events} }),
		Tools:          each(plugin.Of("registerTool"), func(r *registry.Registration) tool { return tool{append([]string{}, r.Names...), r.Optional} }),
		Decisions:      each(plugin.Names("registerDecisionProvider"), func(id string) decision { return decision{id, plugin.ID} }),
		Commands:       record.Get("commands"), CLICommands: record.Get("cliCommands"), Services: record.Get("services"),
		GatewayDiscoveryServices: record.Get("gatewayDiscoveryServiceIds"), HTTPRouteCount: record.Get("httpRoutes"),
		GatewayMethods: plugin.Names("registerGatewayMethod"),
		MCPServers:     plugin.Servers("mcpServers"), LSPServers: plugin.Servers("lspServers"),
		BundleCapabilities: append([]string{}, plugin.BundleCapabilities()...),
		Diagnostics:        findings(plugin, diagnostics), Policy: policy(plugin.Settings),
	}
	collate := collation.English()
	slices.SortStableFunc(r.TypedHooks, func(a, b typedHook) int { return collate(a.Name, b.Name) })
	slices.SortStableFunc(r.CustomHooks, func(a, b customHook) int { return collate(a.Name, b.Name) })
	r.Compatibility = notices(r)
	r.Signals = signals(r)
	return r
}

// Status is "loaded", "disabled" or "error".
func (r *Report) Status() string {
	return r.Plugin.Get("status").Text()
}

// Errors returns the diagnostics of severity error, from every mode that the report draws on.
func (r *Report) Errors() []*diag.Diagnostic {
	found := slices.Clone(r.Diagnostics)
	if r.Registered != nil {
		found = append(found, r.Registered.Diagnostics...)
	}
	return slices.DeleteFunc(found, func(f *diag.Diagnostic) bool { return f.Severity != diag.Error })
}

func findings(plugin *registry.Loaded, diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	return each(diagnostics, func(d *diag.Diagnostic) *diag.Diagnostic {
		source := plugin.Source
		if slices.Contains(plugin.Plugin.Diagnostics, d) {
			source = cmp.Or(d.File, source)
		}
		return d.Of(plugin.ID, source)
	})
}

func policy(settings *jsonedit.Value) *jsonedit.Value {
	hooks, subagent := settings.Get("hooks"), settings.Get("subagent")
	return jsonedit.NewObject().
		Set("allowPromptInjection", hooks.Get("allowPromptInjection")).
		Set("allowConversationAccess", hooks.Get("allowConversationAccess")).
		Set("hookTimeoutMs", hooks.Get("timeoutMs")).
		Set("hookTimeouts", hooks.Get("timeouts")).
		Set("allowModelOverride", subagent.Get("allowModelOverride")).
		Set("allowedModels", jsonedit.NewStrings(subagent.Get("allowedModels").Strings())).
		Set("hasAllowedModelsConfig", jsonedit.NewBool(subagent.Get("allowedModels") != nil))
}

// each maps a list. The result is never nil, since JSON readers expect a list.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
