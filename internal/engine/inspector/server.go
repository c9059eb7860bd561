// Package inspector lets one debugger attach to all the Node processes of a command. A plugin runs in several: one for
// each of its copies, each probe and each reload. The debugger sees a single target, and keeps its breakpoints throughout.
package inspector

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

// A Socket is a WebSocket that carries text.
type Socket interface {
	Read(ctx context.Context) ([]byte, error)
	Write(ctx context.Context, text []byte) error
	Close()
}

// Options configure a server.
type Options struct {
	// Address is host:port.
	Address string
	// Waits holds every process until a debugger says to run, and then pauses at the plugin's first statement.
	Waits bool
	// Accept upgrades a request, or else answers it.
	Accept func(http.ResponseWriter, *http.Request) (Socket, error)
}

// A Server speaks the inspector protocol as Node does.
type Server struct {
	relay
	options Options
	address netip.AddrPort
	// id is the secret in the debugger's URL, and processID that in the URL of the processes.
	id, processID string
}

// Listen serves until ctx ends. Paused processes then go on.
func Listen(ctx context.Context, options Options) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Address)
	if err != nil {
		return nil, err
	}
	s := &Server{options: options, id: rand.Text(), processID: rand.Text()}
	s.address, _ = netip.ParseAddrPort(listener.Addr().String())
	s.lifetime, s.isWaiting, s.owesPause = ctx, options.Waits, options.Waits
	server := &http.Server{Handler: http.HandlerFunc(s.serveHTTP), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	context.AfterFunc(ctx, func() { _ = server.Close() })
	return s, nil
}

// IsLoopback reports whether only this machine can attach.
func (s *Server) IsLoopback() bool { return s.address.Addr().IsLoopback() }

// URL is for the debugger.
func (s *Server) URL() string { return "ws://" + s.localAddress() + "/" + s.id }

// ProcessURL is where a process connects to be debugged.
func (s *Server) ProcessURL() string { return "ws://" + s.localAddress() + "/" + s.processID }

func (s *Server) localAddress() string {
	if s.address.Addr().IsUnspecified() {
		return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), s.address.Port()).String()
	}
	return s.address.String()
}

func (s *Server) serveHTTP(w http.ResponseWriter, r *http.Request) {
	// A web page can point a name of its own at this machine, and would then be able to read the secret.
	host, _, _ := net.SplitHostPort(r.Host)
	host = cmp.Or(host, strings.Trim(r.Host, "[]"))
	if _, err := netip.ParseAddr(host); err != nil && !strings.EqualFold(host, "localhost") {
		http.Error(w, "The host must be localhost or an IP address.", http.StatusBadRequest)
		return
	}
	switch r.URL.Path {
	case "/json", "/json/list":
		writeJSON(w, []object{{
			"id": s.id, "type": "node", "title": "OpenClaw plugin", "description": "node.js instance", "url": "file://",
			"webSocketDebuggerUrl": "ws://" + r.Host + "/" + s.id,
			"devtoolsFrontendUrl":  "devtools://devtools/bundled/js_app.html?experiments=true&v8only=true&ws=" + r.Host + "/" + s.id,
		}})
	case "/json/version":
		writeJSON(w, object{"Browser": "node.js", "Protocol-Version": "1.1"})
	case "/" + s.id:
		if !s.isTaken.CompareAndSwap(false, true) {
			http.Error(w, "Another debugger is attached.", http.StatusConflict)
			return
		}
		defer s.isTaken.Store(false)
		s.upgrade(w, r, s.serveDebugger)
	case "/" + s.processID:
		s.upgrade(w, r, s.serveProcess)
	default:
		http.NotFound(w, r)
	}
}

func (s *Server) upgrade(w http.ResponseWriter, r *http.Request, serve func(Socket)) {
	if socket, err := s.options.Accept(w, r); err == nil {
		defer socket.Close()
		serve(socket)
	}
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	_ = json.NewEncoder(w).Encode(value)
}
