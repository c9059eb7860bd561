package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

// probed runs probes on a copy of a sound plugin, in one of whose files a piece of text is replaced.
func probed(t *testing.T, chosen []*probe, file, old, replacement string) (*Result, string) {
	t.Helper()
	plugin, name := filepath.Split(file)
	root := filepath.Join(enginetest.Folder(t, nil), "plugin")
	must(t, os.CopyFS(root, os.DirFS(filepath.Join("../../testdata/contracts", plugin))))
	source, err := os.ReadFile(filepath.Join(root, name))
	if must(t, err); old != "" && strings.Count(string(source), old) != 1 {
		t.Fatalf("%s does not have %q once", file, old)
	}
	must(t, os.WriteFile(filepath.Join(root, name), []byte(strings.Replace(string(source), old, replacement, 1)), 0o600))
	var printed strings.Builder
	opened, err := project.OpenLoadable(project.Options{Root: root, Engine: engine.Options{Engine: enginetest.Engine(), Console: &printed}})
	must(t, err)
	cases, err := ReadCases(filepath.Join(root, FileName))
	must(t, err)
	result, err := run(t.Context(), Options{Project: opened, Cases: cases, Providers: true}, chosen)
	must(t, err)
	return result, printed.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func probeNamed(name string) []*probe {
	return slices.DeleteFunc(slices.Clone(probes), func(p *probe) bool { return p.name != name })
}

func TestSoundPluginsPassEveryProbe(t *testing.T) {
	t.Parallel()
	general, _ := probed(t, probes, "general/index.js", "", "")
	channel, _ := probed(t, probes, "channel/index.js", "", "")
	outcomes := slices.Concat(general.Probes, channel.Probes)
	for _, outcome := range outcomes {
		if outcome.Status != Pass {
			t.Errorf("%+v", outcome)
		}
	}
	for _, p := range probes {
		if !slices.ContainsFunc(outcomes, func(outcome *Outcome) bool { return outcome.Name == p.name }) {
			t.Errorf("no sound plugin is probed by %s", p.name)
		}
		if !slices.ContainsFunc(faults, func(f change) bool { return f.probe == p.name }) {
			t.Errorf("no faulty plugin is probed by %s", p.name)
		}
	}
}

type change struct{ probe, file, old, replacement, want string }

func (c change) check(t *testing.T, status Status) {
	t.Run(c.probe, func(t *testing.T) {
		t.Parallel()
		if strings.Contains(c.want, "builder reads") && enginetest.Engine() == engine.Node {
			t.Skip("only the embedded engine sees reads")
		}
		result, printed := probed(t, probeNamed(c.probe), c.file, c.old, c.replacement)
		all := printed
		for _, outcome := range result.Probes {
			all += fmt.Sprintf("%s %s: %s at %s:%d %q\n", outcome.Status, outcome.Name, outcome.Message, filepath.Base(outcome.File), outcome.Line, outcome.Calls)
		}
		if (result.Count(Fail) > 0) != (status == Fail) || !strings.Contains(all, string(status)+" "+c.probe) || !strings.Contains(all, c.want) || strings.Contains(all, "-secret") {
			t.Errorf("want %s with %q and no secret, got:\n%s", status, c.want, all)
		}
	})
}

func TestFaultyPluginsFail(t *testing.T) {
	for _, fault := range faults {
		fault.check(t, Fail)
	}
}

func TestWhatCannotBeCheckedIsSkipped(t *testing.T) {
	for _, c := range []change{
		{"service-lifecycle", "general/index.js", "void (timer =", "api.runtime.llm.complete(timer =", "api.runtime.llm.complete needs"},
		{"hook-answer", "general/index.js", "({ message }) => ({ message })", `() => api.runtime.llm.complete()`, "cannot be checked here"},
		{"worker-provision", "general/worker.js", `profile.size === "huge"`, "!profile.size", "supply inputs.workerProfile"},
		{"embedding-order", "general/providers.js", "[text.length, text.charCodeAt(0)]", "[1]", "always the same"},
		{"mcp-resolver-isolation", "general/providers.js", "const token =", "return null; const token =", "supply inputs.requesters"},
		{"node-command", "general/index.js", "!env.NO_PING", "false", "leave the command out"},
		{"channel-send", "channel/openclaw.test.json", `, "channelTarget": "room"`, "", "supply inputs.channelTarget"},
		{"memory-preparation", "general/memory.js", "readNotes());", `(await import("openclaw/plugin-sdk/routing")).normalizeAgentId("a"));`, "stand-ins for"},
	} {
		c.check(t, Skipped)
	}
}

func TestEveryLeaseIsDestroyed(t *testing.T) {
	result, _ := probed(t, probeNamed("worker-provision"), "general/worker.js", "const leaseId = `lease-${operation}`", "const leaseId = `lease-${leases.size}`")
	for _, id := range []string{"lease-0", "lease-1"} {
		if calls := strings.Join(result.Probes[0].Calls, "\n"); !strings.Contains(calls, `destroy({leaseId: "`+id) {
			t.Errorf("%s is left:\n%s", id, calls)
		}
	}
}
