//go:build parity

package parity

import (
	"os/exec"
	"path/filepath"
	"testing"

	"openclaw/internal/lab/gatewaytest"
	"openclaw/internal/lab/reference"
)

// oursWithNode is lab.Ours with Node on its PATH.
func oursWithNode(home reference.Home, args ...string) *exec.Cmd {
	command := lab.Ours(home, string(home), args...)
	command.Env = append(command.Env, "PATH="+filepath.Dir(lab.Node))
	return command
}

// TestTurns plays the recorded turns on Node, and on the real gateway to show that the records still hold.
// The embedded engine has them in make test.
func TestTurns(t *testing.T) {
	gateways := map[string]func(reference.Home) *exec.Cmd{
		"node": func(home reference.Home) *exec.Cmd {
			return oursWithNode(home, "gateway", "run", "--engine", "node", "--sdk", lab.SDK())
		},
		"real": func(home reference.Home) *exec.Cmd { return lab.Real(home, string(home), "gateway", "run") },
	}
	for _, name := range sample(gatewaytest.Scenarios, len(gatewaytest.Scenarios)) {
		for kind, gateway := range gateways {
			t.Run(name+"/"+kind, func(t *testing.T) {
				home := newHome(t)
				scenario, err := gatewaytest.StartScenario(filepath.Join(lab.Repository, "testdata", "turns"), name, string(home), gateway(home))
				check(t, err)
				err = scenario.Play(t.Context())
				scenario.Close()
				check(t, err)
				if extra := scenario.Leftovers(); extra != "" {
					t.Errorf("after the last step came: %s", extra)
				}
			})
		}
	}
}
