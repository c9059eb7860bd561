package gateway

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"time"

	"openclaw/internal/host/registry"
)

// An object is JSON that we send.
type object = map[string]any

// An exchange is one HTTP request, and what the observer will hear of it.
type exchange struct {
	writer  http.ResponseWriter
	request *http.Request
	status  int
	tool    string
	// leave takes the request out of the work for which a reload waits.
	leave func()
}

func (s *Server) serveHTTP(w http.ResponseWriter, r *http.Request) {
	x, began := &exchange{writer: w, request: r}, time.Now()
	defer func() {
		if x.status != 0 {
			tell(s.options.Observer.Request, Request{r.Method, r.URL.EscapedPath(), x.tool, strconv.Itoa(x.status), x.status >= http.StatusBadRequest, time.Since(began)})
		}
	}()
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	isRead := r.Method == http.MethodGet || r.Method == http.MethodHead
	switch path := registry.CanonicalPath(r.URL.EscapedPath()); {
	case path == "/tools/invoke":
		s.serveToolCall(x)
	case isRead && (path == "/healthz" || path == "/health"):
		x.sendJSON(http.StatusOK, object{"ok": true, "status": "live"})
	case isRead && (path == "/readyz" || path == "/ready"):
		s.serveReadiness(x)
	case s.serveRoutes(x):
	case isUpgrade(r):
		s.serveSocket(x)
	case isRead && path == "/control-ui-config.json":
		s.serveGrants(x)
	case isRead && path == "/":
		servePage(x)
	default:
		x.sendText(http.StatusNotFound)
	}
}

func (x *exchange) send(status int, contentType, body string) {
	x.status = status
	x.writer.Header().Set("Content-Type", contentType+"; charset=utf-8")
	x.writer.Header().Set("Content-Length", strconv.Itoa(len(body)))
	x.writer.WriteHeader(status)
	_, _ = io.WriteString(x.writer, body)
}

func (x *exchange) sendText(status int) {
	x.send(status, "text/plain", http.StatusText(status))
}

func (x *exchange) sendJSON(status int, body any) {
	x.send(status, "application/json", string(marshal(body)))
}

func (x *exchange) sendError(status int, kind, message string) {
	x.sendJSON(status, object{"error": object{"message": message, "type": kind}})
}

// marshal is for values that are made of JSON's own types, and so cannot fail.
func marshal(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
