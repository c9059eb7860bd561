package main

import (
	"os"
	"syscall"
)

func peakKiB(process *os.ProcessState) int64 {
	return int64(process.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // It has 32 bits on some systems.
}
