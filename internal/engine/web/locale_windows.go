package web

import (
	"syscall"
	"unsafe"
)

func systemLocaleName() string {
	const maxNameLength = 85
	var name [maxNameLength]uint16
	// A failure leaves the name empty, which means an undetermined locale.
	_, _, _ = syscall.NewLazyDLL("kernel32.dll").NewProc("GetUserDefaultLocaleName").Call(uintptr(unsafe.Pointer(&name[0])), maxNameLength)
	return syscall.UTF16ToString(name[:])
}
