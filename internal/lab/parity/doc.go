// Package parity compares our binary with the real OpenClaw, with one test file for each command.
// The tests need the build tag `parity`: run `make parity`.
package parity
