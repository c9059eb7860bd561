// Package hooks describes the typed hooks: how the handlers of each run and how their answers merge.
// A hook is a row of Table, and its sample and the form of its answer are in hooks.json5.
package hooks

import (
	"maps"
	"slices"
	"time"

	"openclaw/internal/jsonedit"
)

type value = *jsonedit.Value

// A Hook is a name that api.on accepts.
type Hook struct {
	TakesMatcher bool
	// InAgent hooks are served by the plugin's discovery copy, and the others by the full one.
	InAgent bool
	// Timeout is the default, or zero for none.
	Timeout time.Duration
	// Merge adds an answer to the result so far, which starts as nil. Without it the handlers run in parallel.
	Merge func(result value, next Answer) value
	// IsFinal reports whether a result skips the remaining handlers.
	IsFinal func(result value) bool
	// Threaded is the member of the event that the result so far replaces.
	Threaded string
	// Isolated gives each handler its own copy of the event, and Frozen one that it cannot change.
	Isolated, Frozen         bool
	FailsClosed, Synchronous bool
	// TakesNull counts null as an answer. Collected lists the answers of parallel handlers.
	TakesNull, Collected bool
}

// An Answer is what one handler returned.
type Answer struct {
	*jsonedit.Value
	PluginID string
	Event    *jsonedit.Value
}

const (
	decisionTimeout = 15 * time.Second
	observerTimeout = 30 * time.Second
)

var (
	claim        = keepIf("handled")
	addedContext = byMember(members{{"prependContext", joined}, {"appendContext", joined}})
)

// Table holds every hook by its name.
var Table = map[string]Hook{
	"message_received": {},
	"inbound_claim":    {Merge: claim, IsFinal: has("handled")},
	"before_dispatch":  {Merge: claim, IsFinal: has("handled")},
	"reply_dispatch":   {Merge: claim, IsFinal: has("handled")},

	"before_message_write": {InAgent: true, Synchronous: true, Threaded: "message", Merge: mergeWrite, IsFinal: has("block")},
	"before_agent_reply":   {InAgent: true, Merge: claim, IsFinal: has("handled")},
	"before_model_resolve": {InAgent: true, Merge: byMember(members{{"modelOverride", first}, {"providerOverride", first}})},
	"agent_turn_prepare":   {InAgent: true, Merge: addedContext},
	"before_prompt_build": {InAgent: true, Timeout: decisionTimeout, Merge: byMember(members{
		{"systemPrompt", first}, {"prependContext", joined}, {"appendContext", joined}, {"toolsAllow", allowedByBoth},
		{"prependSystemContext", joined}, {"appendSystemContext", joined},
	})},
	"heartbeat_prompt_contribution": {InAgent: true, Merge: addedContext},
	"before_agent_run": {
		InAgent: true, Timeout: decisionTimeout, FailsClosed: true, TakesNull: true, Merge: mergeRunDecision,
		IsFinal: func(result value) bool { return result.Get("decision", "outcome").Text() == "block" },
	},
	"llm_input":             {InAgent: true},
	"model_call_started":    {InAgent: true},
	"model_call_ended":      {InAgent: true},
	"before_tool_call":      {InAgent: true, TakesMatcher: true, Timeout: decisionTimeout, Isolated: true, FailsClosed: true, Merge: mergeToolDecision, IsFinal: has("block")},
	"resolve_exec_env":      {InAgent: true, Timeout: decisionTimeout, Merge: mergeEnvironment},
	"after_tool_call":       {InAgent: true, TakesMatcher: true},
	"tool_result_persist":   {InAgent: true, Synchronous: true, Threaded: "message", Merge: mergeMessage},
	"before_compaction":     {InAgent: true, Timeout: observerTimeout},
	"after_compaction":      {InAgent: true, Timeout: observerTimeout},
	"before_agent_finalize": {InAgent: true, Timeout: decisionTimeout, Merge: mergeFinalizing},
	"agent_end":             {InAgent: true, Timeout: observerTimeout},
	"llm_output":            {InAgent: true},

	"reply_payload_sending": {Timeout: decisionTimeout, Isolated: true, Threaded: "payload", Merge: mergeReplyPayload, IsFinal: has("cancel")},
	"message_sending": {
		Timeout: decisionTimeout, IsFinal: has("cancel"),
		Merge: byMember(members{{"content", last}, {"cancel", eitherTrue}, {"cancelReason", last}, {"metadata", last}}),
	},
	"message_sent": {},

	"session_start": {}, "session_end": {}, "before_reset": {},
	"channel_pairing_requested": {Timeout: 2 * time.Second},
	"subagent_delivery_target":  {Merge: mergeDeliveryTarget},
	"subagent_spawned":          {}, "subagent_progress": {}, "subagent_ended": {},
	"gateway_start": {}, "cron_reconciled": {}, "cron_changed": {},
	"gateway_stop":            {Timeout: 5 * time.Second},
	"skill_proposal_evaluate": {Timeout: 2 * time.Minute, Frozen: true, Collected: true},
	"skill_proposal_changed":  {Timeout: observerTimeout, Frozen: true},
	"skill_changed":           {Timeout: observerTimeout, Frozen: true},
	"before_install": {
		Timeout: decisionTimeout, FailsClosed: true, IsFinal: has("block"),
		Merge: byMember(members{{"findings", appended}, {"block", eitherTrue}, {"blockReason", last}}),
	},
}

// Names returns the names in Table, sorted.
func Names() []string { return slices.Sorted(maps.Keys(Table)) }

// UsesAnswers is false for a hook whose handlers only observe.
func (h Hook) UsesAnswers() bool { return h.Merge != nil || h.Collected }
