package gateway

import (
	"context"
	"net/http"

	"github.com/coder/websocket"

	"openclaw/internal/engine/inspector"
)

// AcceptInspector upgrades a request for the inspector protocol. Any origin will do, since the URL is a secret.
func AcceptInspector(w http.ResponseWriter, r *http.Request) (inspector.Socket, error) {
	connection, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	// One message may hold a whole script.
	connection.SetReadLimit(-1)
	return textSocket{connection}, nil
}

type textSocket struct{ connection *websocket.Conn }

func (s textSocket) Read(ctx context.Context) ([]byte, error) {
	_, text, err := s.connection.Read(ctx)
	return text, err
}

func (s textSocket) Write(ctx context.Context, text []byte) error {
	return s.connection.Write(ctx, websocket.MessageText, text)
}

func (s textSocket) Close() { _ = s.connection.CloseNow() }
