package registry

import "slices"

// A Capability is a kind of thing that a plugin provides, with its ids.
type Capability struct {
	Kind string   `json:"kind"`
	IDs  []string `json:"ids"`
}

// A Shape classifies a plugin by its capabilities.
type Shape struct {
	Name         string       `json:"shape"`
	Capabilities []Capability `json:"capabilities"`
}

// A CapabilityKind ties a kind to its places in the manifest and in the host's record of a plugin.
type CapabilityKind struct {
	Name string
	// RecordKey is the list of ids in the host's record, if it has one.
	RecordKey string
	// contract is the list in the manifest that counts as providing it.
	contract string
	// declaredOnly kinds are never counted from registrations by the host.
	declaredOnly bool
}

// CapabilityKinds are in the host's order.
var CapabilityKinds = []CapabilityKind{
	{Name: "cli-backend", RecordKey: "cliBackendIds"},
	{Name: "text-inference", RecordKey: "providerIds"},
	{Name: "decision", contract: "decisionProviders", declaredOnly: true},
	{Name: "embedding", RecordKey: "embeddingProviderIds", contract: "embeddingProviders"},
	{Name: "speech", RecordKey: "speechProviderIds", contract: "speechProviders"},
	{Name: "realtime-transcription", RecordKey: "realtimeTranscriptionProviderIds", contract: "realtimeTranscriptionProviders"},
	{Name: "realtime-voice", RecordKey: "realtimeVoiceProviderIds", contract: "realtimeVoiceProviders"},
	{Name: "media-understanding", RecordKey: "mediaUnderstandingProviderIds", contract: "mediaUnderstandingProviders"},
	{Name: "transcript-source", RecordKey: "transcriptSourceProviderIds", contract: "transcriptSourceProviders"},
	{Name: "document-extractors", contract: "documentExtractors", declaredOnly: true},
	{Name: "image-generation", RecordKey: "imageGenerationProviderIds", contract: "imageGenerationProviders"},
	{Name: "video-generation", RecordKey: "videoGenerationProviderIds", contract: "videoGenerationProviders"},
	{Name: "music-generation", RecordKey: "musicGenerationProviderIds", contract: "musicGenerationProviders"},
	{Name: "web-content-extractors", contract: "webContentExtractors", declaredOnly: true},
	{Name: "web-fetch", RecordKey: "webFetchProviderIds", contract: "webFetchProviders"},
	{Name: "web-search", RecordKey: "webSearchProviderIds", contract: "webSearchProviders"},
	{Name: "migration-provider", RecordKey: "migrationProviderIds", contract: "migrationProviders"},
	{Name: "worker-provider", contract: "workerProviders", declaredOnly: true},
	{Name: "session-catalog"},
	{Name: "agent-harness", RecordKey: "agentHarnessIds"},
	{Name: "context-engine", RecordKey: "contextEngineIds"},
	{Name: "channel", RecordKey: "channelIds"},
	{Name: "gateway-discovery", RecordKey: "gatewayDiscoveryServiceIds"},
}

// HostShape is the shape that the host reports, for which a declaration counts as much as a registration.
func (l *Loaded) HostShape() Shape {
	return l.shape(l.HostIDs)
}

// RegisteredShape counts only what was really registered.
func (l *Loaded) RegisteredShape() Shape {
	return l.shape(l.registeredIDs)
}

// HostIDs returns the declared ids of a kind, followed by those that were only registered.
func (l *Loaded) HostIDs(kind CapabilityKind) []string {
	ids := append([]string{}, l.Contracts[kind.contract]...)
	switch {
	case kind.declaredOnly:
		return ids
	case kind.Name == "channel":
		ids = append(ids, l.Channels...)
	case kind.Name == "text-inference":
		ids = append(ids, l.Providers...)
	case kind.Name == "cli-backend" && l.Mode == "":
		ids = l.Record().Get(kind.RecordKey).Strings()
	}
	for _, id := range l.registeredIDs(kind) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (l *Loaded) registeredIDs(kind CapabilityKind) (ids []string) {
	for _, r := range l.Registrations {
		if r.capability == kind.Name {
			ids = append(ids, r.Names...)
		}
	}
	return ids
}

func (l *Loaded) shape(idsOf func(CapabilityKind) []string) Shape {
	shape := Shape{Name: "non-capability", Capabilities: []Capability{}}
	for _, kind := range CapabilityKinds {
		if ids := idsOf(kind); len(ids) > 0 && (kind.Name != "context-engine" || slices.Contains(l.Kinds, kind.Name)) {
			shape.Capabilities = append(shape.Capabilities, Capability{kind.Name, ids})
		}
	}
	others := l.Of("registerTool", "registerCommand", "registerCli", "registerNodeCliFeature", "registerService", "registerHttpRoute", "registerGatewayMethod")
	switch {
	case len(shape.Capabilities) > 1:
		shape.Name = "hybrid-capability"
	case len(shape.Capabilities) == 1:
		shape.Name = "plain-capability"
	case len(others) == 0 && len(l.Of("on", "registerHook")) > 0:
		shape.Name = "hook-only"
	}
	return shape
}
