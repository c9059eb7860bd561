package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A part is a piece of a response. The first has the status and the headers.
type part struct {
	Status       int
	Headers      map[string][]string
	Body         []byte
	Last, Broken bool
}

// A routeCall is one call of a route's handler. The handler may outlast the request, or the response the handler.
type routeCall struct {
	*exchange
	generation *generation
	// over ends when the request is done with.
	over context.Context
	end  context.CancelFunc
	// declined is closed if the handler passes the request on, and failed if it fails.
	declined, failed chan struct{}
	parts            chan part
	isStream         atomic.Bool
	// leaveHandler takes the handler out of the work for which a reload waits.
	leaveHandler func()
}

// callRoute calls a route's handler through an adapter of the host script, which gives it Node's objects.
func (x *exchange) callRoute(g *generation, route *registry.Route, adapter, handler string, data object) *routeCall {
	g.work.Add(1)
	g.streams.Add(1)
	c := &routeCall{exchange: x, generation: g, declined: make(chan struct{}), failed: make(chan struct{}), parts: make(chan part), leaveHandler: sync.OnceFunc(g.work.Done)}
	c.over, c.end = context.WithCancel(x.request.Context())
	context.AfterFunc(c.over, g.streams.Done)
	wire := object{"send": engine.Callback{Async: true, Run: c.receive}, "over": engine.Signal{}}
	go func() {
		defer c.leaveHandler()
		returned, err := route.Registration.Invoke(context.Background(), engine.Invocation{
			Function: engine.Ref{Module: "live/http.ts"}.At(adapter), Args: []any{route.Registration.Ref(0, handler), data, wire}, Scope: c.over,
		})
		_, threw := errors.AsType[*engine.Thrown](err)
		switch {
		case err == nil && returned.Value.IsFalse():
			close(c.declined)
		// A handler may wait for as long as its stream is open.
		case err != nil && (threw || !c.isStream.Load()):
			g.Report(diag.From(err, "plugin-threw"))
			close(c.failed)
		}
	}()
	return c
}

func (c *routeCall) receive(args []*jsonedit.Value) (any, error) {
	var p part
	if err := json.Unmarshal([]byte(host.Argument(args, 0).String()), &p); err != nil {
		return nil, err
	}
	select {
	case c.parts <- p:
	case <-c.over.Done():
	}
	return engine.Undefined{}, nil
}

// stream lets a reload go ahead of a response that may never end. The old plugin keeps it for a while.
func (c *routeCall) stream() {
	c.isStream.Store(true)
	c.leaveHandler()
	c.leave()
}

// offer reports whether the route took the request.
func (x *exchange) offer(g *generation, route *registry.Route, data object) bool {
	c := x.callRoute(g, route, "serve", "handler", data)
	defer c.end()
	// The handler's own time limit comes first, as it can tell more.
	unanswered := time.NewTimer(g.timeout + time.Second)
	defer unanswered.Stop()
	for {
		select {
		case p := <-c.parts:
			if unanswered.Stop(); c.write(p) {
				return true
			}
			continue
		case <-c.declined:
			return false
		case <-c.over.Done():
			return true
		case <-unanswered.C:
			g.Report(diag.Errorf("time-limit", "the route %s took the request and sent no response in %s", route.Path, g.timeout).At(route.Registration.Position()))
		case <-c.failed:
		case <-route.Registration.Plugin.Session.Ended():
		}
		if x.status != 0 {
			panic(http.ErrAbortHandler)
		}
		x.sendText(http.StatusInternalServerError)
		return true
	}
}

func (c *routeCall) write(p part) (isLast bool) {
	if p.Broken {
		panic(http.ErrAbortHandler)
	}
	if c.status == 0 {
		header := c.writer.Header()
		// Node guesses no type.
		header["Content-Type"] = nil
		for name, values := range p.Headers {
			header[http.CanonicalHeaderKey(name)] = values
		}
		c.status = max(p.Status, http.StatusOK)
		c.writer.WriteHeader(c.status)
	}
	if _, err := c.writer.Write(p.Body); errors.Is(err, http.ErrContentLength) {
		c.generation.Report(diag.Errorf("response-too-long", "the response to %s is longer than its Content-Length", c.request.URL.Path).
			WithFix("Count bytes, with Buffer.byteLength, or leave the header out."))
	}
	if !p.Last {
		c.stream()
		_ = http.NewResponseController(c.writer).Flush()
	}
	return p.Last
}
