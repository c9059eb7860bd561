package host

import (
	"maps"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

// Sample returns a typical event of a hook, and the part of its context that is plain data.
func Sample(hook string) (event, context *jsonedit.Value, err error) {
	if event, context, _ = hooks.Sample(hook); event != nil {
		return event, context, nil
	}
	problem := diag.Errorf("unknown-hook", "unknown typed hook %q", hook)
	if successor, removed := release.Hooks.Successor(hook); removed {
		return nil, nil, problem.WithFix("OpenClaw no longer has this hook. %s", successor.Advice(""))
	}
	return nil, nil, Suggest(problem, hook, "hooks", hooks.Names())
}

// SampleFiring makes up an occurrence of a hook. An event replaces the sample's, and a context is laid over the
// sample's. Either may be nil.
func (h *Host) SampleFiring(hook string, event, context *jsonedit.Value) (Firing, error) {
	sampleEvent, sampleContext, err := Sample(hook)
	if err != nil {
		return Firing{}, err
	}
	firing := Firing{Hook: hook, Event: event.Or(sampleEvent), Context: h.liveContext(hook)}
	agreeing := sampleContext.CopyObject()
	for key, member := range sampleContext.Members() {
		// What both name, such as the tool, is the same on the host.
		agreeing.Set(key, firing.Event.Get(key).Or(member))
	}
	for key, member := range agreeing.With(context).Members() {
		if firing.Context[key] = member; member.Kind() == jsonedit.String {
			firing.Context[key] = member.Text()
		}
	}
	return firing, nil
}

// liveContext is what a file cannot hold of a hook's context.
func (h *Host) liveContext(hook string) map[string]any {
	nothing := engine.Answering(engine.Undefined{})
	switch _, _, kind := hooks.Sample(hook); kind {
	case "agent", "skill":
		return object{"workspaceDir": h.WorkspaceDir}
	case "tool":
		return object{"abortSignal": engine.Signal{}, "getSessionExtension": nothing}
	case "gateway":
		return with(h.GatewayContext(), object{"abortSignal": engine.Signal{}})
	case "dispatch":
		report := func(reply turn.Reply) {
			h.Report(diag.Infof("reply-sent", "a handler sent a %s reply: %s", reply.Kind, reply.Payload))
		}
		return object{"cfg": h.Config(), "abortSignal": engine.Signal{}, "recordProcessed": nothing, "markIdle": nothing, "dispatcher": dispatcher(report)}
	}
	return object{}
}

// dispatcher is what a reply_dispatch handler sends its replies through.
func dispatcher(queue func(turn.Reply)) map[string]any {
	var mutex sync.Mutex
	queued := map[string]any{"tool": 0, "block": 0, "final": 0}
	send := func(kind string) engine.Callback {
		return engine.Callback{Run: func(args []value) (any, error) {
			mutex.Lock()
			defer mutex.Unlock()
			queued[kind] = queued[kind].(int) + 1
			queue(turn.Reply{Kind: kind, Payload: Argument(args, 0)})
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
