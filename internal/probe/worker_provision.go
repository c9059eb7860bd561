package probe

var workerProvision = probe{
	name: "worker-provision", methods: workerMethods, spends: true,
	run: func(t *trial) string {
		story := t.lease()
		id := story.first.Get("leaseId").Text()
		if t.check("provision, repeated,", story.second.err); story.second.Get("leaseId").Text() != id {
			t.failf("one operation got two leases, %q and %s, so each retry pays for another machine", id, shown(story.second.Get("leaseId")))
		}
		if t.check("resolveAllocation", story.allocation.err); story.allocation.Get("leaseId").Text() != id {
			t.failf("resolveAllocation does not name the lease %q, so OpenClaw could not clean up after a crash", id)
		}
		if (story.first.Get("ssh") == nil) == (story.first.Get("node") == nil) {
			t.failf("a lease must have either ssh or node")
		}
		return "the same operation gets the same lease"
	},
}
