package probe

import (
	"fmt"

	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

var channelAccounts = probe{
	name: "channel-accounts", methods: channelMethods, withoutServices: true,
	run: func(t *trial) string {
		accounts := t.accounts()
		for _, id := range accounts {
			// An account is not shown, as it holds credentials.
			f := t.adapter("config", "resolveAccount")
			account, err := t.subject.Invoke(t.ctx, engine.Invocation{Function: f.ref, Args: []any{t.config(), id}, Keep: true})
			t.calls = append(t.calls, fmt.Sprintf("%s(cfg, %q)", f.name, id))
			if t.tolerate(f.name, err, "channels"); account.Value.Kind() <= jsonedit.Null {
				t.failf("listAccountIds names %q, and resolveAccount gives nothing for it", id)
			}
		}
		return fmt.Sprintf("it lists its accounts (%d) and resolves each", len(accounts))
	},
}

func (t *trial) accounts() []string {
	return t.expect("the list of accounts", t.callSync(t.adapter("config", "listAccountIds"), hostConfig{t.config()}), lines).Strings()
}
