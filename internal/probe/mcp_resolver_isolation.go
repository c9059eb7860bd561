package probe

import (
	"strings"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

var mcpResolverIsolation = probe{
	name: "mcp-resolver-isolation", methods: resolverMethods, spends: true,
	run: func(t *trial) string {
		one, other := t.requesters()[0], t.requesters()[1]
		first, second := t.resolve(one), t.resolve(other)
		if first.Get("headers").Len() == 0 {
			t.skipForInput("requesters", "it gives %q no headers", one)
		}
		for _, secret := range t.secrets {
			if strings.Contains(t.stage.output(), secret) {
				t.failf("it logs a requester's header")
			}
		}
		overlapping := t.resolveTogether(one, other)
		// What each gets as the only requester is the truth, unless it differs every time.
		firstAlone, secondAlone := t.resolveAlone(one), t.resolveAlone(other)
		for name, own := range first.Get("headers").Members() {
			header := func(of value) value { return of.Get("headers", name) }
			if jsonedit.Equal(header(secondAlone), own) {
				continue
			}
			isShared := jsonedit.Equal(header(second), own)
			if isShared && !jsonedit.Equal(header(firstAlone), own) && !strings.Contains(own.Text(), one) {
				t.skipf("both requesters get the same %s header, which is new at each start, so it may or may not be personal", name)
			}
			if isShared || jsonedit.Equal(header(overlapping[1]), own) {
				t.failf("the %s header of %q reaches %q", name, one, other)
			}
			if header(second) != nil && jsonedit.Equal(header(overlapping[0]), header(second)) {
				t.failf("the %s header of %q reaches %q when their calls overlap", name, other, one)
			}
		}
		return "one requester's headers reach neither another nor the log"
	},
}

func (t *trial) resolveTogether(requesters ...string) []value {
	var calls []any
	for _, requester := range requesters {
		calls = append(calls, object{"requesterSenderId": requester})
	}
	results := t.call(function{"resolve, at the same time", probing.At("together")}, t.subject.Ref(0), "resolve", calls).Items()
	for _, resolved := range results {
		t.concealHeaders(resolved)
	}
	return results
}

func (t *trial) resolveAlone(requester string) value {
	subject := t.subject
	defer func() { t.subject = subject }()
	for _, again := range t.fresh(registry.Full, t.stage.access).Of(resolverMethods...) {
		if again.Names[0] == subject.Names[0] {
			t.subject = again
		}
	}
	t.calls = append(t.calls, "(loaded again)")
	return t.resolve(requester)
}
