// Command openclaw is a toolkit for people who write OpenClaw plugins.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"openclaw/commands"
)

func main() {
	postponeFirstCollection()
	os.Exit(commands.Run(commands.Options{Program: os.Args[0], Args: os.Args[1:], Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}))
}

// postponeFirstCollection lets the heap reach 24 MiB and not 4. Most commands end before that, and longer ones go
// on at the usual pace.
func postponeFirstCollection() {
	usual := debug.SetGCPercent(600)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
