package gateway

import (
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"

	"openclaw/internal/host"
	"openclaw/internal/jsonedit"
)

// The host's limits on a WebSocket.
const (
	maxFirstFrameBytes = 64 << 10
	maxFrameBytes      = 25 << 20
	maxBufferedBytes   = 50 << 20
	handshakeTimeout   = 15 * time.Second
	tickInterval       = 30 * time.Second
)

// A client is one WebSocket connection.
type client struct {
	socket *websocket.Conn
	id     string
	// connect is its handshake, less the credential.
	connect *jsonedit.Value
	scopes  scopes

	mutex sync.Mutex
	// outbox keeps a client that does not read from holding up a plugin.
	outbox           [][]byte
	buffered, events int
	// flushed is closed when the outbox has been written, and nil while nothing is being written.
	flushed chan struct{}
}

func (c *client) send(frame any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.enqueue(marshal(frame))
}

func (c *client) sendEvent(name string, payload any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.events++
	c.enqueue(marshal(object{"type": "event", "event": name, "payload": payload, "seq": c.events}))
}

func (c *client) enqueue(frame []byte) {
	if c.buffered > maxBufferedBytes {
		go func() { _ = c.socket.CloseNow() }()
		return
	}
	c.outbox, c.buffered = append(c.outbox, frame), c.buffered+len(frame)
	if c.flushed == nil {
		c.flushed = make(chan struct{})
		go c.flush()
	}
}

func (c *client) flush() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for len(c.outbox) > 0 {
		frame := c.outbox[0]
		c.outbox = c.outbox[1:]
		c.mutex.Unlock()
		// If this fails, so does reading, which ends the connection.
		_ = c.socket.Write(context.Background(), websocket.MessageText, frame)
		c.mutex.Lock()
		c.buffered -= len(frame)
	}
	close(c.flushed)
	c.outbox, c.flushed = nil, nil
}

// written is closed once all that is in the outbox now has been written.
func (c *client) written() <-chan struct{} {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.flushed != nil {
		return c.flushed
	}
	done := make(chan struct{})
	close(done)
	return done
}

// close gives the outbox and the client's goodbye a moment.
func (c *client) close(status websocket.StatusCode, reason string) {
	written, closed := c.written(), make(chan struct{})
	go func() {
		defer close(closed)
		<-written
		_ = c.socket.Close(status, reason)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
}

// clients are the connections that have shaken hands.
type clients struct {
	connected sync.Map
}

func (all *clients) each(visit func(*client)) {
	all.connected.Range(func(c, _ any) bool { visit(c.(*client)); return true })
}

func (all *clients) broadcast(event host.Event) {
	all.each(func(c *client) {
		if c.scopes.missing(event.Scope) == "" {
			c.sendEvent(event.Name, event.Payload)
		}
	})
}

func (all *clients) dismiss() {
	var closing sync.WaitGroup
	all.each(func(c *client) {
		c.sendEvent("shutdown", object{"reason": "gateway stopping"})
		closing.Go(func() { c.close(websocket.StatusServiceRestart, "service restart") })
	})
	closing.Wait()
}
