package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

const scenarioDir = "../../testdata/turns"

// hintingChannel stands in for loop-channel, which needs the SDK. The test plays its part.
var hintingChannel = map[string]string{
	"openclaw.plugin.json": `{"id": "loop-channel", "channels": ["loop-channel"], "configSchema": {}}`,
	"index.js": `export default (api) => api.registerChannel({ plugin: { id: "loop-channel", meta: { id: "loop-channel", label: "Loop", selectionLabel: "L", docsPath: "/l", blurb: "L" }, capabilities: { chatTypes: ["direct"] },
		config: { listAccountIds: () => [], resolveAccount: () => ({}) }, agentPrompt: { messageToolHints: () => ["MARK_CHANNEL_HINT"] } } })`,
}

// A step is what a plugin can observe of a turn, in the form of the files in expected.
type step struct {
	Name, Order, FromDiscoveryCopy string
	Model, Delivered               []string
}

func TestTurnsAgreeWithTheRecordedHost(t *testing.T) {
	for _, name := range []string{"channel", "hook-results", "entry-points", "memory", "context-engine"} {
		t.Run(name, func(t *testing.T) {
			scenario, err := jsonedit.ReadFile(filepath.Join(scenarioDir, "scenarios", name+".json"), jsonedit.JSON5)
			must(t, err)
			recorded, err := os.ReadFile(filepath.Join(scenarioDir, "expected", name+".json"))
			must(t, err)
			var expected []step
			must(t, json.Unmarshal(recorded, &expected))
			s := startScenario(t, scenario.Root)
			for i, given := range scenario.Root.Get("steps").Items() {
				// Accounts and durable delivery are the channel's business.
				if sent := given.Get("webhook", "json"); given.Get("chat") == nil && (sent.Get("text") == nil || sent.Get("via").Text() == "durable" || expected[i].Order == "") {
					continue
				}
				if got, want := fmt.Sprintf("%+v", s.play(given)), fmt.Sprintf("%+v", expected[i]); got != want {
					t.Errorf("\ngot  %s\nwant %s", got, want)
				}
			}
		})
	}
}

type scenarioRun struct {
	*testing.T
	host    *testHost
	written string
	home    string
	script  *turn.Script
}

func startScenario(t *testing.T, scenario value) *scenarioRun {
	s := &scenarioRun{T: t, written: scenario.String(), home: enginetest.Folder(t, map[string]string{"answers": "{}", "log": ""})}
	paths, entries := []string{enginetest.Folder(t, hintingChannel)}, object{}
	for _, id := range scenario.Get("plugins").Strings() {
		if entries[id] = (object{"enabled": true, "hooks": object{"allowConversationAccess": true}}); id != "loop-channel" {
			path, err := filepath.Abs(filepath.Join(scenarioDir, "plugins", id))
			must(t, err)
			paths = append(paths, path)
		}
	}
	plugins := jsonedit.From(object{"load": object{"paths": paths}, "allow": scenario.Get("plugins"), "entries": entries}).With(scenario.Get("config", "plugins"))
	must(t, os.WriteFile(filepath.Join(s.home, "config.json"), []byte(scenario.Get("config").CopyObject().Set("plugins", plugins).String()), 0o600))
	for variable, file := range map[string]string{"OPENCLAW_CONFIG_PATH": "config.json", "OPENCLAW_STATE_DIR": "state", "TURN_LOG": "log", "TURN_ANSWERS": "answers"} {
		t.Setenv(variable, filepath.Join(s.home, file))
	}
	opened, err := project.OfHost(project.Options{Engine: engine.Options{Engine: enginetest.Engine(), Console: io.Discard}}, "")
	must(t, err)
	s.host = startProject(t, opened)
	s.host.StartUp(t.Context(), Startup{})
	return s
}

func (s *scenarioRun) note(name string) {
	log, err := os.OpenFile(filepath.Join(s.home, "log"), os.O_APPEND|os.O_WRONLY, 0)
	must(s.T, err)
	fmt.Fprintf(log, "{note: %q}\n", name)
	must(s.T, log.Close())
}

// Complete makes the run a model that notes each request.
func (s *scenarioRun) Complete(ctx context.Context, request *turn.Request) (value, error) {
	defer s.note("model")
	return s.script.Complete(ctx, request)
}

var marks = regexp.MustCompile(`MARK_[A-Z0-9_]+`)

func (s *scenarioRun) play(given value) step {
	must(s.T, os.WriteFile(filepath.Join(s.home, "log"), nil, 0o600))
	must(s.T, os.WriteFile(filepath.Join(s.home, "answers"), []byte(given.Get("answers").CopyObject().Set("$step", given.Get("name")).String()), 0o600))
	answers := given.Get("model").Items()
	var err error
	s.script, err = turn.NewScript(jsonedit.NewArray(append(answers, answers[len(answers)-1])...))
	must(s.T, err)
	message, hooks := s.messageOf(given)
	message.Model = s
	result, err := s.host.Turn(s.Context(), message, turn.Delivery{Hooks: hooks, Deliver: func(context.Context, turn.Reply) (string, error) {
		s.note("delivered")
		return "sent", nil
	}})
	must(s.T, err)

	got := step{Name: given.Get("name").Text()}
	got.Order, got.FromDiscoveryCopy = s.readLog()
	for _, request := range result.Requests {
		var found []string
		for _, each := range append([]value{jsonedit.From(object{"role": "system", "content": request.System})}, request.Messages...) {
			for _, mark := range marks.FindAllString(turn.TextOf(each), -1) {
				found = append(found, strings.TrimSuffix(each.Get("role").Text(), "Result")+":"+mark)
			}
		}
		got.Model = append(got.Model, strings.Join(found, " "))
	}
	for _, text := range result.Replies {
		if !strings.Contains(s.written, text) && !strings.HasPrefix(text, "command got") {
			text = strings.Join(append([]string{"<notice>"}, marks.FindAllString(text, -1)...), " ")
		}
		got.Delivered = append(got.Delivered, text)
	}
	return got
}

func (s *scenarioRun) messageOf(given value) (turn.Message, turn.SendHooks) {
	if chat := given.Get("chat"); chat != nil {
		return turn.FromOwner(chat.Get("message").Text()), turn.SendHooksAfter
	}
	sent := given.Get("webhook", "json")
	from, group := sent.Get("from").Text(), sent.Get("group").Text()
	message := turn.Message{
		Text: sent.Get("text").Text(), Channel: "loop-channel", SenderID: from, SessionKey: "agent:main:" + cmp.Or(group, from),
		Authorized: from == "owner", IsGroup: group != "", WasMentioned: group != "",
	}
	switch sent.Get("via").Text() {
	case "buffered":
		return message, turn.NoMessageSent
	case "config":
		return message, turn.NoSendHooks
	}
	s.host.RecordSession(message.SessionKey)
	return message, turn.AllSendHooks
}

func (s *scenarioRun) readLog() (order, fromDiscovery string) {
	log, err := os.ReadFile(filepath.Join(s.home, "log"))
	must(s.T, err)
	var names []string
	inDiscovery := map[string]bool{}
	for line := range strings.Lines(string(log)) {
		entry := parse(s.T, line)
		hook, role, note := entry.Get("hook").Text(), entry.Get("event", "message", "role").Text(), entry.Get("note").Text()
		switch {
		case role != "":
			names = append(names, hook+"("+role+")")
		case hook != "":
			names = append(names, hook)
		case note == "model" || note == "delivered" || note == "tool.execute":
			names = append(names, "["+note+"]")
		}
		if hook != "" && strings.HasPrefix(entry.Get("mode").Text(), "discovery") {
			inDiscovery[hook] = true
		}
	}
	return strings.Join(names, " "), strings.Join(slices.Sorted(maps.Keys(inDiscovery)), " ")
}
