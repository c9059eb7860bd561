package engine

import (
	"context"
	"time"
)

// childLoop keeps a Node process running. Node cannot go on after an interrupt, so code that holds it ends the session.
type childLoop struct {
	*child
	live  *live
	stuck chan struct{}
}

func (c *child) loop(l *live) loop {
	return &childLoop{child: c, live: l, stuck: make(chan struct{})}
}

func (c *childLoop) send(_ context.Context, message string) error {
	c.process.Send("start " + message)
	return c.live.ending()
}

func (c *childLoop) unblock(ctx context.Context) {
	answered := make(chan *outcome, 1)
	id := c.live.pending.add(answered)
	defer c.live.pending.remove(id)
	_ = c.live.send(c.live.lifetime, id, "ping", nil)
	select {
	case <-answered:
		return
	case <-ctx.Done():
		return
	case <-c.live.lifetime.Done():
	case <-time.After(stuckAfter):
	}
	select {
	case c.stuck <- struct{}{}:
	case <-c.live.lifetime.Done():
	}
	<-c.live.lifetime.Done()
}

func (c *childLoop) run() {
	lifetime := c.live.lifetime
	for lifetime.Err() == nil {
		select {
		case line, running := <-c.process.Lines:
			if !running {
				c.live.end(c.explainEnding())
				return
			}
			switch name, body := c.receive(line); name {
			case "", "idle":
			case "out-of-memory":
				c.live.end(c.trace(lifetime, memoryLimit(MaxNodeMemory)))
			default:
				c.process.Send("answer " + string(c.session.serve(name, []byte(body))))
			}
		case <-c.stuck:
			c.live.end(c.trace(lifetime, timeLimit(c.session.options.Timeout)))
		case <-lifetime.Done():
		}
	}
}
