package engine

import (
	"context"
	"fmt"

	"openclaw/internal/jsonedit"
)

// A Service is a Go function that the host script calls by name. Run may return all that Invocation.Args may hold.
type Service struct {
	// Run holds up the event loop and must not call the session, unless Async is set.
	Run   func(context.Context, ServiceCall) (any, error) `json:"-"`
	Async bool                                            `json:"async"`
}

// A ServiceCall is one use of a service.
type ServiceCall struct {
	Session *Session `json:"-"`
	Name    string
	// Args is the list of arguments as JSON. Ref names the list itself, with its functions, until Run returns.
	Args *jsonedit.Value
	Ref  Ref
}

func (l *live) runService(ctx context.Context, call ServiceCall) (encoded, error) {
	service, known := l.session.options.Live.Services[call.Name]
	if !known {
		return encoded{}, fmt.Errorf("there is no service %q", call.Name)
	}
	call.Session = l.session
	result, err := service.Run(ctx, call)
	return l.newCallbackScope().encode(result), err
}
