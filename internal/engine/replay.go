package engine

import (
	"context"
	"errors"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
)

// A thrown value that is no Error has no stack. Loading has no effects, so it can simply be run again with every
// throw traced, while the caller's handlers are stood in for by what they answered the first time.

type answer struct {
	value any
	err   error
}

func (s *Session) remembering(handlers bridge.Handlers) bridge.Handlers {
	wrapped := bridge.Handlers{}
	for operation, handle := range handlers {
		wrapped[operation] = func(request []byte) (any, error) {
			value, err := handle(request)
			s.answers = append(s.answers, answer{value, err})
			return value, err
		}
	}
	return wrapped
}

func (s *Session) replayForPosition(ctx context.Context, operation string, request any) diag.Position {
	options, answers := s.options, s.answers
	options.Console, options.Handlers = nil, bridge.Handlers{}
	for name := range s.options.Handlers {
		options.Handlers[name] = func([]byte) (any, error) {
			if len(answers) == 0 {
				return nil, errors.New("the replay took another course")
			}
			next := answers[0]
			answers = answers[1:]
			return next.value, next.err
		}
	}
	replay, err := start(options, true)
	if err != nil {
		return diag.Position{}
	}
	defer replay.Close()
	err = replay.Call(ctx, operation, request, new(any))
	if err == nil || replay.Abandoned() || replay.outcome == nil || replay.outcome.Thrown == nil || len(replay.outcome.Thrown.Classes) > 0 {
		return diag.Position{}
	}
	position := diag.From(err, "").Position
	// Tracing moved the columns of its line.
	if before, _, found := strings.Cut(position.LineText, "throw "); found {
		position.Column = diag.AtOffset("", before, len(before)).Column
	}
	return position
}
