package host

import (
	"strings"

	"openclaw/internal/jsonedit"
)

// These are the hooks whose answers do not combine member by member.

func mergeToolDecision(result value, next answer) value {
	merged := byMember(members{{"params", later}, {"block", eitherTrue}, {"blockReason", later}})(result, next)
	// What someone is asked to approve may not change afterwards.
	if approval := result.Get("requireApproval"); approval != nil {
		return merged.Set("params", result.Get("params")).Set("requireApproval", approval)
	}
	if approval := next.Get("requireApproval"); approval.IsTruthy() {
		merged.Set("requireApproval", approval.CopyObject().Set("pluginId", jsonedit.NewString(next.from.Plugin.ID)))
	}
	return merged
}

func mergeRunDecision(result value, next answer) value {
	decision := next.value
	if !isRunDecision(decision) {
		decision = jsonedit.NewObject().Set("outcome", jsonedit.NewString("block")).
			Set("reason", jsonedit.NewString("before_agent_run returned an invalid decision"))
	}
	if result != nil && decision.Get("outcome").Text() != "block" {
		return result
	}
	return jsonedit.NewObject().Set("decision", decision).Set("pluginId", jsonedit.NewString(next.from.Plugin.ID))
}

func isRunDecision(decision value) bool {
	if outcome := decision.Get("outcome").Text(); outcome != "block" {
		return outcome == "pass" && decision.Len() == 1
	}
	for key, member := range decision.Members() {
		isText := key == "outcome" || key == "reason" || key == "message" || key == "category"
		if isText && strings.TrimSpace(member.Text()) == "" || !isText && (key != "metadata" || member.Kind() != jsonedit.Object) {
			return false
		}
	}
	return decision.Get("reason") != nil
}

func mergeReplyPayload(result value, next answer) value {
	merged := byMember(members{{"payload", later}, {"cancel", eitherTrue}, {"reason", later}})
	return merged(orElse(result, jsonedit.NewObject().Set("payload", next.event.Get("payload"))), next)
}

func mergeFinalizing(result value, next answer) value {
	earlier, action := result.Get("action").Text(), next.Get("action").Text()
	decided := jsonedit.NewObject().Set("action", next.Get("action")).Set("reason", next.Get("reason"))
	switch {
	case earlier == "finalize" || earlier == "revise" && action != "revise" && action != "finalize":
		return result
	case action == "finalize" || action == "continue":
		return decided
	case action != "revise":
		return orElse(result, next.value)
	}
	if instruction := strings.TrimSpace(next.Get("retry", "instruction").Text()); instruction != "" {
		decided.Set("retry", next.Get("retry").CopyObject().Set("instruction", jsonedit.NewString(instruction)))
	}
	if earlier == "revise" {
		decided.Set("reason", joined(result.Get("reason"), next.Get("reason"))).Set("retry", orElse(result.Get("retry"), decided.Get("retry")))
	}
	return decided
}

func mergeWrite(result value, next answer) value {
	switch {
	case next.Get("block").IsTruthy():
		return jsonedit.NewObject().Set("block", jsonedit.NewBool(true))
	case next.Get("message").IsTruthy():
		return jsonedit.NewObject().Set("message", next.Get("message"))
	}
	return result
}
