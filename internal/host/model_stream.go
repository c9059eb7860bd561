package host

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"openclaw/internal/completions"
	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/redact"
)

// maxModelSilence is how long a model may send nothing, unless its provider has timeoutSeconds. maxRetryAfter bounds a pause that it asks for.
const maxModelSilence, maxRetryAfter = 2 * time.Minute, 30 * time.Second

// A pluginStream is what createStreamFn and wrapStreamFn have made of the host's transport.
type pluginStream struct {
	// function is nil if the plugin leaves the transport as it is.
	function *engine.Ref
	isOwn    bool
	// current is the call that the transport serves.
	current atomic.Pointer[modelCall]
}

// A modelCall is one request under way.
type modelCall struct {
	ctx      context.Context
	request  *turn.Request
	progress func()
	// failure is the transport's last, which the plugin sees only as text.
	failure atomic.Pointer[error]
}

// openStream calls prepareExtraParams, createStreamFn and wrapStreamFn. What they return is kept until ctx ends.
func (m *providerModel) openStream(ctx context.Context, agentID string) error {
	m.stream = new(pluginStream)
	about := object{"agentId": agentID, "extraParams": m.options}
	prepared, err := m.ask(ctx, "prepareExtraParams", about)
	if m.options = prepared.Or(m.options); err != nil {
		return err
	}
	var own, wrapped *engine.Ref
	if own, err = m.streamFrom(ctx, "createStreamFn", nil); err == nil && m.has("wrapStreamFn") {
		inner := own
		if inner == nil {
			inner, err = m.keepFunction(ctx, providerScript.At("hostStream"), m.transport(m.stream))
		}
		if err == nil {
			wrapped, err = m.streamFrom(ctx, "wrapStreamFn", with(about, object{"extraParams": m.options, "streamFn": *inner}))
		}
	}
	m.stream.function, m.stream.isOwn = cmp.Or(wrapped, own), own != nil
	return err
}

func (m *providerModel) streamFrom(ctx context.Context, hook string, about object) (*engine.Ref, error) {
	if !m.has(hook) {
		return nil, nil
	}
	function, err := m.keepFunction(ctx, m.plugin.Ref(0, hook), with(m.context(), about))
	var answer value
	if function != nil {
		answer = jsonedit.NewString("a stream function")
	}
	m.trace(ctx, hook, answer, err)
	return function, err
}

// keepFunction calls a function that returns another, or nothing.
func (m *providerModel) keepFunction(ctx context.Context, maker engine.Ref, argument object) (*engine.Ref, error) {
	returned, err := m.plugin.Invoke(ctx, engine.Invocation{Function: maker, Args: []any{argument}, Keep: true, Scope: ctx})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { m.plugin.Plugin.Session.Release(returned.Kept) })
	if !returned.Value.IsTruthy() {
		return nil, nil
	}
	return &returned.Kept, nil
}

// transport is Go's side of hostStream in the host script.
func (m *providerModel) transport(stream *pluginStream) object {
	return object{
		"payload": engine.Callback{Run: func(args []value) (any, error) {
			return completions.Payload(Argument(args, 0), Argument(args, 1), Argument(args, 2)), nil
		}},
		"send": engine.Callback{Async: true, Run: func(args []value) (any, error) {
			call := stream.current.Load()
			if call == nil {
				return nil, errors.New("the stream function was called outside a request")
			}
			answer, err := m.send(call, Argument(args, 0), Argument(args, 1), Argument(args, 2))
			call.failure.Store(&err)
			return answer, err
		}},
	}
}

// Complete implements turn.Model.
func (m *providerModel) Complete(ctx context.Context, request *turn.Request) (*jsonedit.Value, error) {
	if m.stream == nil {
		if err := m.openStream(ctx, request.AgentID); err != nil {
			return nil, err
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	limit := cmp.Or(time.Duration(m.settings.Get("timeoutSeconds").Number()*float64(time.Second)), maxModelSilence)
	limit = m.host.Project.Engine.Limit(limit)
	silence := time.AfterFunc(limit, func() { stop(diag.Errorf("model-timeout", "%s sent nothing for %s", m.name(), limit)) })
	defer silence.Stop()
	call := &modelCall{ctx: ctx, request: request, progress: func() { silence.Reset(limit) }}

	conversation := jsonedit.From(object{"systemPrompt": request.System, "messages": request.Messages, "tools": request.Tools})
	session, _ := m.host.Session(request.SessionKey)
	options := m.options.With(jsonedit.From(present(object{"apiKey": m.apiKey, "sessionId": session.ID})))
	if m.stream.function == nil {
		return m.send(call, m.model, completions.Payload(m.model, conversation, options), options)
	}
	return m.readStream(call, conversation, options)
}

// send asks the endpoint. The model and the options may be ones that a plugin has changed.
func (m *providerModel) send(call *modelCall, model, payload, options value) (value, error) {
	if api := model.Get("api").Text(); api != completions.API {
		return nil, diag.Errorf("unsupported-model-api", "%s uses the API %s, and only %s is supported here", m.name(), api, completions.API).
			WithFix("Choose a model with that API, or one whose provider plugin has a stream of its own.")
	}
	headers := map[string]string{}
	for name, text := range model.Get("headers").With(options.Get("headers")).Members() {
		if text.Kind() == jsonedit.String {
			headers[name] = text.Text()
			m.hide(redact.InHeader(name, text.Text())...)
		}
	}
	key := cmp.Or(options.Get("apiKey").Text(), m.apiKey)
	m.hide(redact.Secret{Text: key, Key: "apiKey"})
	call.request.Started()
	answer, err := completions.Send(call.ctx, completions.Request{Model: model, Payload: payload, APIKey: key, Headers: headers, Transport: m.host.Project.Engine.HTTP, Progress: call.progress})
	failure, isFailure := errors.AsType[*completions.Error](err)
	if !isFailure {
		return answer, err
	}
	// A server may quote the key, and this text reaches hooks as well as the terminal.
	var secrets redact.Set
	if key != "" {
		secrets.Add(redact.Secret{Text: key, Key: "apiKey"})
	}
	if failure.Status != 0 {
		return nil, &turn.StatusError{Status: failure.Status, Message: secrets.Text(failure.Message), RetryAfter: min(failure.RetryAfter, maxRetryAfter)}
	}
	return nil, diag.Errorf("model-failed", "%s: %s", m.name(), secrets.Text(failure.Message))
}

// readStream asks through the plugin's stream function.
func (m *providerModel) readStream(call *modelCall, conversation, options value) (value, error) {
	m.stream.current.Store(call)
	defer m.stream.current.Store(nil)
	if m.stream.isOwn {
		call.request.Started()
	}
	ended := make(chan value, 1)
	reader := object{"progress": engine.Listener(func([]value) { call.progress() }), "ended": engine.Listener(func(args []value) { ended <- Argument(args, 0) })}
	withSignal := object{"signal": engine.Signal{}}
	for key, option := range options.Members() {
		withSignal[key] = option
	}
	args := []any{reader, *m.stream.function, m.model, conversation, withSignal}
	if _, err := m.plugin.Invoke(call.ctx, engine.Invocation{Function: providerScript.At("readStream"), Args: args, Scope: call.ctx}); err != nil {
		return nil, err
	}
	var answer value
	select {
	case answer = <-ended:
	case <-call.ctx.Done():
		return nil, context.Cause(call.ctx)
	case <-m.plugin.Plugin.Session.Ended():
		return nil, m.plugin.Plugin.Session.Err()
	}
	failed := func(format string, args ...any) (value, error) {
		return nil, diag.Errorf("model-failed", format, args...).At(m.plugin.Position())
	}
	switch reason, last := answer.Get("stopReason").Text(), call.failure.Load(); {
	case reason == "error" && last != nil && *last != nil:
		return nil, *last
	case reason == "error" || reason == "aborted":
		return failed("the stream of %s failed: %s", m.name(), cmp.Or(answer.Get("errorMessage").Text(), reason))
	case answer.Get("content").Kind() != jsonedit.Array:
		return failed(`the stream of %s ended without a "done" event that holds the message`, m.name())
	}
	return answer, nil
}
