package main

import (
	"bytes"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == launchArgument {
		main()
	}
	m.Run()
}

func TestPeakMemoryIsNotInherited(t *testing.T) {
	const ballastKiB = 128 << 10
	ballast := bytes.Repeat([]byte{1}, ballastKiB<<10)
	outcome, spent, err := measureCommand(exec.Command("echo", "small"))
	runtime.KeepAlive(ballast)
	if err != nil || outcome.Stdout != "small\n" {
		t.Fatalf("got %+v, %v", outcome, err)
	}
	if spent.PeakKiB <= 0 || spent.PeakKiB >= ballastKiB {
		t.Errorf("the peak of echo is %d KiB, with a parent of %d KiB", spent.PeakKiB, ballastKiB)
	}
}

func TestFailedRunDoesNotCount(t *testing.T) {
	_, _, err := measureCommand(exec.Command("sh", "-c", "echo broken >&2; exit 3"))
	if err == nil || !strings.Contains(err.Error(), "exit code 3\nbroken") {
		t.Errorf("got %v, want the exit code and the message", err)
	}
}
