package gateway

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

const testToken = "test-token"

// patience is how long a test waits for what must happen.
const patience = time.Minute

type testServer struct {
	*Server
	t       *testing.T
	root    string
	timeout time.Duration
	log     transcript
}

// A transcript is what plugins printed and what the observer heard.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *transcript) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *transcript) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}

// serve starts a server with one plugin, whose entry is source.
func serve(t *testing.T, options Options, source string) *testServer {
	t.Helper()
	return serveWithin(t, 0, options, source)
}

// serveWithin also sets the time limit.
func serveWithin(t *testing.T, timeout time.Duration, options Options, source string) *testServer {
	t.Helper()
	s := listen(t, options, enginetest.Folder(t, map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {}, "channels": ["p"], "contracts": {"tools": ["a", "b"]}}`, "index.js": source,
	}))
	s.timeout = timeout
	must(t, s.reload())
	return s
}

func listen(t *testing.T, options Options, root string) *testServer {
	t.Helper()
	s := &testServer{t: t, root: root}
	options.Token = testToken
	options.Observer.Problem = func(problem *diag.Diagnostic) { _, _ = io.WriteString(&s.log, problem.Error()+"\n") }
	options.Observer.Log = func(_, text string) { _, _ = io.WriteString(&s.log, text+"\n") }
	var err error
	s.Server, err = Listen(options)
	must(t, err)
	t.Cleanup(s.Close)
	return s
}

func (s *testServer) reload() error {
	opened, err := project.OpenLoadable(project.Options{Root: s.root, Engine: engine.Options{Engine: enginetest.Engine(), Console: &s.log, Timeout: s.timeout}})
	if err == nil {
		_, err = s.Load(s.t.Context(), opened)
	}
	return err
}

func (s *testServer) save(source string) {
	must(s.t, os.WriteFile(filepath.Join(s.root, "index.js"), []byte(source), 0o600))
}

// open sends a request with the token, unless the headers, given as names and values, replace it.
func (s *testServer) open(method, target string, body io.Reader, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL(), body)
	if err != nil {
		return nil, err
	}
	request.URL.Opaque = target
	request.Header.Set("Authorization", "Bearer "+testToken)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	return transport.RoundTrip(request)
}

var transport = &http.Transport{MaxIdleConnsPerHost: 100}

// ask returns the status and the body, or the error.
func (s *testServer) ask(method, target, body string, headers ...string) string {
	response, err := s.open(method, target, strings.NewReader(body), headers...)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return response.Status[:4] + string(answer)
}

func (s *testServer) call(body string) string { return s.ask("POST", "/tools/invoke", body) }

func (s *testServer) awaitLog(text string) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(s.log.String(), text); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("no %q in the log:\n%s", text, &s.log)
		}
	}
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
