// Package network gives a running plugin HTTP requests and name lookups. One exchange is one request and its
// response: redirects are the host script's to follow, since only some of its clients do.
package network

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"sync"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/confine"
)

// A Client holds the connections of one session.
type Client struct {
	// Log, if set, gets each request that the hook sees, with its credentials hidden.
	Log io.Writer

	lifetime   context.Context
	pools      pools
	exchanges  sync.Map
	guard      *confine.Guard
	hook       *Hook
	obstructed func(obstacle string)
	// receiving holds the records whose response Node is still reading.
	receiving sync.Map
}

// New returns a client whose connections end with lifetime. It tells obstructed of each server that cannot be reached,
// or that refuses the plugin's credentials. hook may be nil.
func New(lifetime context.Context, guard *confine.Guard, hook *Hook, obstructed func(obstacle string)) *Client {
	c := &Client{lifetime: lifetime, pools: newPools(), guard: guard, hook: hook, obstructed: obstructed}
	context.AfterFunc(lifetime, c.pools.close)
	return c
}

// Handlers are the operations that answer at once.
func (c *Client) Handlers() bridge.Handlers {
	handlers := bridge.Handlers{
		"http.open": bridge.Handle(c.open),
		"http.close": bridge.Handle(func(id int) (any, error) {
			if found, open := c.exchanges.Load(id); open {
				found.(*exchange).end()
			}
			return nil, nil
		}),
	}
	if c.hook != nil {
		maps.Copy(handlers, c.nodeHandlers())
	}
	return handlers
}

// Tasks are the operations that wait.
func (c *Client) Tasks() bridge.Tasks {
	return bridge.Tasks{
		"http.send":  c.onExchange(c.send),
		"http.write": c.onExchange((*exchange).write),
		"http.read":  c.onExchange((*exchange).read),
		"dns.lookup": bridge.HandleTask(c.lookup),
	}
}

// A chunk is a part of a body.
type chunk struct {
	ID    int    `json:"id,omitempty"`
	Bytes []byte `json:"bytes,omitempty"`
	Last  bool   `json:"last"`
}

func (c *Client) onExchange(operation func(*exchange, chunk) (any, error)) bridge.Task {
	return bridge.HandleTask(func(_ context.Context, request chunk) (any, error) {
		found, open := c.exchanges.Load(request.ID)
		if !open {
			return nil, nodeError(net.ErrClosed)
		}
		response, err := operation(found.(*exchange), request)
		return response, nodeError(err)
	})
}

func (c *Client) send(e *exchange, _ chunk) (any, error) {
	server := e.request.URL.Host
	defer e.reported()
	if c.guard.Isolate && !e.isMocked {
		e.end()
		return nil, c.guard.Refuse("ENETUNREACH", "connect to "+server)
	}
	head, err := e.send()
	if isUnreachable(err) {
		c.obstructed(server + " cannot be reached")
	} else if head.Status == http.StatusUnauthorized || head.Status == http.StatusForbidden {
		c.obstructed(fmt.Sprintf("a server answered with status %d", head.Status))
	}
	return head, err
}

func (c *Client) lookup(ctx context.Context, hostname string) ([]string, error) {
	if c.hook.responder() != nil {
		return mockLookup(hostname), nil
	}
	if c.guard.Isolate {
		return nil, c.guard.Refuse("ENETUNREACH", "look up "+hostname)
	}
	addresses, err := net.DefaultResolver.LookupHost(ctx, hostname)
	if isUnreachable(err) {
		c.obstructed(hostname + " cannot be reached")
	}
	return addresses, nodeError(err)
}
