package host

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

// A Cron keeps the jobs that plugins schedule, in memory. It runs none, since a job is an agent's turn.
type Cron struct {
	mutex sync.Mutex
	jobs  []value
}

// cronGetter is the host's getCron.
func (h *Host) cronGetter() engine.Callback {
	cron := h.options.Cron
	reading := func(read func(options value) any) engine.Callback {
		return engine.Callback{Async: true, Run: func(args []value) (any, error) { return read(Argument(args, 0)), nil }}
	}
	changing := func(action string, change func(first, second value) (job value, answer any, err error)) engine.Callback {
		return engine.Callback{Async: true, Run: func(args []value) (any, error) {
			job, answer, err := change(Argument(args, 0), Argument(args, 1))
			if job != nil {
				h.announceJob(action, job)
			}
			return answer, err
		}}
	}
	service := map[string]any{
		"isEnabled": reading(func(value) any { return true }), "list": reading(cron.list),
		"add": changing("added", cron.add), "update": changing("updated", cron.update), "remove": changing("removed", cron.remove),
		// Stale jobs are those of other stores, and there is only this one.
		"removeStaleJobFamily": reading(func(value) any { return 0 }),
	}
	return engine.Answering(service)
}

func (h *Host) announceJob(action string, job value) {
	event := jsonedit.NewObject().Set("action", jsonedit.NewString(action)).Set("jobId", job.Get("id")).Set("job", job)
	h.background.add(func() {
		h.Fire(context.Background(), Firing{Hook: "cron_changed", Event: event, Context: h.GatewayContext()})
	})
}

// GatewayContext is the second argument of the lifecycle and cron hooks.
func (h *Host) GatewayContext() map[string]any {
	return map[string]any{"config": h.Snapshot.HostConfig(), "workspaceDir": h.WorkspaceDir, "getCron": h.cronGetter()}
}

func (c *Cron) all() []value {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return append([]value{}, c.jobs...)
}

func (c *Cron) list(options value) any {
	return slices.DeleteFunc(c.all(), func(job value) bool {
		return job.Get("enabled").IsFalse() && !options.Get("includeDisabled").IsTrue()
	})
}

func (c *Cron) add(input, _ value) (value, any, error) {
	if input.Get("schedule").Kind() != jsonedit.Object || input.Get("payload").Kind() != jsonedit.Object {
		return nil, nil, errors.New("a cron job needs a schedule and a payload")
	}
	job := jsonedit.NewObject().Set("id", jsonedit.NewString(rand.Text())).Set("enabled", jsonedit.NewBool(true)).Set("createdAtMs", now())
	job = job.With(input).Set("updatedAtMs", now())
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.jobs = append(c.jobs, job)
	return job, job, nil
}

func (c *Cron) update(id, patch value) (value, any, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	at := c.find(id)
	if at < 0 {
		return nil, nil, fmt.Errorf("unknown cron job id: %s", id.Text())
	}
	c.jobs[at] = c.jobs[at].With(patch).Set("id", id).Set("updatedAtMs", now())
	return c.jobs[at], c.jobs[at], nil
}

func (c *Cron) remove(id, _ value) (job value, answer any, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if at := c.find(id); at >= 0 {
		job = c.jobs[at]
		c.jobs = slices.Delete(c.jobs, at, at+1)
	}
	return job, map[string]any{"ok": true, "removed": job != nil}, nil
}

func (c *Cron) find(id value) int {
	return slices.IndexFunc(c.jobs, func(job value) bool { return job.Get("id").Text() == id.Text() })
}

func now() value {
	return jsonedit.NewNumber(float64(time.Now().UnixMilli()))
}
