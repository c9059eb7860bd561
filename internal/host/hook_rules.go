package host

import (
	"path"
	"slices"
	"strings"
	"time"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A hookRule says how the handlers of one hook run. A hook without merge is observed: its handlers run in
// parallel, and their answers are ignored.
type hookRule struct {
	// timeout is the default, or zero for none.
	timeout time.Duration
	// merge adds an answer to the result so far, which starts as nil.
	merge func(result value, answer answer) value
	// isFinal reports whether a result skips the remaining handlers.
	isFinal func(result value) bool
	// threaded is the member that each handler gets from the result so far, in place of the event's.
	threaded    string
	failsClosed bool
	synchronous bool
	// takesNull counts null as an answer.
	takesNull bool
	// collected runs the handlers in parallel and lists what each gave.
	collected bool
}

type answer struct {
	value
	from  *registry.Registration
	event value
}

const decisionTimeout = 15 * time.Second

var (
	claiming    = hookRule{merge: keepIf("handled"), isFinal: has("handled")}
	contributed = hookRule{merge: byMember(members{{"prependContext", joined}, {"appendContext", joined}})}
)

var hookRules = map[string]hookRule{
	"before_tool_call": {timeout: decisionTimeout, failsClosed: true, merge: mergeToolDecision, isFinal: has("block")},
	"before_install": {
		timeout: decisionTimeout, failsClosed: true, isFinal: has("block"),
		merge: byMember(members{{"findings", appended}, {"block", eitherTrue}, {"blockReason", later}}),
	},
	"before_agent_run": {
		timeout: decisionTimeout, failsClosed: true, takesNull: true, merge: mergeRunDecision,
		isFinal: func(result value) bool { return result.Get("decision", "outcome").Text() == "block" },
	},
	"message_sending": {
		timeout: decisionTimeout, isFinal: has("cancel"),
		merge: byMember(members{{"content", later}, {"cancel", eitherTrue}, {"cancelReason", later}, {"metadata", later}}),
	},
	"reply_payload_sending": {timeout: decisionTimeout, threaded: "payload", isFinal: has("cancel"), merge: mergeReplyPayload},
	"before_model_resolve":  {merge: byMember(members{{"modelOverride", orElse}, {"providerOverride", orElse}})},
	"before_prompt_build": {timeout: decisionTimeout, merge: byMember(members{
		{"systemPrompt", orElse}, {"prependContext", joined}, {"appendContext", joined}, {"toolsAllow", allowedByBoth},
		{"prependSystemContext", joined}, {"appendSystemContext", joined},
	})},
	"agent_turn_prepare":            contributed,
	"heartbeat_prompt_contribution": contributed,
	"before_agent_finalize":         {timeout: decisionTimeout, merge: mergeFinalizing},
	"subagent_delivery_target": {merge: func(result value, next answer) value {
		if result.Get("origin").IsTruthy() {
			return result
		}
		return next.value
	}},
	"resolve_exec_env":          {timeout: decisionTimeout, merge: func(result value, next answer) value { return overlaid(result, next.value) }},
	"inbound_claim":             claiming,
	"before_dispatch":           claiming,
	"reply_dispatch":            claiming,
	"before_agent_reply":        claiming,
	"tool_result_persist":       {synchronous: true, threaded: "message", merge: byMember(members{{"message", later}})},
	"before_message_write":      {synchronous: true, threaded: "message", merge: mergeWrite, isFinal: has("block")},
	"skill_proposal_evaluate":   {timeout: 2 * time.Minute, collected: true},
	"agent_end":                 {timeout: 30 * time.Second},
	"before_compaction":         {timeout: 30 * time.Second},
	"after_compaction":          {timeout: 30 * time.Second},
	"skill_changed":             {timeout: 30 * time.Second},
	"skill_proposal_changed":    {timeout: 30 * time.Second},
	"gateway_stop":              {timeout: 5 * time.Second},
	"channel_pairing_requested": {timeout: 2 * time.Second},
}

func has(key string) func(value) bool {
	return func(result value) bool { return result.Get(key).IsTruthy() }
}

func keepIf(key string) func(value, answer) value {
	return func(result value, next answer) value {
		if next.Get(key).IsTruthy() {
			return next.value
		}
		return result
	}
}

// members are the keys of a result in order, each with the way to combine an earlier and a later value.
type members []struct {
	key     string
	combine func(earlier, next value) value
}

func byMember(all members) func(value, answer) value {
	return func(result value, next answer) value {
		merged := jsonedit.NewObject()
		for _, member := range all {
			merged.Set(member.key, member.combine(result.Get(member.key), next.Get(member.key)))
		}
		return merged
	}
}

func later(earlier, next value) value { return orElse(next, earlier) }

func eitherTrue(earlier, next value) value {
	if earlier.IsTrue() || next.IsTrue() {
		return jsonedit.NewBool(true)
	}
	return nil
}

func joined(earlier, next value) value {
	if earlier.Text() != "" && next.Text() != "" {
		return jsonedit.NewString(earlier.Text() + "\n\n" + next.Text())
	}
	return later(earlier, next)
}

func appended(earlier, next value) value {
	if all := slices.Concat(earlier.Items(), next.Items()); len(all) > 0 {
		return jsonedit.NewArray(all...)
	}
	return nil
}

// allowedByBoth intersects lists of tool names, which may hold wildcards. A malformed list allows nothing.
func allowedByBoth(earlier, next value) value {
	if next == nil {
		return earlier
	}
	names := next.Strings()
	if len(names) != len(next.Items()) {
		names = nil
	}
	if earlier == nil {
		return jsonedit.NewStrings(names)
	}
	var both []string
	for _, name := range slices.Concat(earlier.Strings(), names) {
		name = strings.ToLower(strings.TrimSpace(name))
		if allows(earlier.Strings(), name) && allows(names, name) && !slices.Contains(both, name) {
			both = append(both, name)
		}
	}
	return jsonedit.NewStrings(both)
}

func allows(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(strings.ToLower(strings.TrimSpace(pattern)), name)
		return matches
	})
}

// UsesAnswers is false for a hook whose handlers only observe.
func UsesAnswers(hook string) bool {
	return hookRules[hook].merge != nil || hookRules[hook].collected
}
