package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// admit leaves the parameters to execute with in the firing's event.
func (h *Host) admit(ctx context.Context, firing Firing) error {
	if err := h.applyPolicies(ctx, firing); err != nil {
		return err
	}
	switch fired := h.Fire(ctx, firing); {
	case fired.Failure != nil:
		return diag.Errorf(CallBlocked, "Tool call blocked because before_tool_call hook failed")
	case fired.Result.Get("block").IsTrue():
		return diag.Errorf(CallBlocked, "%s", cmp.Or(fired.Result.Get("blockReason").Text(), "Tool call blocked by plugin hook"))
	case fired.Result.Get("requireApproval") != nil:
		return needsApproval(fired.Result.Get("requireApproval"))
	default:
		firing.Event.Set("params", firing.Event.Get("params").With(fired.Result.Get("params")))
		return nil
	}
}

func (h *Host) applyPolicies(ctx context.Context, firing Firing) error {
	var approval value
	for _, policy := range bundledFirst(h.serving(ctx, !firing.InFullCopy, "registerTrustedToolPolicy")) {
		if !covers(policy.Arg(0).Get("matcher"), firing.Event.Get("toolName").Text()) {
			continue
		}
		blockedBy := fmt.Sprint("blocked by ", policy.Arg(0).Get("id").Text())
		returned, err := policy.Invoke(ctx, engine.Invocation{Function: policy.Ref(0, "evaluate"), Args: []any{firing.Event, firing.Context}})
		if err != nil {
			h.reportIn(ctx, err)
			return diag.Errorf(CallBlocked, "%s: policy evaluation failed", blockedBy)
		}
		switch decision := returned.Value; {
		case decision.Get("allow").IsFalse():
			return diag.Errorf(CallBlocked, "%s", cmp.Or(decision.Get("reason").Text(), blockedBy))
		case decision.Get("block").IsTrue():
			return diag.Errorf(CallBlocked, "%s", cmp.Or(decision.Get("blockReason").Text(), blockedBy))
		case decision.Get("params").Kind() == jsonedit.Object:
			firing.Event.Set("params", decision.Get("params"))
		}
		approval = approval.Or(returned.Value.Get("requireApproval"))
	}
	if approval.IsTruthy() {
		return needsApproval(approval)
	}
	return nil
}

func bundledFirst(all []*registry.Registration) []*registry.Registration {
	isBundled := func(policy *registry.Registration) bool { return policy.Plugin.Origin == discover.Bundled }
	others := slices.DeleteFunc(slices.Clone(all), isBundled)
	return append(slices.DeleteFunc(all, func(policy *registry.Registration) bool { return !isBundled(policy) }), others...)
}

func needsApproval(approval value) error {
	return diag.Errorf(NeedsApproval, "%s", cmp.Or(approval.Get("description").Text(), approval.Get("title").Text(), "Plugin approval required")).
		WithFix("A policy or hook asks for a person's approval, which only the real OpenClaw can get.")
}
