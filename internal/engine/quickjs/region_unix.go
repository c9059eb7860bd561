//go:build unix

package quickjs

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func mapNothing(address, size uintptr, flags int) (uintptr, error) {
	mapped, err := unix.MmapPtr(-1, 0, unsafe.Pointer(at[byte](address)), size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON|flags)
	return uintptr(mapped), err
}

// reserve takes address space: at the wanted place if that is free, and else anywhere.
func reserve(wanted, size uintptr, isBusy bool) (uintptr, error) {
	base, err := mapNothing(wanted, size, 0)
	if err == nil && isBusy {
		preferLargePages(bytesAt(base, size))
	}
	return base, err
}

func commit(address, size uintptr) error {
	return unix.Mprotect(bytesAt(address, size), unix.PROT_READ|unix.PROT_WRITE)
}

func decommit(address, size uintptr) error {
	_, err := mapNothing(address, size, unix.MAP_FIXED)
	return err
}
