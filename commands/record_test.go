package commands

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/lab/enginetest"
)

func TestARecordedCaseHoldsNoSecretAndNeedsNoServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "session=cookie-s3cr3t-0123456789")
		if r.URL.Path == "/login" {
			fmt.Fprint(w, `{"access_token": "granted-s3cr3t-0123456789"}`)
		} else {
			fmt.Fprintf(w, `{"degrees": 4, "asked": %q}`, r.URL.Query().Get("key"))
		}
	}))
	defer server.Close()
	root := enginetest.Folder(t, map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {"type": "object"}, "contracts": {"tools": ["weather"]}}`,
		"openclaw.test.json":   "{\n  // Mine.\n  \"cases\": []\n}\n",
		"index.js": `export default (api) => api.registerTool({ name: "weather", description: "Tells it.", parameters: { type: "object" }, async execute(_, { city }) {
			const { base, apiKey } = api.pluginConfig;
			const login = await fetch(base + "/login", { method: "POST", body: JSON.stringify({ user: "ann", pin: process.env.WEATHER_TOKEN.trim() }) });
			const headers = { authorization: "Bearer " + (await login.json()).access_token };
			const details = await (await fetch(base + "/now?city=" + city + "&key=" + apiKey + "&appid=" + process.env.APP, { headers })).json();
			return { content: [{ type: "text", text: JSON.stringify(details) }], details };
		} });`,
	})
	plugins := func(env []string, args ...string) (string, error) {
		command := openclawIn(t, root, append([]string{"plugins"}, args...)...)
		command.Env = append(command.Env, env...)
		output, err := command.CombinedOutput()
		return string(output), err
	}
	config := `{base: "` + server.URL + `", apiKey: "config-s3cr3t-0123456789"}`
	for _, args := range [][]string{
		{"call", "weather", "--args", `{city: "Oslo"}`, "--record", "call"},
		{"chat", `!weather {city: "Rome"}`, "--record", "played"},
		{"chat", "Cold?", "--script", `[{tool: "weather", args: {city: "Bern"}}, {text: "Yes."}]`, "--record", "scripted"},
	} {
		if output, err := plugins([]string{"WEATHER_TOKEN=env-s3cr3t-0123456789", "APP=app-s3cr3t-0123456789"}, append(args, "--plugin-config", config)...); err != nil || strings.Contains(output, "config-differs") {
			t.Fatalf("%v: %s", err, output)
		}
	}
	server.Close()
	written, _ := os.ReadFile(filepath.Join(root, "openclaw.test.json"))
	if strings.Contains(string(written), "s3cr3t") || !strings.Contains(string(written), "// Mine.") || !strings.Contains(string(written), "city=Rome&key=*&appid=*") {
		t.Errorf("wrote %s", written)
	}
	if output, err := plugins(nil, "test"); err != nil || !strings.Contains(output, "3 passed") {
		t.Errorf("%v: %s\n%s", err, output, written)
	}
	if output, err := plugins(nil, "call", "weather", "--record", "call"); err == nil || !strings.Contains(output, "already a case") {
		t.Errorf("%v: %s", err, output)
	}
	source, _ := os.ReadFile(filepath.Join(root, "index.js"))
	if err := os.WriteFile(filepath.Join(root, "index.js"), []byte(strings.Replace(string(source), ", details }", ", details: {} }", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, _ := plugins(nil, "test"); !strings.Contains(output, "0 passed, 3 failed") {
		t.Errorf("a broken plugin gave %s", output)
	}
}
