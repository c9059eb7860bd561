package probe

import "openclaw/internal/diag"

var workerDestroy = probe{
	name: "worker-destroy", methods: workerMethods, spends: true,
	run: func(t *trial) string {
		story := t.lease()
		if err := story.destroyed.err; err != nil {
			t.failf("destroy failed, so the lease %s may still be running: %s", story.first.Get("leaseId"), diag.From(err, "").Message)
		}
		t.check("destroy, repeated,", story.destroyedAgain.err)
		return "a lease can be destroyed twice"
	},
}
