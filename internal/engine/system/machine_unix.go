//go:build unix

package system

import "golang.org/x/sys/unix"

func describeKernel() kernel {
	var name unix.Utsname
	_ = unix.Uname(&name)
	return kernel{
		Type:     unix.ByteSliceToString(name.Sysname[:]),
		Release:  unix.ByteSliceToString(name.Release[:]),
		Version:  unix.ByteSliceToString(name.Version[:]),
		Machine:  unix.ByteSliceToString(name.Machine[:]),
		TotalMem: totalMemory(),
	}
}
