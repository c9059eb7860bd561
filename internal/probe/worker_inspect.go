package probe

var workerInspect = probe{
	name: "worker-inspect", methods: workerMethods, spends: true,
	run: func(t *trial) string {
		story := t.lease()
		isUsable := func(s step) bool {
			status := t.expect("the answer of inspect", s.value, leaseStatus).Get("status").Text()
			return status == "active" || status == "dormant"
		}
		if t.check("inspect", story.whileLeased.err); !isUsable(story.whileLeased) {
			t.failf("inspect calls a new lease %s, so OpenClaw would give it up", story.whileLeased.Get("status"))
		}
		// A provider that is unsure must throw, so only an answer can be wrong.
		if story.destroyed.err == nil && story.afterwards.err == nil && isUsable(story.afterwards) {
			t.failf("inspect calls a lease %s after destroy has returned", story.afterwards.Get("status"))
		}
		if story.neverExisted.err == nil && isUsable(story.neverExisted) {
			t.failf("inspect calls a lease %s that never existed", story.neverExisted.Get("status"))
		}
		return "it tells a lease that is in use from one that is gone"
	},
}

var leaseStatus = shapeOf(`{type: "object", required: ["status"], properties: {status: {enum: ["active", "dormant", "destroyed", "unknown"]}}}`)
