package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"openclaw/internal/lab/reference"
)

const (
	gatewayName = "`gateway` and `plugins dev` of a new tool plugin"
	toolCall    = `{"tool": "sample_convert", "args": {"value": 5, "from": "km", "to": "m"}}`
	// Calls are timed after as many again, since the real gateway is still starting when it first answers.
	timedCalls = 200
)

// A service is what one run of a gateway took.
type service struct {
	start cost
	call  time.Duration
}

// measureGateways returns the rows of a table. A gateway never ends by itself, so it is no scenario.
func measureGateways(lab *reference.Lab, rounds int) ([]string, error) {
	root, err := newToolPlugin(lab)
	if err != nil {
		return nil, err
	}
	home, err := lab.NewHome()
	if err != nil {
		return nil, err
	}
	if err := home.EnablePlugin("sample", root, nil); err != nil {
		return nil, err
	}
	var starts [2][]cost
	var calls [2][]time.Duration
	for range 1 + rounds {
		for i, command := range []*exec.Cmd{lab.RealGateway(home), lab.Ours(home, root, "gateway")} {
			spent, err := serveOnce(home, command)
			if err != nil {
				return nil, err
			}
			starts[i], calls[i] = append(starts[i], spent.start), append(calls[i], spent.call)
		}
	}
	save, err := timeSaves(lab, home, root, rounds)
	realStart, ourStart, realCall, ourCall := median(starts[0][1:]), median(starts[1][1:]), middle(calls[0][1:]), middle(calls[1][1:])
	times := func(theirs, ours time.Duration, target float64) string {
		return ratio(float64(theirs)/float64(ours), target)
	}
	return []string{
		row("`gateway`, from launch to the first answered call", "real", realStart, "", ""),
		row("", "ours, filled cache", ourStart, times(realStart.Time, ourStart.Time, 40), ratio(float64(realStart.PeakKiB)/float64(ourStart.PeakKiB), 8)),
		row("`gateway`, one tool call", "real", cost{Time: realCall}, "", ""),
		row("", "ours", cost{Time: ourCall}, times(realCall, ourCall, 1), ""),
		row("`plugins dev`, from a save until it is serving, beside the real gateway's launch", "ours", cost{Time: save}, times(realStart.Time, save, 40), ""),
	}, err
}

func serveOnce(home reference.Home, command *exec.Cmd) (spent service, err error) {
	began := time.Now()
	gateway, err := reference.StartGateway(home, command, toolCall)
	if err != nil {
		return spent, err
	}
	defer gateway.Stop()
	spent.start.Time = time.Since(began)
	var calls []time.Duration
	for range 2 * timedCalls {
		began = time.Now()
		answer, err := gateway.Call(toolCall)
		if calls = append(calls, time.Since(began)); err != nil || !strings.Contains(answer, "5000") {
			return spent, fmt.Errorf("%s answered %s (%w)", command, answer, err)
		}
	}
	spent.call = middle(calls[timedCalls:])
	spent.start.PeakKiB, err = runningPeakKiB(command.Process.Pid)
	return spent, err
}

// runningPeakKiB is that of the largest among a process and its descendants.
func runningPeakKiB(pid int) (peak int64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &peak)
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", pid))
	for written := range strings.FieldsSeq(string(children)) {
		var child int
		_, _ = fmt.Sscan(written, &child)
		childPeak, _ := runningPeakKiB(child)
		peak = max(peak, childPeak)
	}
	return peak, err
}

// timeSaves changes what the tool answers, and waits for the new answer.
func timeSaves(lab *reference.Lab, home reference.Home, root string, rounds int) (time.Duration, error) {
	entry := filepath.Join(root, "src", "index.ts")
	source, err := os.ReadFile(entry)
	if err != nil {
		return 0, err
	}
	gateway, err := reference.StartGateway(home, lab.Ours(home, root, "plugins", "dev"), toolCall)
	if err != nil {
		return 0, err
	}
	defer gateway.Stop()
	var saves []time.Duration
	for round := range rounds {
		// An author's next save does not come while the last is being validated.
		time.Sleep(time.Second)
		mark := fmt.Sprint("save", round)
		edited := strings.Replace(string(source), "unit: to", mark+": 1, unit: to", 1)
		if edited == string(source) {
			return 0, fmt.Errorf("%s no longer has the text that is edited", entry)
		}
		began := time.Now()
		if err := os.WriteFile(entry, []byte(edited), 0o600); err != nil {
			return 0, err
		}
		if err := gateway.Await(func() bool { answer, _ := gateway.Call(toolCall); return strings.Contains(answer, mark) }); err != nil {
			return 0, err
		}
		saves = append(saves, time.Since(began))
	}
	return middle(saves), nil
}
