package gateway

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"openclaw/internal/lab/gatewaytest"
)

func TestAnswersAreThoseOfTheRealGateway(t *testing.T) {
	data, err := filepath.Abs("../../testdata/gateway")
	must(t, err)
	recorded, err := os.ReadFile(filepath.Join(data, "answers.txt"))
	must(t, err)
	s := listen(t, Options{}, filepath.Join(data, "plugin"))
	must(t, s.reload())
	if got := s.client().Converse(t.Context()); got != string(recorded) {
		t.Error(udiff.Unified("real", "ours", string(recorded), got))
	}
}

func (s *testServer) client() *gatewaytest.Client {
	return &gatewaytest.Client{URL: s.URL(), Token: testToken}
}

func (s *testServer) connect() *gatewaytest.Socket {
	socket, _ := s.client().Connect(s.t.Context(), nil, adminScope)
	s.t.Cleanup(socket.Close)
	return socket
}
