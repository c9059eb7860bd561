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

// A visit is one request in the hands of one route's handler. Either may outlast the other.
type visit struct {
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

// visit calls a route's handler through an adapter of the host script, which gives it Node's objects.
func (x *exchange) visit(g *generation, route *registry.Route, adapter, handler string, arrival object) *visit {
	g.work.Add(1)
	g.streams.Add(1)
	v := &visit{exchange: x, generation: g, declined: make(chan struct{}), failed: make(chan struct{}), parts: make(chan part), leaveHandler: sync.OnceFunc(g.work.Done)}
	v.over, v.end = context.WithCancel(x.request.Context())
	context.AfterFunc(v.over, g.streams.Done)
	wire := object{"send": engine.Callback{Async: true, Run: v.receive}, "over": engine.Signal{}}
	go func() {
		defer v.leaveHandler()
		returned, err := route.Registration.Invoke(context.Background(), engine.Invocation{
			Function: engine.Ref{Module: "live/http.ts"}.At(adapter), Args: []any{route.Registration.Ref(0, handler), arrival, wire}, Scope: v.over,
		})
		_, threw := errors.AsType[*engine.Thrown](err)
		switch {
		case err == nil && returned.Value.IsFalse():
			close(v.declined)
		// A handler may wait for as long as its stream is open.
		case err != nil && (threw || !v.isStream.Load()):
			g.Report(diag.From(err, "plugin-threw"))
			close(v.failed)
		}
	}()
	return v
}

func (v *visit) receive(args []*jsonedit.Value) (any, error) {
	var p part
	if err := json.Unmarshal([]byte(host.Argument(args, 0).String()), &p); err != nil {
		return nil, err
	}
	select {
	case v.parts <- p:
	case <-v.over.Done():
	}
	return engine.Undefined{}, nil
}

// stream lets a reload go ahead of a response that may never end. The old plugin keeps it for a while.
func (v *visit) stream() {
	v.isStream.Store(true)
	v.leaveHandler()
	v.leave()
}

// offer reports whether the route took the request.
func (x *exchange) offer(g *generation, route *registry.Route, arrival object) bool {
	v := x.visit(g, route, "serve", "handler", arrival)
	defer v.end()
	// The handler's own time limit comes first, as it can tell more.
	unanswered := time.NewTimer(g.timeout + time.Second)
	defer unanswered.Stop()
	for {
		select {
		case p := <-v.parts:
			if unanswered.Stop(); v.write(p) {
				return true
			}
			continue
		case <-v.declined:
			return false
		case <-v.over.Done():
			return true
		case <-unanswered.C:
			g.Report(diag.Errorf("time-limit", "the route %s took the request and sent no response in %s", route.Path, g.timeout).At(route.Registration.Position()))
		case <-v.failed:
		case <-route.Registration.Plugin.Session.Ended():
		}
		if x.status != 0 {
			panic(http.ErrAbortHandler)
		}
		x.sendText(http.StatusInternalServerError)
		return true
	}
}

func (v *visit) write(p part) (isLast bool) {
	if p.Broken {
		panic(http.ErrAbortHandler)
	}
	if v.status == 0 {
		header := v.writer.Header()
		// Node guesses no type.
		header["Content-Type"] = nil
		for name, values := range p.Headers {
			header[http.CanonicalHeaderKey(name)] = values
		}
		v.status = max(p.Status, http.StatusOK)
		v.writer.WriteHeader(v.status)
	}
	if _, err := v.writer.Write(p.Body); errors.Is(err, http.ErrContentLength) {
		v.generation.Report(diag.Errorf("response-too-long", "the response to %s is longer than its Content-Length", v.request.URL.Path).
			WithFix("Count bytes, with Buffer.byteLength, or leave the header out."))
	}
	if !p.Last {
		v.stream()
		_ = http.NewResponseController(v.writer).Flush()
	}
	return p.Last
}
