//go:build !linux

package main

import "os"

func peakKiB(*os.ProcessState) int64 {
	panic("the reference runs on Linux alone")
}
