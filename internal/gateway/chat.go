package gateway

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

var chatFields = fields{
	"sessionKey!": jsonedit.String, "message!": jsonedit.String, "idempotencyKey!": jsonedit.String,
	"agentId": jsonedit.String, "thinking": jsonedit.String, "deliver": jsonedit.Bool, "timeoutMs": jsonedit.Number,
}

// receiptWait bounds the wait for a client that does not read.
const receiptWait = time.Second

// sendChat answers at once. Each reply then goes to the clients as a chat event.
func (c *methodCall) sendChat(context.Context) (any, *failure) {
	message := turn.FromOwner(c.Params.Get("message").Text())
	message.Channel, message.AgentID = turn.Webchat, host.Trimmed(c.Params.Get("agentId"))
	message.SessionKey, message.RunID = host.Trimmed(c.Params.Get("sessionKey")), host.Trimmed(c.Params.Get("idempotencyKey"))
	if strings.TrimSpace(message.Text) == "" || message.SessionKey == "" || message.RunID == "" {
		return nil, invalid("chat.send needs a message, a sessionKey and an idempotencyKey")
	}
	if !strings.HasPrefix(message.SessionKey, "agent:") {
		message.SessionKey = "agent:" + cmp.Or(message.AgentID, host.DefaultAgent) + ":" + message.SessionKey
	}
	message.ID = message.RunID
	if status, isRepeat := c.server.chatRuns.LoadOrStore(message.RunID, "in_flight"); isRepeat {
		return object{"runId": message.RunID, "status": status}, nil
	}
	c.generation.work.Add(1)
	c.afterAnswer = func() {
		go func() {
			defer c.generation.work.Done()
			c.server.chat(c.generation, message)
			c.server.chatRuns.Store(message.RunID, "ok")
		}()
	}
	return object{"runId": message.RunID, "status": "started"}, nil
}

func (s *Server) chat(g *generation, message turn.Message) {
	sent := 0
	send := func(ctx context.Context, event object) {
		sent++
		event["runId"], event["sessionKey"], event["seq"] = message.RunID, message.SessionKey, sent
		s.clients.broadcast(host.Event{Name: "chat", Scope: readScope, Payload: jsonedit.From(event)})
		s.clients.awaitReceipt(ctx)
	}
	_, err := g.Turn(s.lifetime, message, turn.Delivery{Hooks: turn.SendHooksAfter, Deliver: func(ctx context.Context, reply turn.Reply) (string, error) {
		if reply.Payload.Get("isError").IsTrue() {
			send(ctx, object{"state": "error", "errorMessage": reply.Text()})
		} else {
			content := []object{{"type": "text", "text": reply.Text()}}
			send(ctx, object{"state": "final", "message": object{"role": "assistant", "content": content, "timestamp": time.Now().UnixMilli()}})
		}
		return "", nil
	}})
	// A client waits for one event that ends the run.
	if err != nil {
		send(s.lifetime, object{"state": "aborted"})
	} else if sent == 0 {
		send(s.lifetime, object{"state": "final"})
	}
}

// awaitReceipt returns when the clients have read what was sent, so that they have a reply before the hooks that follow it.
func (all *clients) awaitReceipt(ctx context.Context) {
	var waiting sync.WaitGroup
	all.each(func(c *client) {
		waiting.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, receiptWait)
			defer cancel()
			select {
			case <-c.written():
				_ = c.socket.Ping(ctx)
			case <-ctx.Done():
			}
		})
	})
	waiting.Wait()
}
