package hooks

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

func mergeToolDecision(result value, next Answer) value {
	merged := byMember(members{{"params", last}, {"block", eitherTrue}, {"blockReason", last}})(result, next)
	// What someone is asked to approve may not change afterwards.
	if approval := result.Get("requireApproval"); approval != nil {
		return merged.Set("params", result.Get("params")).Set("requireApproval", approval)
	}
	if approval := next.Get("requireApproval"); approval.IsTruthy() {
		merged.Set("requireApproval", approval.CopyObject().Set("pluginId", jsonedit.NewString(next.PluginID)))
	}
	return merged
}

func mergeRunDecision(result value, next Answer) value {
	decision := next.Value
	if !isRunDecision(decision) {
		decision = jsonedit.NewObject().Set("outcome", jsonedit.NewString("block")).
			Set("reason", jsonedit.NewString("before_agent_run returned an invalid decision"))
	}
	if result != nil && decision.Get("outcome").Text() != "block" {
		return result
	}
	return jsonedit.NewObject().Set("decision", decision).Set("pluginId", jsonedit.NewString(next.PluginID))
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

func mergeReplyPayload(result value, next Answer) value {
	merged := byMember(members{{"payload", last}, {"cancel", eitherTrue}, {"reason", last}})
	return merged(first(result, jsonedit.NewObject().Set("payload", next.Event.Get("payload"))), next)
}

func mergeFinalizing(result value, next Answer) value {
	earlier, action := result.Get("action").Text(), next.Get("action").Text()
	decided := jsonedit.NewObject().Set("action", next.Get("action")).Set("reason", next.Get("reason"))
	switch {
	case earlier == "finalize" || earlier == "revise" && action != "revise" && action != "finalize":
		return result
	case action == "finalize" || action == "continue":
		return decided
	case action != "revise":
		return first(result, next.Value)
	}
	if instruction := strings.TrimSpace(next.Get("retry", "instruction").Text()); instruction != "" {
		decided.Set("retry", next.Get("retry").CopyObject().Set("instruction", jsonedit.NewString(instruction)))
	}
	if earlier == "revise" {
		decided.Set("reason", joined(result.Get("reason"), next.Get("reason"))).Set("retry", first(result.Get("retry"), decided.Get("retry")))
	}
	return decided
}

func mergeWrite(result value, next Answer) value {
	if next.Get("block").IsTruthy() {
		return jsonedit.NewObject().Set("block", jsonedit.NewBool(true))
	}
	return mergeMessage(result, next)
}

func mergeMessage(result value, next Answer) value {
	if next.Get("message").IsTruthy() {
		return jsonedit.NewObject().Set("message", next.Get("message"))
	}
	return result
}

func mergeDeliveryTarget(result value, next Answer) value {
	if result.Get("origin").IsTruthy() {
		return result
	}
	return next.Value
}

func mergeEnvironment(result value, next Answer) value { return result.With(next.Value) }

func has(key string) func(value) bool {
	return func(result value) bool { return result.Get(key).IsTruthy() }
}

func keepIf(key string) func(value, Answer) value {
	return func(result value, next Answer) value {
		if next.Get(key).IsTruthy() {
			return next.Value
		}
		return result
	}
}

// members are the keys of a result in order, each with the way to combine an earlier and a later value.
type members []struct {
	key     string
	combine func(earlier, next value) value
}

func byMember(all members) func(value, Answer) value {
	return func(result value, next Answer) value {
		merged := jsonedit.NewObject()
		for _, member := range all {
			merged.Set(member.key, member.combine(result.Get(member.key), next.Get(member.key)))
		}
		return merged
	}
}

func first(earlier, next value) value { return earlier.Or(next) }

func last(earlier, next value) value { return next.Or(earlier) }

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
	return last(earlier, next)
}

func appended(earlier, next value) value {
	if all := slices.Concat(earlier.Items(), next.Items()); len(all) > 0 {
		return jsonedit.NewArray(all...)
	}
	return nil
}
