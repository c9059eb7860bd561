package registry

// A typedHook is a name that api.on accepts, with the operator's settings that gate it.
type typedHook struct {
	name string
	// seesConversation hooks need hooks.allowConversationAccess.
	seesConversation bool
	// shapesPrompt hooks are dropped when hooks.allowPromptInjection is false.
	shapesPrompt bool
	takesMatcher bool
}

var typedHooks = []typedHook{
	{name: "before_tool_call", takesMatcher: true},
	{name: "after_tool_call", takesMatcher: true},
	{name: "before_prompt_build", seesConversation: true, shapesPrompt: true},
	{name: "agent_turn_prepare", seesConversation: true, shapesPrompt: true},
	{name: "heartbeat_prompt_contribution", shapesPrompt: true},
	{name: "before_agent_run", seesConversation: true},
	{name: "before_model_resolve", seesConversation: true},
	{name: "before_agent_finalize", seesConversation: true},
	{name: "before_agent_reply", seesConversation: true},
	{name: "llm_input", seesConversation: true},
	{name: "llm_output", seesConversation: true},
	{name: "agent_end", seesConversation: true},
	{name: "before_install"}, {name: "message_sending"}, {name: "reply_payload_sending"},
	{name: "subagent_delivery_target"}, {name: "resolve_exec_env"},
	{name: "inbound_claim"}, {name: "before_dispatch"}, {name: "reply_dispatch"},
	{name: "tool_result_persist"}, {name: "before_message_write"},
	{name: "model_call_started"}, {name: "model_call_ended"},
	{name: "before_compaction"}, {name: "after_compaction"}, {name: "before_reset"},
	{name: "channel_pairing_requested"}, {name: "message_received"}, {name: "message_sent"},
	{name: "session_start"}, {name: "session_end"},
	{name: "subagent_spawned"}, {name: "subagent_progress"}, {name: "subagent_ended"},
	{name: "gateway_start"}, {name: "gateway_stop"}, {name: "cron_reconciled"}, {name: "cron_changed"},
	{name: "skill_proposal_evaluate"}, {name: "skill_proposal_changed"}, {name: "skill_changed"},
}

// removedHooks are unknown to the host. Each maps to what replaced it.
var removedHooks = map[string]string{
	"before_agent_start": "before_model_resolve or before_prompt_build",
}

// TypedHooks returns the names that api.on accepts.
func TypedHooks() (names []string) {
	for _, hook := range typedHooks {
		names = append(names, hook.name)
	}
	return names
}

// ReplacementOfHook says what took the place of a hook that the host has removed, and is "" for any other name.
func ReplacementOfHook(name string) string {
	return removedHooks[name]
}

func typedHookNamed(name string) *typedHook {
	for i := range typedHooks {
		if typedHooks[i].name == name {
			return &typedHooks[i]
		}
	}
	return nil
}
