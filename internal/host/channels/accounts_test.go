package channels

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

// startChannel runs a channel with some members of its own, and returns what is reported of it.
func startChannel(t *testing.T, members string, more map[string]string) (*Accounts, <-chan *diag.Diagnostic) {
	t.Helper()
	files := map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {}, "channels": ["p"]}`,
		"index.js": `export default (api) => api.registerChannel({ id: "p", capabilities: { chatTypes: ["direct"] },
			config: { listAccountIds: () => ["one"], resolveAccount: () => ({}) }, ` + members + ` });`,
	}
	maps.Copy(files, more)
	opened, err := project.OpenLoadable(project.Options{Root: enginetest.Folder(t, files), Engine: engine.Options{Engine: enginetest.Engine()}})
	if err != nil {
		t.Fatal(err)
	}
	running, err := registry.Start(t.Context(), opened.Snapshot, opened.Plugins, registry.Full, opened.LoadOptions(registry.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Close)
	problems := make(chan *diag.Diagnostic, 2*maxRestarts)
	all := New(t.Context(), running, Options{Report: func(d *diag.Diagnostic) { problems <- d }, Log: func(string, string) {}, FirstRestartDelay: time.Microsecond})
	all.Find("p").StartAll(t.Context())
	return all, problems
}

func wantProblem(t *testing.T, problems <-chan *diag.Diagnostic, code, text string) {
	t.Helper()
	select {
	case got := <-problems:
		if got.Code != code || !strings.Contains(got.Message, text) {
			t.Fatalf("got %s: %s\nwant %s: %s", got.Code, got.Message, code, text)
		}
	case <-time.After(time.Minute):
		t.Fatalf("no %s was reported", code)
	}
}

func TestAnAccountThatKeepsCrashingIsGivenUp(t *testing.T) {
	all, problems := startChannel(t, `gateway: { startAccount() { throw new Error("no line"); } }`, nil)
	for restart := range maxRestarts {
		wantProblem(t, problems, "account-crashed", "is in "+(time.Microsecond<<restart).String())
	}
	wantProblem(t, problems, "account-ended", "the account one of p keeps crashing, and is given up after 10 restarts: Error: no line")
	if !slices.Equal(all.Failing(), []string{"p"}) {
		t.Errorf("failing: %v", all.Failing())
	}
	// A start by hand counts afresh.
	if _, err := all.Find("p").Start(t.Context(), "one"); err != nil {
		t.Fatal(err)
	}
	wantProblem(t, problems, "account-crashed", "restart 1 of 10")
}

func TestARefusedStoreIsNotRetried(t *testing.T) {
	_, problems := startChannel(t, `gateway: { startAccount: () => api.runtime.state.openChannelIngressQueue() }`, nil)
	wantProblem(t, problems, "account-ended", "is not restarted: PluginTrustRefusalError")
}

func TestAnAccountThatIsNotReadyIsSkipped(t *testing.T) {
	for reason, question := range map[string]string{"disabled": "isEnabled: () => false", "unconfigured": "isConfigured: async () => false", "unlinked": `isLinked: () => "not-linked"`} {
		all, _ := startChannel(t, `config: { listAccountIds: () => [], resolveAccount: () => ({}), `+question+` }, gateway: { startAccount() {} }`, nil)
		if skipped, err := all.Find("p").Start(t.Context(), "one"); skipped != reason || err != nil || len(all.Failing()) > 0 {
			t.Errorf("%s: skipped as %q (%v), failing %v", question, skipped, err, all.Failing())
		}
	}
}

func TestAMissingFunctionOfTheSeamIsNamed(t *testing.T) {
	declared := ""
	for name := range strings.FieldsSeq(`createRuntimeChannel dispatchReplyFromConfig deliverInboundReplyWithMessageSendContextCore
		recordInboundSession readSessionUpdatedAt readChannelAllowFromStore upsertChannelPairingRequest getGlobalHookRunner`) {
		declared += "function " + name + "() {}\n"
	}
	_, problems := startChannel(t, `gateway: { startAccount() {} }`, map[string]string{
		"node_modules/openclaw/package.json": `{"name": "openclaw", "version": "2026.9.6"}`, "node_modules/openclaw/dist/all.js": declared,
	})
	wantProblem(t, problems, "sdk-seam-missing", "it does not declare registerPluginHttpRoute")
}
