package gatewaytest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"openclaw/internal/files/textfile"
	"openclaw/internal/jsonedit"
)

// patience allows for a real gateway on a loaded machine.
const patience = 2 * time.Minute

// A Stage is `gateway run`, ours or the real one, in a scratch home, with a mock of the model and of a chat platform.
type Stage struct {
	Client
	// Mock is the origin of the mock. Any request to it but the model's is a delivery.
	Mock string
	// Platform, if set, answers such requests.
	Platform func(w http.ResponseWriter, r *http.Request, body string)

	home     string
	port     int
	mock     *httptest.Server
	model    scriptedModel
	timeline timeline
	config   *jsonedit.Value
	command  *exec.Cmd
	exited   chan struct{}
}

// NewStage starts the mock. The caller owes it a Close.
func NewStage(home string) (*Stage, error) {
	s := &Stage{home: home, timeline: timeline(filepath.Join(home, "timeline.jsonl"))}
	s.mock = httptest.NewServer(http.HandlerFunc(s.serveMock))
	spare, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		s.mock.Close()
		return nil, err
	}
	s.Mock, s.port = s.mock.URL, spare.Addr().(*net.TCPAddr).Port
	s.Client = Client{URL: "http://" + spare.Addr().String(), Token: "turns-gateway-token"}
	return s, errors.Join(spare.Close(), os.WriteFile(string(s.timeline), nil, 0o600), s.Script(nil, nil), os.MkdirAll(filepath.Join(home, ".openclaw"), 0o700))
}

func (s *Stage) serveMock(w http.ResponseWriter, r *http.Request) {
	raw, _ := io.ReadAll(r.Body)
	body := new(jsonedit.Value)
	if body.UnmarshalJSON(raw) != nil {
		body = jsonedit.NewString(string(raw))
	}
	switch {
	case strings.HasSuffix(r.URL.Path, "/chat/completions"):
		s.timeline.add(object{"kind": "model", "body": body})
		s.model.answer(w, body)
	case s.Platform != nil:
		s.Platform(w, r, string(raw))
	default:
		s.timeline.add(object{"kind": "delivered", "body": body})
		fmt.Fprint(w, `{"success": true, "id": "sent"}`)
	}
}

// Script sets the model's next answers, and what the recorder plugin answers to each hook.
func (s *Stage) Script(model, hooks *jsonedit.Value) error {
	s.model.play(model.Items())
	return textfile.Replace(textfile.File{Path: filepath.Join(s.home, "answers.json"), Content: jsonedit.Format(hooks.CopyObject())})
}

// Start writes a config that loads the plugins, given as folders by id, and runs a `gateway run` command.
func (s *Stage) Start(command *exec.Cmd, plugins [][2]string, changes *jsonedit.Value) error {
	ids, roots, entries := []string{}, []string{}, object{}
	for _, plugin := range plugins {
		ids, roots = append(ids, plugin[0]), append(roots, plugin[1])
		entries[plugin[0]] = object{"enabled": true, "hooks": object{"allowConversationAccess": true}}
	}
	model := func(id string) object {
		return object{"id": id, "name": id, "contextWindow": 200000, "maxTokens": 4096}
	}
	s.config = jsonedit.From(object{
		"gateway":   object{"mode": "local", "bind": "loopback", "port": s.port, "auth": object{"mode": "token", "token": s.Token}, "controlUi": object{"enabled": false}},
		"discovery": object{"mdns": object{"mode": "off"}},
		"update":    object{"checkOnStart": false},
		"models": object{"catalogRefresh": object{"enabled": false}, "providers": object{
			"mock": object{"baseUrl": s.Mock + "/v1", "apiKey": "mock-key", "api": "openai-completions", "models": []object{model("scripted"), model("other")}},
		}},
		"agents":  object{"defaults": object{"model": object{"primary": "mock/scripted"}, "skipBootstrap": true, "heartbeat": object{"every": "0m"}}},
		"plugins": object{"allow": ids, "load": object{"paths": roots}, "slots": object{"memory": "none"}, "entries": entries},
	})
	log, err := os.Create(filepath.Join(s.home, "gateway.log"))
	if err := errors.Join(err, s.EditConfig(changes)); err != nil {
		return err
	}
	command.Env = append(command.Env, "TURN_LOG="+string(s.timeline), "TURN_ANSWERS="+filepath.Join(s.home, "answers.json"))
	command.Stdout, command.Stderr = log, log
	if err := errors.Join(command.Start(), log.Close()); err != nil {
		return err
	}
	s.command, s.exited = command, make(chan struct{})
	go func() { _ = command.Wait(); close(s.exited) }()
	return nil
}

// EditConfig merges changes into the config, where null removes a key.
func (s *Stage) EditConfig(changes *jsonedit.Value) error {
	s.config = merged(s.config, changes.CopyObject())
	return textfile.Replace(textfile.File{Path: filepath.Join(s.home, ".openclaw", "openclaw.json"), Content: jsonedit.Format(s.config)})
}

func merged(base, changes *jsonedit.Value) *jsonedit.Value {
	if changes.Kind() != jsonedit.Object {
		return changes
	}
	result := jsonedit.NewObject()
	for key, member := range base.CopyObject().With(changes).Members() {
		if change := changes.Get(key); change == nil {
			result.Set(key, member)
		} else if change.Kind() != jsonedit.Null {
			result.Set(key, merged(base.Get(key), change))
		}
	}
	return result
}

// Await polls until something holds. It pauses for a hundredth of the time so far, so that it blurs no measurement.
func (s *Stage) Await(holds func() bool) error {
	for began := time.Now(); !holds(); {
		select {
		case <-s.exited:
			return fmt.Errorf("the gateway has exited:\n%s", s.Log())
		case <-time.After(max(time.Since(began)/100, 2*time.Millisecond)):
		}
		if time.Since(began) > patience {
			return fmt.Errorf("gave up waiting for the gateway:\n%s", s.Log())
		}
	}
	return nil
}

// Request returns the status of the gateway's answer, or 0 if there is none. It sends the token.
func (s *Stage) Request(ctx context.Context, method, path, contentType, body string) int {
	answer, _ := s.ask(ctx, method, path, body, "Content-Type", contentType)
	status, _ := answer["status"].(int)
	return status
}

// Log returns all that the gateway has printed.
func (s *Stage) Log() string {
	text, _ := os.ReadFile(filepath.Join(s.home, "gateway.log"))
	return string(text)
}

// Close interrupts the gateway, kills it if it lingers, and stops the mock.
func (s *Stage) Close() {
	if s.command != nil {
		if s.command.Process.Signal(os.Interrupt) != nil {
			_ = s.command.Process.Kill()
		}
		defer time.AfterFunc(time.Minute, func() { _ = s.command.Process.Kill() }).Stop()
		<-s.exited
	}
	s.mock.CloseClientConnections()
	s.mock.Close()
}
