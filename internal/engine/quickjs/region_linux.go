package quickjs

import "golang.org/x/sys/unix"

// preferLargePages spares a short run a fault for every 4 KiB that it touches.
func preferLargePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
}
