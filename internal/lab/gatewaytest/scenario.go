package gatewaytest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// Scenarios are those in testdata/turns, whose README has their format.
var Scenarios = []string{"memory", "channel", "entry-points", "hook-results", "provider", "context-engine", "pairing"}

// A Scenario is one that is running on a stage.
type Scenario struct {
	*Stage
	text     string
	steps    []*jsonedit.Value
	expected []Step
	// seen is how much of the timeline belongs to earlier steps.
	seen int
	// request is the first pairing request that was last listed.
	request string
}

// StartScenario runs a `gateway run` command on a scenario of dir, and returns once it is ready. The caller owes it a Close.
func StartScenario(dir, name, home string, command *exec.Cmd) (*Scenario, error) {
	stage, err := NewStage(home)
	if err != nil {
		return nil, err
	}
	s := &Scenario{Stage: stage}
	if err := s.start(dir, name, command); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Scenario) start(dir, name string, command *exec.Cmd) error {
	written, err := os.ReadFile(filepath.Join(dir, "scenarios", name+".json"))
	expected, expectedErr := os.ReadFile(filepath.Join(dir, "expected", name+".json"))
	s.text = strings.ReplaceAll(string(written), "${MOCK}", s.Mock)
	var scenario jsonedit.Value
	if err := errors.Join(err, expectedErr, json.Unmarshal(expected, &s.expected), scenario.UnmarshalJSON([]byte(s.text))); err != nil {
		return err
	}
	if s.steps = scenario.Get("steps").Items(); len(s.steps) != len(s.expected) {
		return fmt.Errorf("%s has %d steps, and %d are recorded", name, len(s.steps), len(s.expected))
	}
	var plugins [][2]string
	for _, id := range scenario.Get("plugins").Strings() {
		plugins = append(plugins, [2]string{id, filepath.Join(dir, "plugins", id)})
	}
	for variable, value := range scenario.Get("env").Members() {
		command.Env = append(command.Env, variable+"="+value.Text())
	}
	config := scenario.Get("config").CopyObject()
	if model := scenario.Get("model"); model != nil {
		config.Set("agents", jsonedit.From(object{"defaults": object{"model": object{"primary": model}}}))
	}
	if err := s.Start(command, plugins, config); err != nil {
		return err
	}
	return s.Await(func() bool {
		var entries []*jsonedit.Value
		entries, s.seen = s.timeline.from(0)
		order := strings.Fields(reduce(entries, s.text).Order)
		return slices.Contains(order, "gateway_start") && slices.Contains(order, "["+scenario.Get("ready").Text()+"]")
	})
}

// Play takes each step, and returns an error for the first that differs from the record. A step is over as soon as it
// has as many events as the record, so an extra event shows in that step or in the next.
func (s *Scenario) Play(ctx context.Context) error {
	for i, want := range s.expected {
		if err := s.Script(s.steps[i].Get("model"), s.steps[i].Get("answers").CopyObject().Set("$step", s.steps[i].Get("name"))); err != nil {
			return err
		}
		status, err := s.act(ctx, s.steps[i])
		var got Step
		var end int
		err = errors.Join(err, s.Await(func() bool {
			var entries []*jsonedit.Value
			entries, end = s.timeline.from(s.seen)
			got = reduce(entries, s.text)
			return status != want.Status || got.Order == want.Order || !strings.HasPrefix(want.Order, got.Order)
		}))
		if got.Name, got.Status, s.seen = s.steps[i].Get("name").Text(), status, end; err != nil || !reflect.DeepEqual(got, want) {
			return errors.Join(fmt.Errorf("want %s\n got %s\n%s", jsonedit.From(want), jsonedit.From(got), s.Log()), err)
		}
	}
	return nil
}

// Leftovers returns what happened between the last step and gateway_stop. Call it after Close.
func (s *Scenario) Leftovers() string {
	entries, _ := s.timeline.from(s.seen)
	before, _, _ := strings.Cut(reduce(entries, s.text).Order, "gateway_stop")
	return before
}

func (s *Scenario) act(ctx context.Context, step *jsonedit.Value) (status any, err error) {
	switch {
	case step.Get("webhook") != nil:
		return float64(s.Request(ctx, http.MethodPost, step.Get("webhook", "path").Text(), "application/json", step.Get("webhook", "json").String())), nil
	case step.Get("configPatch") != nil:
		return nil, s.EditConfig(step.Get("configPatch"))
	}
	socket, _ := s.Connect(ctx, nil, "operator.admin")
	if step.Get("chat") == nil {
		defer socket.Close()
		params := step.Get("rpc", "params").MapStrings(func(text string) string { return strings.ReplaceAll(text, "${REQUEST}", s.request) })
		answer := jsonedit.From(socket.Call(ctx, step.Get("rpc", "method").Text(), params))
		if requests := answer.Get("payload", "requests").Items(); len(requests) > 0 {
			s.request = requests[0].Get("requestId").Text()
		}
		return answer.Get("ok").IsTrue(), nil
	}
	answer := socket.Call(ctx, "chat.send", jsonedit.From(object{"sessionKey": "agent:main:main", "idempotencyKey": rand.Text()}).With(step.Get("chat")))
	// It reads until the gateway stops.
	go func() {
		defer socket.Close()
		for frame := socket.next(ctx); frame["closed"] == nil; frame = socket.next(ctx) {
			if payload := jsonedit.From(frame["payload"]); frame["event"] == "chat" && slices.Contains([]string{"final", "error", "aborted"}, payload.Get("state").Text()) {
				s.timeline.add(object{"kind": "delivered", "body": payload})
			}
		}
	}()
	return answer["ok"], nil
}
