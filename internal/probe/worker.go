package probe

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"openclaw/internal/engine"
)

var workerMethods = []string{"registerWorkerProvider"}

// A leaseStory is one machine's life, which the worker probes share so that a provider is paid once.
type leaseStory struct {
	calls []string
	// provisioned says how the first provision ended. Without it there is nothing else to tell.
	provisioned                             verdict
	allocation, first, second               step
	whileLeased, afterwards                 step
	destroyed, destroyedAgain, neverExisted step
}

type step struct {
	value
	err error
}

func (t *trial) step(name string, args ...any) step {
	result, err := t.attempt(t.member(name), args...)
	return step{result, err}
}

// lease returns the story, and ends a trial that can learn nothing from it.
func (t *trial) lease() *leaseStory {
	id := t.subject.Names[0]
	story, isFirst := t.runner.leases[id], t.runner.leases[id] == nil
	if isFirst {
		story = t.liveThroughLease()
		t.runner.leases[id] = story
	}
	if t.calls = story.calls; story.provisioned.status != Pass {
		if isFirst {
			panic(story.provisioned)
		}
		t.skipf("there was no lease to look at")
	}
	return story
}

func (t *trial) liveThroughLease() *leaseStory {
	// An interrupt must not leave a machine running.
	interruptible := t.ctx
	t.ctx = context.WithoutCancel(t.ctx)
	defer func() { t.ctx = interruptible }()
	s, profile, operation := new(leaseStory), t.input("workerProfile", "{}"), "probe-"+strings.ToLower(rand.Text())
	leaseOf := func(of step) object { return object{"leaseId": of.Get("leaseId").Text(), "profile": profile} }
	s.first = t.step("provision", profile, operation, provisionOptions())
	s.provisioned = judged(func() string {
		if thrown, threw := errors.AsType[*engine.Thrown](s.first.err); threw && thrown.Name == profileError {
			t.skipForInput("workerProfile", "provision refused the profile (%s)", thrown.Message)
		}
		t.check("provision", s.first.err)
		t.expect("the lease", s.first.value, named)
		return ""
	})
	if s.provisioned.status == Pass {
		s.second = t.step("provision", profile, operation, provisionOptions())
	}
	s.allocation = t.step("resolveAllocation", profile, operation)
	if s.provisioned.status == Pass {
		s.whileLeased = t.step("inspect", leaseOf(s.first))
		s.destroyed, s.destroyedAgain = t.step("destroy", leaseOf(s.first)), t.step("destroy", leaseOf(s.first))
		s.afterwards = t.step("inspect", leaseOf(s.first))
		s.neverExisted = t.step("inspect", object{"leaseId": operation + "-never-leased", "profile": profile})
	}
	destroyed := []string{"", s.first.Get("leaseId").Text()}
	for _, other := range []step{s.second, s.allocation} {
		if id := other.Get("leaseId").Text(); !slices.Contains(destroyed, id) {
			destroyed = append(destroyed, id)
			t.step("destroy", leaseOf(other))
		}
	}
	s.calls = t.calls
	return s
}

const profileError = "WorkerProviderError"

func provisionOptions() object {
	return object{"profileId": "probe", "signal": engine.Signal{}, "assertCurrent": engine.Answering(engine.Undefined{})}
}

var named = shapeOf(`{type: "object", required: ["leaseId"], properties: {leaseId: {type: "string", pattern: "\\S"}}}`)
