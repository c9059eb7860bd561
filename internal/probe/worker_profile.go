package probe

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"openclaw/internal/engine"
)

var workerProfile = probe{
	name: "worker-profile", methods: workerMethods, spends: true,
	run: func(t *trial) string {
		profile := t.input("badWorkerProfile", "")
		if profile == nil {
			t.skipForInput("badWorkerProfile", "it needs a profile to refuse")
		}
		t.ctx = context.WithoutCancel(t.ctx)
		lease, err := t.attempt(t.member("provision"), profile, "probe-"+strings.ToLower(rand.Text()), provisionOptions())
		if err == nil {
			t.step("destroy", object{"leaseId": lease.Get("leaseId"), "profile": profile})
			t.failf("provision accepted the bad profile")
		}
		if thrown, threw := errors.AsType[*engine.Thrown](err); !threw || thrown.Name != profileError {
			t.failf("a bad profile must throw %s, or OpenClaw takes it for a passing failure and tries again", profileError)
		}
		return "it refuses a bad profile with " + profileError
	},
}
