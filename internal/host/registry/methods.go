package registry

import (
	"slices"

	"openclaw/internal/release"
)

// A method is one way for a plugin to register something.
type method struct {
	name string
	// thing is what the method registers, in the host's words where its messages use them.
	thing string
	// liveIn is runtimeModes unless given.
	liveIn []Mode
	// capability is the kind that accepted registrations count as.
	capability string
	// accept adds the registration, or returns why the host drops it.
	accept func(*call) error
}

// methods has the rule for each registration method of the newest release.
var methods = []method{
	{name: "registerTool", thing: "tool", accept: acceptTool},
	{name: "registerToolMetadata", thing: "tool metadata", accept: acceptToolMetadata},
	{name: "registerTrustedToolPolicy", thing: "trusted tool policy", accept: acceptTrustedToolPolicy},
	{name: "registerAgentToolResultMiddleware", thing: "tool result middleware", accept: acceptToolResultMiddleware},
	{name: "registerCodexAppServerExtensionFactory", thing: "codex extension factory", accept: acceptCodexExtensionFactory},
	{name: "on", thing: "typed hook", accept: acceptTypedHook},
	{name: "registerHook", thing: "custom hook", accept: acceptCustomHook},
	{name: "onConversationBindingResolved", thing: "binding listener", accept: acceptAnything},

	{name: "registerCommand", thing: "command", accept: acceptCommand},
	{name: "registerCli", thing: "cli command", liveIn: Modes, accept: acceptCLI},
	{name: "registerNodeCliFeature", thing: "cli command", liveIn: Modes, accept: acceptNodeCLIFeature},
	{name: "registerService", thing: "service", accept: acceptService},
	{name: "registerGatewayDiscoveryService", thing: "gateway discovery service", capability: "gateway-discovery", accept: acceptService},
	{name: "registerReload", thing: "reload policy", accept: acceptReload},
	{name: "registerNodeHostCommand", thing: "node host command", accept: acceptNodeHostCommand},
	{name: "registerNodeInvokePolicy", thing: "node invoke policy", accept: acceptNodeInvokePolicy},
	{name: "registerSecurityAuditCollector", thing: "security audit collector", accept: acceptAnything},

	{name: "registerChannel", thing: "channel", liveIn: allButCLIMetadata, capability: "channel", accept: acceptChannel},
	{name: "registerHttpRoute", thing: "http route", liveIn: withSetupRuntime, accept: acceptHTTPRoute},
	{name: "registerGatewayMethod", thing: "gateway method", liveIn: withSetupRuntime, accept: acceptGatewayMethod},
	{name: "registerSessionCatalog", thing: "session catalog", liveIn: withSetupRuntime, capability: "session-catalog", accept: acceptSessionCatalog},
	{name: "registerGatewayAccessPolicy", thing: "gateway access policy", accept: acceptGatewayAccessPolicy},
	{name: "registerHostedMediaResolver", thing: "hosted media resolver", accept: acceptFunction("resolver")},
	{name: "registerMcpServerConnectionResolver", thing: "MCP connection resolver", accept: acceptMCPResolver},
	{name: "registerInteractiveHandler", thing: "interactive handler", accept: acceptInteractiveHandler},

	{name: "registerProvider", thing: "provider", capability: "text-inference", accept: acceptProvider},
	{name: "registerCliBackend", thing: "cli backend", capability: "cli-backend", accept: acceptCLIBackend},
	{name: "registerAgentHarness", thing: "agent harness", capability: "agent-harness", accept: acceptAgentHarness},
	{name: "registerEmbeddingProvider", thing: "embedding provider", capability: "embedding", accept: acceptEmbeddingProvider},
	{name: "registerWorkerProvider", thing: "worker provider", capability: "worker-provider", accept: acceptWorkerProvider},
	{name: "registerDecisionProvider", thing: "decision provider", capability: "decision", accept: acceptDecisionProvider},
	{name: "registerSpeechProvider", thing: "speech provider", capability: "speech", accept: acceptCatalogued},
	{name: "registerRealtimeTranscriptionProvider", thing: "realtime transcription provider", capability: "realtime-transcription", accept: acceptCatalogued},
	{name: "registerRealtimeVoiceProvider", thing: "realtime voice provider", capability: "realtime-voice", accept: acceptCatalogued},
	{name: "registerImageGenerationProvider", thing: "image-generation provider", capability: "image-generation", accept: acceptCatalogued},
	{name: "registerVideoGenerationProvider", thing: "video-generation provider", capability: "video-generation", accept: acceptCatalogued},
	{name: "registerMusicGenerationProvider", thing: "music-generation provider", capability: "music-generation", accept: acceptCatalogued},
	{name: "registerMediaUnderstandingProvider", thing: "media provider", capability: "media-understanding", accept: acceptFirstByID},
	{name: "registerTranscriptSourceProvider", thing: "transcripts source provider", capability: "transcript-source", accept: acceptFirstByID},
	{name: "registerWebFetchProvider", thing: "web fetch provider", capability: "web-fetch", accept: acceptFirstByID},
	{name: "registerWebSearchProvider", thing: "web search provider", capability: "web-search", accept: acceptFirstByID},
	{name: "registerMigrationProvider", thing: "migration provider", capability: "migration-provider", accept: acceptFirstByID},
	{name: "registerModelCatalogProvider", thing: "model catalog provider", accept: acceptModelCatalogProvider},
	{name: "registerTextTransforms", thing: "text transforms", accept: acceptTextTransforms},

	{name: "registerContextEngine", thing: "context engine", capability: "context-engine", accept: acceptContextEngine},
	{name: "registerCompactionProvider", thing: "compaction provider", accept: acceptCompactionProvider},
	{name: "registerMemoryCapability", thing: "memory capability", accept: acceptMemoryCapability},
	{name: "registerMemoryPromptSupplement", thing: "memory prompt supplement", accept: lastWins(acceptFunction("builder"))},
	{name: "registerMemoryPromptPreparation", thing: "memory prompt preparation", accept: lastWins(acceptFunction("prepare function"))},
	{name: "registerMemoryCorpusSupplement", thing: "memory corpus supplement", accept: lastWins(acceptAnything)},
	{name: "registerDetachedTaskRuntime", thing: "detached task runtime", accept: lastWins(acceptDetachedTaskRuntime)},

	{name: "registerSessionExtension", thing: "session extension", accept: acceptSessionExtension},
	{name: "registerSessionSchedulerJob", thing: "session scheduler job", accept: acceptSchedulerJob},
	{name: "registerSessionAction", thing: "session action", accept: acceptSessionAction},
	{name: "registerControlUiDescriptor", thing: "control UI descriptor", accept: acceptControlUIDescriptor},
	{name: "registerAgentEventSubscription", thing: "agent event subscription", accept: acceptEventSubscription},
	{name: "registerRuntimeLifecycle", thing: "runtime lifecycle", accept: acceptRuntimeLifecycle},
	{name: "registerWidgetPresenter", thing: "widget presenter", accept: acceptWidgetPresenter},
	{name: "registerBoardWidgetContentKind", thing: "board widget kind", accept: acceptBoardWidgetKind},

	// These are live only in a setup-api module, which is no registration mode.
	{name: "registerConfigMigration", thing: "config migration", liveIn: noMode},
	{name: "registerAutoEnableProbe", thing: "auto-enable probe", liveIn: noMode},
}

// discussionProvider is registered through the SDK and not through the API.
var discussionProvider = method{
	name: "registerSessionDiscussionProvider", thing: "session discussion provider", liveIn: Modes, accept: lastWins(acceptDiscussionProvider),
}

// methodOf returns the rule for a method, or nil if the release lacks it. One that only earlier releases have takes anything.
func methodOf(target release.Release, name string) *method {
	switch {
	case name == discussionProvider.name:
		return &discussionProvider
	case !target.Has(release.Functions, name):
		return nil
	}
	if at := slices.IndexFunc(methods, func(m method) bool { return m.name == name }); at >= 0 {
		return &methods[at]
	}
	return &method{name: name, thing: name, accept: acceptAnything}
}

func (m *method) isLive(mode Mode) bool {
	if m.liveIn == nil {
		return slices.Contains(runtimeModes, mode)
	}
	return slices.Contains(m.liveIn, mode)
}
