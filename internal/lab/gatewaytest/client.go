// Package gatewaytest holds one conversation with a gateway, ours or the real one, and writes down the answers.
package gatewaytest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A Client talks to a gateway on this machine.
type Client struct {
	URL, Token string
	transcript strings.Builder
}

func (c *Client) note(question string, answer any) {
	text, _ := json.Marshal(answer)
	fmt.Fprintf(&c.transcript, "%.160s\n\t%s\n", question, text)
}

// ask sends the token unless the headers, given as names and values, replace it.
func (c *Client) ask(ctx context.Context, method, target, body string, headers ...string) (object, http.Header) {
	request, err := http.NewRequestWithContext(ctx, method, c.URL, strings.NewReader(body))
	if err != nil {
		return object{"failed": err.Error()}, nil
	}
	// Opaque keeps a path as it was written.
	request.URL.Opaque, request.Close = target, true
	request.Header.Set("Authorization", "Bearer "+c.Token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return object{"failed": err.Error()}, nil
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	answer := object{"status": response.StatusCode, "body": string(text)}
	if parsed := new(any); json.Unmarshal(text, parsed) == nil {
		answer["body"] = *parsed
	}
	if err != nil {
		answer["failed"] = err.Error()
	}
	for _, name := range []string{"Content-Type", "Allow", "X-Seen", "X-Gone"} {
		if values := response.Header.Values(name); values != nil {
			answer[name] = values
		}
	}
	return answer, response.Header
}

// A Socket is one WebSocket connection.
type Socket struct {
	connection *websocket.Conn
	failure    error
	count      int
	// Events are those of plugins that came before the latest answer.
	Events []object
}

// Dial opens a connection and returns the gateway's first frame.
func (c *Client) Dial(ctx context.Context, header http.Header) (*Socket, map[string]any) {
	connection, response, err := websocket.Dial(ctx, c.URL, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // The library does.
	s := &Socket{connection: connection, failure: err}
	if err != nil && response != nil {
		return s, object{"status": response.StatusCode}
	}
	if err == nil {
		connection.SetReadLimit(-1)
	}
	return s, s.next(ctx)
}

// Connect dials and shakes hands with some scopes. Changes replace parameters of the handshake.
func (c *Client) Connect(ctx context.Context, changes map[string]any, scopes ...string) (*Socket, map[string]any) {
	params := object{
		"minProtocol": 4, "maxProtocol": 4, "role": "operator", "scopes": append([]string{}, scopes...), "auth": object{"token": c.Token},
		"client": object{"id": "gateway-client", "version": "1", "platform": "linux", "mode": "backend"},
	}
	maps.Copy(params, changes)
	s, _ := c.Dial(ctx, nil)
	return s, s.Call(ctx, "connect", params)
}

// Call returns the answer to a request, or the status with which the connection closed.
func (s *Socket) Call(ctx context.Context, method string, params any) map[string]any {
	s.count++
	frame := object{"type": "req", "id": fmt.Sprint(s.count), "method": method}
	if params != nil {
		frame["params"] = params
	}
	return s.send(ctx, frame)
}

func (s *Socket) send(ctx context.Context, frame any) object {
	if s.failure == nil {
		// If this fails, reading says why.
		_ = wsjson.Write(ctx, s.connection, frame)
	}
	for {
		answer := s.next(ctx)
		name, isEvent := answer["event"].(string)
		if !isEvent {
			return answer
		}
		if strings.HasPrefix(name, "plugin.") {
			s.Events = append(s.Events, object{"event": name, "payload": answer["payload"]})
		}
	}
}

func (s *Socket) next(ctx context.Context) (frame object) {
	if s.failure == nil {
		s.failure = wsjson.Read(ctx, s.connection, &frame)
	}
	if s.failure != nil {
		return object{"closed": websocket.CloseStatus(s.failure)}
	}
	return frame
}

// Close drops the connection.
func (s *Socket) Close() {
	if s.connection != nil {
		_ = s.connection.CloseNow()
	}
}

// mask hides what is at a path, which differs from run to run or by design.
func mask(v object, path ...string) object {
	if len(path) == 1 {
		if _, present := v[path[0]]; present {
			v[path[0]] = "…"
		}
	} else if inner, ok := v[path[0]].(object); ok {
		mask(inner, path[1:]...)
	}
	return v
}
