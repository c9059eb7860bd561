package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"openclaw/internal/lab/reference"
)

// A cost is what one run took. For a program that starts others, the peak is that of its largest process.
type cost struct {
	Time    time.Duration
	PeakKiB int64
}

// launchArgument turns this program into a launcher. Linux starts a child's peak memory at its parent's,
// so each command is started, and timed, by a fresh process that has done nothing else.
const launchArgument = "launch"

// A launchReport is what the launcher prints.
type launchReport struct {
	Outcome reference.Outcome
	Cost    cost
}

// measureCommand runs a command through the launcher. A command that fails has no cost.
func measureCommand(command *exec.Cmd) (reference.Outcome, cost, error) {
	outcome, spent, err := measureAnyExit(command)
	if err == nil && outcome.ExitCode != 0 {
		return outcome, cost{}, fmt.Errorf("the run does not count: exit code %d\n%s", outcome.ExitCode, strings.TrimSpace(outcome.Stderr))
	}
	return outcome, spent, err
}

func measureAnyExit(command *exec.Cmd) (reference.Outcome, cost, error) {
	self, err := os.Executable()
	if err != nil {
		return reference.Outcome{}, cost{}, err
	}
	command.Args = append([]string{self, launchArgument, command.Path}, command.Args[1:]...)
	command.Path = self
	launcher, err := reference.Run(command)
	if err != nil {
		return reference.Outcome{}, cost{}, err
	}
	if launcher.ExitCode != 0 {
		return reference.Outcome{}, cost{}, fmt.Errorf("the run does not count: %s", launcher.Stderr)
	}
	var report launchReport
	err = json.Unmarshal([]byte(launcher.Stdout), &report)
	return report.Outcome, report.Cost, err
}

func launch(args []string) int {
	report, err := timeCommand(exec.Command(args[0], args[1:]...))
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(report)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func timeCommand(command *exec.Cmd) (launchReport, error) {
	start := time.Now()
	outcome, err := reference.Run(command)
	elapsed := time.Since(start)
	if err != nil {
		return launchReport{}, err
	}
	return launchReport{outcome, cost{elapsed, peakKiB(command.ProcessState)}}, nil
}
