// Package cores keeps serial work on one core. esbuild hands each small file from goroutine to goroutine, and
// waking another core for every step costs more than the step does.
package cores

import (
	"runtime"
	"sync/atomic"
)

// usual is zero unless the process does nothing else. `plugins dev` serves while it builds, and a program that
// imports build has its own use for its cores.
var usual atomic.Int64

// OwnProcess lets One take effect.
func OwnProcess() {
	usual.CompareAndSwap(0, int64(runtime.GOMAXPROCS(0)))
}

// One runs the whole process on one core until release is called.
func One() (release func()) {
	all := int(usual.Load())
	if all == 0 {
		return func() {}
	}
	runtime.GOMAXPROCS(1)
	return func() { runtime.GOMAXPROCS(all) }
}
