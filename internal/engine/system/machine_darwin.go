package system

import "golang.org/x/sys/unix"

func totalMemory() uint64 {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return bytes
}
