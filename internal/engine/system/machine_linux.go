package system

import "golang.org/x/sys/unix"

func totalMemory() uint64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info)
	return uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // It is narrower on 32-bit machines.
}
