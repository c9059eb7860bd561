// Package network gives a running plugin HTTP requests and name lookups. One exchange is one request and its
// response: redirects are the host script's to follow, since only some of its clients do.
package network

import (
	"context"
	"net"
	"sync"

	"openclaw/internal/engine/bridge"
)

// A Client holds the connections of one session.
type Client struct {
	lifetime  context.Context
	pools     pools
	exchanges sync.Map
}

// New returns a client whose connections end with lifetime.
func New(lifetime context.Context) *Client {
	c := &Client{lifetime: lifetime, pools: newPools()}
	context.AfterFunc(lifetime, c.pools.close)
	return c
}

// Handlers are the operations that answer at once.
func (c *Client) Handlers() bridge.Handlers {
	return bridge.Handlers{
		"http.open": bridge.Handle(c.open),
		"http.close": bridge.Handle(func(id int) (any, error) {
			if found, open := c.exchanges.Load(id); open {
				found.(*exchange).end()
			}
			return nil, nil
		}),
	}
}

// Tasks are the operations that wait.
func (c *Client) Tasks() bridge.Tasks {
	return bridge.Tasks{
		"http.send":  c.onExchange((*exchange).send),
		"http.write": c.onExchange((*exchange).write),
		"http.read":  c.onExchange((*exchange).read),
		"dns.lookup": bridge.HandleTask(lookup),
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

func lookup(ctx context.Context, hostname string) ([]string, error) {
	addresses, err := net.DefaultResolver.LookupHost(ctx, hostname)
	return addresses, nodeError(err)
}
