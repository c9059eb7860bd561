package host

import (
	_ "embed"
	"maps"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

//go:embed samples.json5
var samplesText string

var samples = sync.OnceValue(func() value {
	document, err := jsonedit.Parse("samples.json5", samplesText, jsonedit.JSON5)
	if err != nil {
		panic(err)
	}
	return document.Root
})

// Sample returns a typical event of a hook, and the part of its context that is plain data.
func Sample(hook string) (event, context *jsonedit.Value, err error) {
	if sample := samples().Get("hooks", hook); sample != nil {
		return sample.Get("event"), samples().Get("contexts", sample.Get("context").Text()), nil
	}
	problem := diag.Errorf("unknown-hook", "unknown typed hook %q", hook)
	if replacement := registry.ReplacementOfHook(hook); replacement != "" {
		return nil, nil, problem.WithFix("OpenClaw no longer has this hook. Use %s.", replacement)
	}
	return nil, nil, Suggest(problem, hook, "hooks", registry.TypedHooks())
}

// SampleFiring makes up an occurrence of a hook. An event replaces the sample's, and a context is laid over the
// sample's. Either may be nil.
func (h *Host) SampleFiring(hook string, event, context *jsonedit.Value) (Firing, error) {
	sampleEvent, sampleContext, err := Sample(hook)
	if err != nil {
		return Firing{}, err
	}
	firing := Firing{Hook: hook, Event: orElse(event, sampleEvent), Context: h.liveContext(samples().Get("hooks", hook, "context").Text())}
	agreeing := sampleContext.CopyObject()
	for key, member := range sampleContext.Members() {
		// What both name, such as the tool, is the same on the host.
		agreeing.Set(key, orElse(firing.Event.Get(key), member))
	}
	for key, member := range overlaid(agreeing, context).Members() {
		if firing.Context[key] = member; member.Kind() == jsonedit.String {
			firing.Context[key] = member.Text()
		}
	}
	return firing, nil
}

// liveContext is what a file cannot hold of a kind of context.
func (h *Host) liveContext(kind string) map[string]any {
	workspace, nothing := h.WorkspaceDir, engine.Answering(engine.Undefined{})
	var config value
	for _, plugin := range h.Plugins {
		config = orElse(config, plugin.HostConfig)
	}
	context := map[string]any{}
	switch kind {
	case "agent":
		context = map[string]any{"workspaceDir": workspace, "hookInvocation": map[string]any{"assertActive": nothing}}
	case "skill":
		context["workspaceDir"] = workspace
	case "tool":
		context = map[string]any{"abortSignal": engine.Signal{}, "getSessionExtension": nothing}
	case "gateway":
		context = h.GatewayContext()
		context["abortSignal"] = engine.Signal{}
	case "dispatch":
		context = map[string]any{"cfg": config, "abortSignal": engine.Signal{}, "recordProcessed": nothing, "markIdle": nothing, "dispatcher": h.dispatcher()}
	}
	return context
}

// dispatcher reports the replies that the host would deliver.
func (h *Host) dispatcher() map[string]any {
	var mutex sync.Mutex
	queued := map[string]any{"tool": 0, "block": 0, "final": 0}
	send := func(kind string) engine.Callback {
		return engine.Callback{Run: func(args []value) (any, error) {
			mutex.Lock()
			defer mutex.Unlock()
			queued[kind] = queued[kind].(int) + 1
			h.Report(diag.Infof("reply-sent", "a handler sent a %s reply: %s", kind, append(args, nil)[0]))
			return true, nil
		}}
	}
	return map[string]any{
		"sendToolResult": send("tool"), "sendBlockReply": send("block"), "sendFinalReply": send("final"),
		"waitForIdle": engine.Resolving(engine.Undefined{}), "markComplete": engine.Answering(engine.Undefined{}),
		"getFailedCounts": engine.Answering(maps.Clone(queued)),
		"getQueuedCounts": engine.Callback{Run: func([]value) (any, error) {
			mutex.Lock()
			defer mutex.Unlock()
			return maps.Clone(queued), nil
		}},
	}
}
