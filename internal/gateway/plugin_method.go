package gateway

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// servePlugin lasts until the handler has both returned and responded.
func (c *methodCall) servePlugin(ctx context.Context, method *registry.Registration) *failure {
	scope, end := context.WithCancel(ctx)
	defer end()
	responded := make(chan struct{})
	noteResponse := sync.OnceFunc(func() { close(responded) })
	respond := engine.Listener(func(args []*jsonedit.Value) {
		c.passOn(host.Argument(args, 0).IsTruthy(), host.Argument(args, 1), host.Argument(args, 2))
		noteResponse()
	})
	// A client that hangs up does not cut short the work for which a reload waits.
	returned, err := method.Invoke(context.WithoutCancel(ctx), engine.Invocation{Function: method.Ref(1), Args: []any{c.handlerOptions(method, respond)}, Scope: scope})
	if err != nil {
		c.generation.Report(diag.From(err, "plugin-threw"))
	}
	select {
	case <-responded:
		return nil
	default:
	}
	if thrown, threw := errors.AsType[*engine.Thrown](err); threw {
		return unavailable(cmp.Or(thrown.Name, "Error") + ": " + thrown.Message)
	} else if err != nil {
		return unavailable(diag.From(err, "").Message)
	}
	if returned.Value != nil {
		c.answer(returned.Value)
		return nil
	}
	select {
	case <-responded:
	case <-ctx.Done():
	case <-time.After(c.generation.timeout):
		problem := diag.Errorf("time-limit", "the method %s returned and did not respond in %s", c.Method, c.generation.timeout)
		c.generation.Report(problem.At(method.Position()))
		return unavailable(problem.Message)
	}
	return nil
}

func (c *methodCall) handlerOptions(method *registry.Registration, respond engine.Callback) object {
	broadcast := engine.Listener(func(args []*jsonedit.Value) {
		c.server.clients.broadcast(host.Event{Name: host.Argument(args, 0).Text(), Scope: writeScope, Payload: host.Argument(args, 1)})
	})
	return object{
		"req": object{"type": "req", "id": c.ID, "method": c.Method, "params": c.Params}, "params": c.Params, "respond": respond,
		"client": object{"connId": c.client.id, "connect": c.client.connect}, "signal": engine.Signal{}, "isWebchatConnect": engine.Answering(false),
		"context": object{"getRuntimeConfig": engine.Answering(method.Plugin.HostConfig), "logGateway": c.generation.Logger(), "broadcast": broadcast},
	}
}

// passOn sends what a plugin gave to respond, where undefined has become null.
func (c *methodCall) passOn(ok bool, payload, problem *jsonedit.Value) {
	r, status := response{OK: ok}, "ok"
	if payload.Kind() > jsonedit.Null {
		r.Payload = payload
	}
	if problem.Kind() > jsonedit.Null {
		r.Error = problem
	}
	if !ok {
		status = cmp.Or(problem.Get("code").Text(), "failed")
	}
	c.respond(r, status)
}
