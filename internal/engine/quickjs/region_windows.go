package quickjs

import "golang.org/x/sys/windows"

// reserve takes address space anywhere, since images are not kept between runs here.
func reserve(_, size uintptr, _ bool) (uintptr, error) {
	return windows.VirtualAlloc(0, size, windows.MEM_RESERVE, windows.PAGE_NOACCESS)
}

func commit(address, size uintptr) error {
	_, err := windows.VirtualAlloc(address, size, windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func decommit(address, size uintptr) error {
	return windows.VirtualFree(address, size, windows.MEM_DECOMMIT)
}
