package commands

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"openclaw/internal/lab/gatewaytest"
)

// turnsDir has the openclaw package beside its plugins, with only the dependencies that these turns reach.
func turnsDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../testdata/turns")
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, "node_modules", "openclaw", "package.json"))
	}
	if err != nil {
		t.Fatalf("run `make test`, which installs the SDK: %v", err)
	}
	return dir
}

func TestTurnsAgreeWithTheHost(t *testing.T) {
	dir, cache := turnsDir(t), t.TempDir()
	for _, name := range gatewaytest.Scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			command := exec.CommandContext(t.Context(), "openclaw", "gateway", "run")
			command.Dir, command.Env = home, []string{"HOME=" + home, "USERPROFILE=" + home, "XDG_CACHE_HOME=" + cache, "LocalAppData=" + cache}
			scenario, err := gatewaytest.StartScenario(dir, name, home, command)
			if err != nil {
				t.Fatal(err)
			}
			err = scenario.Play(t.Context())
			if scenario.Close(); err != nil {
				t.Fatal(err)
			}
			if extra := scenario.Leftovers(); extra != "" {
				t.Errorf("after the last step came: %s", extra)
			}
		})
	}
}
