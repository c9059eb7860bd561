package engine

import (
	"context"
	"encoding/json"

	"openclaw/internal/engine/bridge"
)

// A task is an operation that the host script awaits while it goes on with other work.
type task struct {
	Token     int
	Operation string
	Request   json.RawMessage
}

func (l *live) taskHandlers(offered bridge.Tasks) bridge.Handlers {
	return bridge.Handlers{
		"task.start": bridge.Handle(func(t task) (any, error) {
			ctx, cancel := context.WithCancel(l.lifetime)
			l.tasks.Store(t.Token, cancel)
			go func() {
				defer cancel()
				defer l.tasks.Delete(t.Token)
				response := offered.Serve(ctx, t.Operation, t.Request)
				_ = l.send(l.lifetime, 0, "resume", map[string]any{"token": t.Token, "response": json.RawMessage(response)})
			}()
			return nil, nil
		}),
		"task.cancel": bridge.Handle(func(token int) (any, error) {
			if cancel, running := l.tasks.Load(token); running {
				cancel.(context.CancelFunc)()
			}
			return nil, nil
		}),
	}
}
