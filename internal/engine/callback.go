package engine

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/jsonedit"
)

// A Callback is an argument that JavaScript can call. What Run returns may hold all that Invocation.Args may, and
// its error is thrown. Once the invocation's scope is over, a call does nothing and gives undefined.
type Callback struct {
	// Run holds up the event loop and must not call the session, unless Async is set.
	Run func(args []*jsonedit.Value) (any, error)
	// Async gives JavaScript a promise.
	Async bool
	// Expired, if set, is thrown by a call after the scope is over.
	Expired string
}

// Answering is a callback that always returns the same.
func Answering(answer any) Callback {
	return Callback{Run: func([]*jsonedit.Value) (any, error) { return answer, nil }}
}

// Resolving is Answering with a promise.
func Resolving(answer any) Callback {
	return Callback{Run: Answering(answer).Run, Async: true}
}

// Listener is a callback that returns nothing.
func Listener(listen func(args []*jsonedit.Value)) Callback {
	return Callback{Run: func(args []*jsonedit.Value) (any, error) { listen(args); return Undefined{}, nil }}
}

// Signal is an argument that becomes an AbortSignal.
type Signal struct{}

// Frozen is an argument that JavaScript cannot change, at any depth.
type Frozen struct{ Value *jsonedit.Value }

// Set is an argument that becomes a Set.
type Set []string

// Undefined is an argument that becomes undefined.
type Undefined struct{}

var scopeCount atomic.Int64

// A callbackScope is the callbacks and the signal that one invocation handed over.
type callbackScope struct {
	live      *live
	id        int64
	mutex     sync.Mutex
	callbacks []int
	hasSignal bool
}

type scopedCallback struct {
	Callback
	scope *callbackScope
}

// encoded is JSON with a list of the places where the host script puts what JSON cannot hold.
type encoded struct {
	Value   any      `json:"value"`
	Splices []splice `json:"splices,omitempty"`
}

type splice struct {
	Path     []string `json:"path"`
	Ref      *Ref     `json:"ref,omitempty"`
	Callback int      `json:"callback,omitempty"`
	Async    bool     `json:"async,omitempty"`
	Expired  string   `json:"expired,omitempty"`
	Frozen   bool     `json:"frozen,omitempty"`
	Set      bool     `json:"set,omitempty"`
	Signal   int64    `json:"signal,omitempty"`
}

func (l *live) newCallbackScope() *callbackScope {
	return &callbackScope{live: l, id: scopeCount.Add(1)}
}

func (s *callbackScope) encode(value any) encoded {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var e encoded
	e.Value = s.plain(value, []string{"value"}, &e.Splices)
	return e
}

func (s *callbackScope) plain(value any, path []string, splices *[]splice) any {
	var special splice
	switch value := value.(type) {
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[key] = s.plain(member, append(path, key), splices)
		}
		return members
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = s.plain(item, append(path, strconv.Itoa(i)), splices)
		}
		return items
	case Ref:
		special.Ref = &value
	case Callback:
		special.Callback, special.Async = s.live.callbacks.add(&scopedCallback{value, s}), value.Async
		special.Expired, s.callbacks = value.Expired, append(s.callbacks, special.Callback)
	case Set:
		*splices = append(*splices, splice{Path: slices.Clone(path), Set: true})
		return value
	case Frozen:
		*splices = append(*splices, splice{Path: slices.Clone(path), Frozen: true})
		return value.Value
	case Signal:
		special.Signal, s.hasSignal = s.id, true
	case Undefined:
	default:
		return value
	}
	special.Path = slices.Clone(path)
	*splices = append(*splices, special)
	return nil
}

func (s *callbackScope) endWith(scope context.Context) {
	stop := context.AfterFunc(scope, func() { s.end(true) })
	// A scope that outlives the session must not keep it in memory.
	stopWatching := context.AfterFunc(s.live.lifetime, func() { stop() })
	context.AfterFunc(scope, func() { stopWatching() })
}

func (s *callbackScope) end(abort bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, callback := range s.callbacks {
		s.live.callbacks.remove(callback)
	}
	if abort && s.hasSignal {
		s.live.notify("abort", s.id)
	}
}

func (l *live) runCallback(request []byte) (any, error) {
	return bridge.Handle(func(called struct {
		Callback int
		Args     *jsonedit.Value
		Expired  string
	}) (any, error) {
		callback, valid := l.callbacks.get(called.Callback)
		if !valid && called.Expired != "" {
			return nil, errors.New(called.Expired)
		} else if !valid {
			return struct{}{}, nil
		}
		result, err := callback.Run(called.Args.Items())
		return callback.scope.encode(result), err
	})(request)
}
