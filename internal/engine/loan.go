package engine

import (
	"context"
	"encoding/json"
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
}

// Answering is a callback that always returns the same.
func Answering(answer any) Callback {
	return Callback{Run: func([]*jsonedit.Value) (any, error) { return answer, nil }}
}

// Resolving is Answering with a promise.
func Resolving(answer any) Callback {
	return Callback{Run: Answering(answer).Run, Async: true}
}

// Hearing is a callback that returns nothing.
func Hearing(hear func(args []*jsonedit.Value)) Callback {
	return Callback{Run: func(args []*jsonedit.Value) (any, error) { hear(args); return Undefined{}, nil }}
}

// Signal is an argument that becomes an AbortSignal.
type Signal struct{}

// Undefined is an argument that becomes undefined.
type Undefined struct{}

var loanCount atomic.Int64

// A loan is the callbacks and the signal that one invocation handed over.
type loan struct {
	live      *live
	id        int64
	mutex     sync.Mutex
	callbacks []int
	hasSignal bool
}

type lentCallback struct {
	Callback
	loan *loan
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
	Signal   int64    `json:"signal,omitempty"`
}

func (l *live) newLoan() *loan {
	return &loan{live: l, id: loanCount.Add(1)}
}

func (l *loan) encode(value any) encoded {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var e encoded
	e.Value = l.plain(value, []string{"value"}, &e.Splices)
	return e
}

func (l *loan) plain(value any, path []string, splices *[]splice) any {
	var special splice
	switch value := value.(type) {
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[key] = l.plain(member, append(path, key), splices)
		}
		return members
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = l.plain(item, append(path, strconv.Itoa(i)), splices)
		}
		return items
	case Ref:
		special.Ref = &value
	case Callback:
		special.Callback, special.Async = l.live.lent.add(&lentCallback{value, l}), value.Async
		l.callbacks = append(l.callbacks, special.Callback)
	case Signal:
		special.Signal, l.hasSignal = l.id, true
	case Undefined:
	default:
		return value
	}
	special.Path = slices.Clone(path)
	*splices = append(*splices, special)
	return nil
}

func (l *loan) endWith(scope context.Context) {
	stop := context.AfterFunc(scope, func() { l.end(true) })
	// A scope that outlives the session must not keep it in memory.
	stopWatching := context.AfterFunc(l.live.lifetime, func() { stop() })
	context.AfterFunc(scope, func() { stopWatching() })
}

func (l *loan) end(abort bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, callback := range l.callbacks {
		l.live.lent.remove(callback)
	}
	if abort && l.hasSignal {
		l.live.notify("abort", l.id)
	}
}

func (l *live) runCallback(request []byte) (any, error) {
	return bridge.Handle(func(called struct {
		Callback int
		Args     []json.RawMessage
	}) (any, error) {
		lent, valid := l.lent.get(called.Callback)
		if !valid {
			return struct{}{}, nil
		}
		args := make([]*jsonedit.Value, len(called.Args))
		for i, arg := range called.Args {
			args[i] = new(jsonedit.Value)
			if err := args[i].UnmarshalJSON(arg); err != nil {
				return nil, err
			}
		}
		result, err := lent.Run(args)
		return lent.loan.encode(result), err
	})(request)
}
