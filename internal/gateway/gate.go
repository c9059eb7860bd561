package gateway

import (
	"context"
	"errors"
	"sync"
)

var errClosed = errors.New("the gateway is stopping")

// A gate lets requests through to the current generation, and holds them while there is none.
type gate struct {
	mutex   sync.Mutex
	current *generation
	// opened is closed while there is a current generation.
	opened chan struct{}
}

func (g *gate) open(next *generation) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.current = next
	close(g.opened)
}

// shut returns the generation that was current, which gets no more requests.
func (g *gate) shut() *generation {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	last := g.current
	if last != nil {
		g.current, g.opened = nil, make(chan struct{})
	}
	return last
}

func (g *gate) peek() *generation {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.current
}

// enter counts a request in the current generation's work, or else gives a channel to wait on.
func (g *gate) enter() (*generation, <-chan struct{}) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.current != nil {
		g.current.work.Add(1)
	}
	return g.current, g.opened
}

// admit returns the generation that serves a request. The caller owes it a work.Done.
func (s *Server) admit(ctx context.Context) (*generation, error) {
	if current := s.gate.peek(); current != nil && current.needsReviving() {
		s.revive(current)
	}
	for {
		current, opened := s.gate.enter()
		if current != nil {
			return current, nil
		}
		select {
		case <-opened:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-s.lifetime.Done():
			return nil, errClosed
		}
	}
}
