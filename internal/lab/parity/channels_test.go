//go:build parity

package parity

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"openclaw/internal/lab/gatewaytest"
	"openclaw/internal/lab/reference"
)

// A publishedChannel is one of the corpus, with what it takes to mock its platform. In its texts, MOCK is the mock's origin.
type publishedChannel struct {
	pkg, config string
	flags       []string
	// server is a script of testdata/turns for a platform that is not HTTP. In config, SERVER is its address.
	server string
	// state holds the files that logging in would have left.
	state map[string]string
	// A message comes either by a webhook, or as the first answer to a poll.
	webhookPath, webhookType, webhookBody string
	pollPath, pollAnswer                  string
	// sendPath gets the reply, and answer is the platform's to all but the first poll.
	sendPath, answer string
}

const channelMessage = "hello-from-the-platform"

var publishedChannels = []publishedChannel{
	{
		pkg: "@tencent-weixin/openclaw-weixin", config: `{"enabled": true}`,
		state: map[string]string{
			"openclaw-weixin/accounts.json":     `["bot"]`,
			"openclaw-weixin/accounts/bot.json": `{"token": "mock-token", "baseUrl": "MOCK", "userId": "ann"}`,
		},
		pollPath:   "/ilink/bot/getupdates",
		pollAnswer: `{"ret": 0, "msgs": [{"from_user_id": "ann", "context_token": "c1", "item_list": [{"type": 1, "text_item": {"text": "` + channelMessage + `"}}]}]}`,
		sendPath:   "/ilink/bot/sendmessage", answer: `{"ret": 0}`,
	},
	{
		pkg: "@openclaw/synology-chat", flags: []string{"--bundled"},
		config:      `{"token": "mock-token", "incomingUrl": "MOCK/send?method=chatbot", "dmPolicy": "allowlist", "allowedUserIds": ["7"]}`,
		webhookPath: "/webhook/synology", webhookType: "application/x-www-form-urlencoded",
		webhookBody: "token=mock-token&user_id=7&username=ann&post_id=1&text=" + channelMessage,
		sendPath:    "/send", answer: `{"success": true}`,
	},
	{
		pkg: "@openclaw/nostr", flags: []string{"--bundled"}, server: "nostr-relay.mjs", sendPath: "/reply",
		config: `{"privateKey": "` + strings.Repeat("01", 32) + `", "relays": ["SERVER"], "dmPolicy": "open", "allowFrom": ["*"]}`,
	},
}

// TestPublishedChannels gives each channel a message, which the built-in model repeats.
func TestPublishedChannels(t *testing.T) {
	for _, c := range sample(publishedChannels, len(publishedChannels)) {
		for _, engine := range []string{"auto", "node"} {
			t.Run(filepath.Base(c.pkg)+"/"+engine, func(t *testing.T) { c.converse(t, engine) })
		}
	}
}

func (c publishedChannel) converse(t *testing.T, engine string) {
	home := newHome(t)
	stage, err := gatewaytest.NewStage(string(home))
	check(t, err)
	defer stage.Close()
	var replied atomic.Bool
	var polled sync.Once
	stage.Platform = func(w http.ResponseWriter, r *http.Request, body string) {
		answer := c.answer
		if r.URL.Path == c.pollPath {
			if polled.Do(func() { answer = c.pollAnswer }); answer == c.answer {
				// A long poll with nothing to tell.
				time.Sleep(200 * time.Millisecond)
			}
		}
		if strings.HasSuffix(r.URL.Path, c.sendPath) && strings.Contains(body, channelMessage) {
			replied.Store(true)
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, answer)
	}
	state := filepath.Join(string(home), "state")
	for name, text := range c.state {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(state, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(state, name), []byte(strings.ReplaceAll(text, "MOCK", stage.Mock)), 0o600))
	}
	root := lab.Package(reference.CorpusProject, c.pkg)
	config := strings.ReplaceAll(c.config, "MOCK", stage.Mock)
	if c.server != "" {
		config = strings.ReplaceAll(config, "SERVER", startPlatform(t, home, c.server, root, stage.Mock, channelMessage))
	}
	address, err := url.Parse(stage.URL)
	check(t, err)
	check(t, stage.Start(oursWithNode(home, append([]string{
		"gateway", "--root", root, "--sdk", lab.SDK(), "--engine", engine, "--state-dir", state,
		"--port", address.Port(), "--token", stage.Token, "--channel-config", config,
	}, c.flags...)...), nil, nil))
	if c.webhookPath != "" {
		// The route appears when the account has got that far.
		var status int
		check(t, stage.Await(func() bool {
			status = stage.Request(t.Context(), http.MethodPost, c.webhookPath, c.webhookType, c.webhookBody)
			return status != 0 && status != http.StatusNotFound
		}))
		if status >= http.StatusBadRequest {
			t.Fatalf("the webhook answered %d:\n%s", status, stage.Log())
		}
	}
	check(t, stage.Await(replied.Load))
}

// startPlatform runs a script until the test ends, and returns the first word that it prints.
func startPlatform(t *testing.T, home reference.Home, script string, args ...string) (address string) {
	t.Helper()
	command := lab.Script(home, filepath.Join(lab.Repository, "testdata", "turns"), append([]string{script}, args...)...)
	command.Stderr = os.Stderr
	output, err := command.StdoutPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Process.Kill(); _ = command.Wait() })
	_, err = fmt.Fscan(output, &address)
	check(t, err)
	return address
}
