// Command openclaw is a toolkit for people who write OpenClaw plugins.
package main

import (
	"os"

	"openclaw/commands"
)

func main() {
	os.Exit(commands.Run(commands.Options{Args: os.Args[1:], Stdout: os.Stdout, Stderr: os.Stderr}))
}
