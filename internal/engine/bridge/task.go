package bridge

import "context"

// A Task is an operation that may wait. It runs on a goroutine of its own, and JavaScript gets a promise.
type Task func(ctx context.Context, request []byte) (any, error)

// Tasks are such operations by name.
type Tasks map[string]Task

// HandleTask adapts a typed function.
func HandleTask[Request, Response any](handle func(context.Context, Request) (Response, error)) Task {
	return func(ctx context.Context, data []byte) (any, error) {
		return Handle(func(request Request) (Response, error) { return handle(ctx, request) })(data)
	}
}

// Serve performs an operation, and answers as Handlers.Serve does.
func (t Tasks) Serve(ctx context.Context, operation string, request []byte) []byte {
	handlers := Handlers{}
	if task, known := t[operation]; known {
		handlers[operation] = func(request []byte) (any, error) { return task(ctx, request) }
	}
	return handlers.Serve(operation, request)
}
