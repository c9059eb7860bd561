//go:build unix

package commands

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hinshun/vt10x"

	"openclaw/internal/lab/enginetest"
)

const devEntry = `import { word } from "./word.ts";
export default (api) => {
  console.log("key", api.pluginConfig.apiKey);
  for (const name of ["say" /* more */]) {
    api.registerTool({
      name, description: "Says a word.", parameters: { type: "object", properties: { to: { type: "string" } }, required: ["to"] },
      execute: (_id, { to }) => ({ content: [{ type: "text", text: word + ", " + to }] }),
    });
  }
};`

const ctrlE = "\x05"

var devArgs = []string{"plugins", "dev", "--port", "0", "--token", "test-token", "--plugin-config", `{"apiKey": "sk-very-secret"}`}

type devPlugin struct {
	t    *testing.T
	root string
}

func newDevPlugin(t *testing.T) devPlugin {
	t.Parallel()
	return devPlugin{t, enginetest.Folder(t, map[string]string{
		"package.json": `{"name": "p", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.ts"]}}`,
		"openclaw.plugin.json": `{"id": "p", "configSchema": {"type": "object", "properties": {"apiKey": {"type": "string"}}},
			"uiHints": {"apiKey": {"sensitive": true}}, "contracts": {"tools": ["say"]}, "activation": {"onStartup": true}}`,
		"index.ts": devEntry,
		"word.ts":  `export const word = "Hello";`,
	})}
}

func (p devPlugin) save(file, text string) {
	p.t.Helper()
	if err := os.WriteFile(filepath.Join(p.root, file), []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
}

// wantAnswer asks the gateway whose address is on the screen.
func (c *console) wantAnswer(method, path, body, want string) {
	c.t.Helper()
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(c.screen.String())
	request, err := http.NewRequestWithContext(c.t.Context(), method, address+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer test-token")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if answer, _ := io.ReadAll(response.Body); !strings.Contains(string(answer), want) {
		c.t.Fatalf("%s %s gave %s, want %s\n%s", path, body, answer, want, c.screen)
	}
}

func (c *console) wantSaid(tool, want string) {
	c.t.Helper()
	c.wantAnswer(http.MethodPost, "/tools/invoke", `{"tool": "`+tool+`", "args": {"to": "you"}}`, want)
}

// openPiped runs a command with no terminal, and shows its lines on a screen that is tall enough for them all.
func openPiped(t *testing.T, dir string, args ...string) *console {
	c := &console{t: t, command: openclawIn(t, dir, args...), screen: vt10x.New(vt10x.WithSize(200, 200)), keyboard: io.Discard}
	const lineFeedReturns = "\x1b[20h"
	_, _ = io.WriteString(c.screen, lineFeedReturns)
	c.command.Stdout, c.command.Stderr = c.screen, c.screen
	if err := c.command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.command.Wait() })
	return c
}

func TestDevServesTheLatestSaveThatLoads(t *testing.T) {
	p := newDevPlugin(t)
	p.save("word.ts", "export const word = ;")
	c := openPiped(t, p.root, devArgs...)
	c.press("", "word.ts:1:21", "Listening on", "Requests wait")

	p.save("word.ts", `export const word = "Hej";`)
	c.press("", "Validated: ", "key [redacted]")
	c.wantSaid("say", "Hej, you")

	p.save("word.ts", `export const word = missing;`)
	c.press("", "ReferenceError", "still serving")
	c.wantSaid("say", "Hej, you")

	manifest, _ := os.ReadFile(filepath.Join(p.root, "openclaw.plugin.json"))
	p.save("openclaw.plugin.json", "{")
	c.press("", "openclaw.plugin.json:1:2")
	c.wantSaid("say", "Hej, you")

	p.save("word.ts", `export const word = "Salut";`)
	p.save("openclaw.plugin.json", string(manifest))
	c.press("", "Reloaded in")
	c.wantSaid("say", "Salut, you")

	_ = c.command.Process.Signal(os.Interrupt)
	c.wantExit(0)
}

func TestDevStopsRebuildingAManifestThatNeverSettles(t *testing.T) {
	p := newDevPlugin(t)
	p.save("index.ts", `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
		export default defineToolPlugin({ id: "p", name: "P", description: "At " + Date.now(), tools: (tool) => [tool({ name: "say", description: "d", parameters: {}, execute() {} })] });`)
	openPiped(t, p.root, "plugins", "dev", "--port", "0").press("", "unstable-manifest")
}

func TestDevScreenFollowsSavesAndCallsTools(t *testing.T) {
	for _, columns := range []int{80, 132} {
		t.Run(strconv.Itoa(columns)+" columns", func(t *testing.T) {
			p := newDevPlugin(t)
			c := openConsole(t, p.root, columns, devArgs...)
			c.press("", "p (non-capability, full mode)", "tool  say  Says a word.", "Validated: ", "key [redacted]")
			c.wantSaid("say", "Hello, you")
			c.press("", "200 POST say")

			p.save("index.ts", strings.Replace(devEntry, "/* more */", `, "shout"`, 1))
			c.press("", "Wrote openclaw.plugin.json", "tool  shout")
			p.save("word.ts", "export const word = ;")
			c.press("", "still serving", "word.ts:1:21")

			c.press(down+enter, "Call shout", "to: string", `{"to":""}`)
			c.press(left+left+"Ada"+enter, "Hello, Ada")
			c.press(ctrlE+ctrlU+"{to: {}}"+enter, "to: must be string")
			c.press(escape, "ok call shout", "failed call shout")
			c.press("c", "Chat", "!TOOL")
			c.press(`!say {to: "Bo"}`+enter, `tool    say {"to":"Bo"}`, "reply   Hello, Bo", "Enter send")
			c.press(escape, "Registrations")
			c.press("q")
			c.wantExit(0)
		})
	}
}

func TestDevTakesNoWriteOfThePluginForASave(t *testing.T) {
	p := newDevPlugin(t)
	p.save("index.ts", `import fs from "node:fs";
		export default (api, word = api.resolvePath("word.txt")) => api.registerService({ id: "s", start({ stateDir }) {
			if (!fs.existsSync(stateDir + "/a/state.json")) fs.mkdirSync(stateDir + "/a", { recursive: true });
			fs.writeFileSync(stateDir + "/a/next", String(Date.now()));
			fs.renameSync(stateDir + "/a/next", stateDir + "/a/state.json");
			console.log("says", fs.readFileSync(word, "utf8"));
		} });`)
	p.save("word.txt", "one")
	c := openPiped(t, p.root, devArgs...)
	c.press("", "says one", "Validated: ")
	p.save("word.txt", "another")
	c.press("", "says another")
	time.Sleep(300 * time.Millisecond)
	if starts := strings.Count(c.screen.String(), "says "); starts != 2 {
		t.Errorf("the service started %d times:\n%s", starts, c.screen)
	}
}

func TestDevRemovesOnlyWhatTheCodeStoppedDefining(t *testing.T) {
	p := newDevPlugin(t)
	const entry = `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
		export default defineToolPlugin({ id: "p", name: "P", description: "d", tools: (tool) => ["say", "shout"].map((name) => tool({ name, description: "d", parameters: {}, execute() {} })) });`
	p.save("index.ts", entry)
	c := openPiped(t, p.root, "plugins", "dev", "--port", "0")
	c.press("", "Wrote openclaw.plugin.json", "Validated: ")
	p.save("index.ts", strings.Replace(entry, `, "shout"`, "", 1))
	c.press("", `removed contracts.tools["shout"]`)
	if text, err := os.ReadFile(filepath.Join(p.root, "openclaw.plugin.json")); err != nil || !strings.Contains(string(text), `{"apiKey": {"type": "string"}}`) {
		t.Errorf("the setting is gone: %s, %v", text, err)
	}
}
