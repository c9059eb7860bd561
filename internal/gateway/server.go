// Package gateway serves running plugins on loopback, as the host's gateway would.
package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
)

// DefaultPort is well away from the host's 18789 and the ports that the host derives from it.
const DefaultPort = 18689

// headerTimeout keeps a client that sends nothing from holding a connection for ever.
const headerTimeout = time.Minute

// closingTime is how long plugins get to finish and stop when the server closes.
const closingTime = 5 * time.Second

// maxHeaderBytes is Node's limit.
const maxHeaderBytes = 16 << 10

// Options configure a server.
type Options struct {
	// Port 0 takes any free one.
	Port int
	// Token is generated if empty.
	Token string
	// Mode is registry.Full if empty.
	Mode registry.Mode
	// StateDir is where the plugins' state lasts. If empty, it lasts until Close.
	StateDir string
	// Connect starts the accounts of the host's config.
	Connect bool
	// Model and ResolveModel are those of host.Options.
	Model        string
	ResolveModel func(ctx context.Context, h *host.Host, provider, model string) (turn.Model, error)
	Observer     Observer
}

// An Observer is told what happens, from any goroutine. Its functions must not call the server, and may be nil.
type Observer struct {
	// Problem gets what goes wrong in a running plugin. Those of loading are in each registry.Loaded.
	Problem func(*diag.Diagnostic)
	// Log gets the server's own notes and what services log.
	Log func(level, text string)
	// Request gets each request once it has been answered.
	Request func(Request)
	// Trace gets each step of each turn.
	Trace func(turn.Event)
	// Serving gets each set of plugins as it takes over, also one that the server loaded again by itself.
	Serving func(*registry.Running)
}

// A Request is an answered request. It holds no header, query or body, as those may be secret.
type Request struct {
	// Method is HTTP's, or WS.
	Method string
	// Target is the path or the gateway method, and Tool the tool that it called, if any.
	Target, Tool string
	// Status is HTTP's, or over the WebSocket "ok" or the error's code.
	Status string
	Failed bool
	Took   time.Duration
}

// A Server holds requests until its first Load.
type Server struct {
	options Options
	port    int
	http    *http.Server
	// scratch holds the plugins' state, unless they were given a folder.
	scratch  string
	cron     host.Cron
	sessions host.Sessions
	clients  clients
	// chatRuns holds the status of each chat.send by its idempotency key.
	chatRuns sync.Map
	// bootID is no secret. grantKey signs the cookies of tabs.
	bootID, grantKey string
	began            time.Time
	// lifetime ends when the server has closed, or waits no longer for its plugins.
	lifetime context.Context
	end      context.CancelFunc
	// swapping is held while plugins are loaded, swapped or stopped.
	swapping sync.Mutex
	gate     gate
	// retiring counts the earlier generations whose responses are still open.
	retiring sync.WaitGroup
}

// Listen opens the port.
func Listen(options Options) (*Server, error) {
	options.Token, options.Mode = cmp.Or(options.Token, rand.Text()), cmp.Or(options.Mode, registry.Full)
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:"+strconv.Itoa(options.Port))
	if err != nil {
		return nil, diag.Errorf("port-unavailable", "cannot listen on port %d: %v", options.Port, err).
			WithFix("Choose another with --port. With --port 0 the system picks a free one.")
	}
	s := &Server{options: options, port: listener.Addr().(*net.TCPAddr).Port, began: time.Now(), bootID: rand.Text(), grantKey: rand.Text()}
	if s.scratch, err = os.MkdirTemp("", "openclaw-gateway-"); err != nil {
		_ = listener.Close()
		return nil, err
	}
	s.options.StateDir = cmp.Or(options.StateDir, s.scratch)
	s.lifetime, s.end = context.WithCancel(context.Background())
	s.gate.opened = make(chan struct{})
	s.http = &http.Server{Handler: http.HandlerFunc(s.serveHTTP), ReadHeaderTimeout: headerTimeout, MaxHeaderBytes: maxHeaderBytes, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// URL has no trailing slash.
func (s *Server) URL() string { return "http://127.0.0.1:" + strconv.Itoa(s.port) }

// Token is what clients must show.
func (s *Server) Token() string { return s.options.Token }

// Close waits for requests and detached work, stops the plugins and closes the port. Plugins that take too long are cut off.
func (s *Server) Close() {
	defer time.AfterFunc(closingTime, s.end).Stop()
	s.swapping.Lock()
	defer s.swapping.Unlock()
	if last := s.gate.shut(); last != nil {
		s.stop(last, host.Stopping)
	}
	s.clients.dismiss()
	s.end()
	s.retiring.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = s.http.Shutdown(ctx)
	_ = s.http.Close()
	_ = os.RemoveAll(s.scratch)
}

func (s *Server) report(problem *diag.Diagnostic) { tell(s.options.Observer.Problem, problem) }

func (s *Server) log(level, text string) {
	if observe := s.options.Observer.Log; observe != nil {
		observe(level, text)
	}
}

func tell[News any](observe func(News), news News) {
	if observe != nil {
		observe(news)
	}
}
