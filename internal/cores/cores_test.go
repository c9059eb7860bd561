package cores

import (
	"runtime"
	"testing"
)

func startWith(t *testing.T, count int) {
	before := runtime.GOMAXPROCS(count)
	t.Cleanup(func() {
		usual.Store(0)
		runtime.GOMAXPROCS(before)
	})
}

func expectCores(t *testing.T, want int) {
	t.Helper()
	if got := runtime.GOMAXPROCS(0); got != want {
		t.Errorf("the process has %d cores, want %d", got, want)
	}
}

func TestAnotherProgramKeepsItsCores(t *testing.T) {
	startWith(t, 3)
	release := One()
	expectCores(t, 3)
	release()
	expectCores(t, 3)
}

func TestOverlappingUsesGiveEveryCoreBack(t *testing.T) {
	startWith(t, 3)
	OwnProcess()
	first := One()
	OwnProcess()
	second := One()
	expectCores(t, 1)
	first()
	second()
	expectCores(t, 3)
}
