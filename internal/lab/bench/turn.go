package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"openclaw/internal/lab/gatewaytest"
	"openclaw/internal/lab/reference"
)

const turnName = "`gateway run`, from launch to the first reply of a turn"

// measureTurns returns the rows of a table, for a channel, a memory plugin and a tool call.
func measureTurns(lab *reference.Lab, rounds int) ([]string, error) {
	programs := []func(reference.Home) *exec.Cmd{
		func(home reference.Home) *exec.Cmd { return lab.Real(home, string(home), "gateway", "run") },
		func(home reference.Home) *exec.Cmd {
			return lab.Ours(home, string(home), "gateway", "run", "--sdk", lab.SDK())
		},
	}
	var costs [2][]cost
	var homes [2]reference.Home
	for round := range 1 + rounds {
		for i, program := range programs {
			var err error
			if round == 0 {
				if homes[i], err = lab.NewHome(); err != nil {
					return nil, err
				}
			}
			spent, err := firstReply(lab, homes[i], program(homes[i]))
			if err != nil {
				return nil, err
			}
			costs[i] = append(costs[i], spent)
		}
	}
	// The first round only fills the caches.
	theirs, ours := median(costs[0][1:]), median(costs[1][1:])
	return []string{
		row(turnName, "real", theirs, "", ""),
		row("", "ours, filled cache", ours, ratio(float64(theirs.Time)/float64(ours.Time), 25), ratio(float64(theirs.PeakKiB)/float64(ours.PeakKiB), 8)),
	}, nil
}

// firstReply counts a run only if the turn agrees with the record.
func firstReply(lab *reference.Lab, home reference.Home, command *exec.Cmd) (spent cost, err error) {
	// A session of an earlier round would add to the prompt.
	state, err := os.MkdirTemp(string(home), "state-")
	if err != nil {
		return spent, err
	}
	command.Env = append(command.Env, "OPENCLAW_STATE_DIR="+state, "OPENCLAW_CONFIG_PATH="+filepath.Join(string(home), ".openclaw", "openclaw.json"))
	began := time.Now()
	scenario, err := gatewaytest.StartScenario(filepath.Join(lab.Repository, "testdata", "turns"), "memory", string(home), command)
	if err != nil {
		return spent, err
	}
	defer scenario.Close()
	if err := scenario.Play(context.Background()); err != nil {
		return spent, err
	}
	spent.Time = time.Since(began)
	spent.PeakKiB, err = runningPeakKiB(command.Process.Pid)
	return spent, err
}
