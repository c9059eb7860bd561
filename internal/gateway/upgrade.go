package gateway

import (
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"openclaw/internal/host/registry"
)

func isUpgrade(r *http.Request) bool {
	return r.Header.Get("Upgrade") != ""
}

// A lazyConnection is taken from the HTTP server on first use, so that a handler can still pass the request on.
type lazyConnection struct {
	writer     http.ResponseWriter
	once       sync.Once
	connection net.Conn
	buffered   io.Reader
}

func (c *lazyConnection) isOpen() bool {
	c.once.Do(func() {
		if connection, buffered, err := http.NewResponseController(c.writer).Hijack(); err == nil {
			c.connection, c.buffered = connection, buffered
		}
	})
	return c.connection != nil
}

func (c *lazyConnection) Read(data []byte) (int, error) {
	if !c.isOpen() {
		return 0, net.ErrClosed
	}
	return c.buffered.Read(data)
}

// close reports whether the connection had been taken.
func (c *lazyConnection) close() bool {
	if c.once.Do(func() {}); c.connection != nil {
		_ = c.connection.Close()
	}
	return c.connection != nil
}

// offerUpgrade reports whether the route took the connection.
func (x *exchange) offerUpgrade(g *generation, route *registry.Route) (isTaken bool) {
	if route.Registration.Arg(0).Get("handleUpgrade") == nil {
		return false
	}
	wire := &lazyConnection{writer: x.writer}
	c := x.callRoute(g, route, "upgrade", "handleUpgrade", describe(x.request, wire))
	defer c.end()
	defer func() { isTaken = wire.close() || isTaken }()
	silent := time.NewTimer(g.timeout)
	defer silent.Stop()
	for {
		select {
		case <-silent.C:
			return true
		case p := <-c.parts:
			silent.Stop()
			c.stream()
			if !wire.isOpen() || p.Last {
				return true
			}
			x.status = http.StatusSwitchingProtocols
			_, _ = wire.connection.Write(p.Body)
		case <-c.declined:
			return false
		case <-c.failed:
			if !wire.close() {
				x.sendText(http.StatusInternalServerError)
			}
			return true
		case <-c.over.Done():
			return true
		case <-route.Registration.Plugin.Session.Ended():
			return true
		}
	}
}
