//go:build unix && !linux

package quickjs

func preferLargePages([]byte) {}
