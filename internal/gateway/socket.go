package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"openclaw/internal/engine"
)

func (s *Server) serveSocket(x *exchange) {
	// The token comes in the first frame.
	if refuses(x, true) {
		return
	}
	// The library's own check of Origin knows nothing of loopback's several names.
	socket, err := websocket.Accept(x.writer, x.request, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		x.status = http.StatusBadRequest
		return
	}
	defer func() { _ = socket.CloseNow() }()
	ctx, cancel := context.WithCancel(s.lifetime)
	defer cancel()
	c := &client{socket: socket, id: rand.Text()}
	defer s.clients.connected.Delete(c)
	if !s.shakeHands(ctx, c) {
		return
	}
	go c.tick(ctx)
	socket.SetReadLimit(maxFrameBytes)
	for {
		_, frame, err := socket.Read(ctx)
		if err != nil {
			return
		}
		// Requests reach a plugin in the order in which they were sent, and may be answered in any.
		inLine := make(chan struct{})
		taken := sync.OnceFunc(func() { close(inLine) })
		go func() {
			defer taken()
			s.serveFrame(engine.WhenTaken(ctx, taken), c, frame)
		}()
		<-inLine
	}
}

func (c *client) tick(ctx context.Context) {
	for ticks := time.Tick(tickInterval); ; {
		select {
		case now := <-ticks:
			c.sendEvent("tick", object{"ts": now.UnixMilli()})
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) serveFrame(ctx context.Context, c *client, frame []byte) {
	r, refused := parseRequest(frame)
	call := &methodCall{request: r, server: s, client: c, began: time.Now()}
	if refused != nil {
		call.ID = cmp.Or(call.ID, "invalid")
		call.refuse(refused)
		return
	}
	g, err := s.admit(ctx)
	if err != nil {
		call.refuse(unavailable(err.Error()))
		return
	}
	defer g.work.Done()
	call.generation = g
	call.serve(ctx)
}
