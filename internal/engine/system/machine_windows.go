package system

import (
	"fmt"

	"golang.org/x/sys/windows"
)

func describeKernel() kernel {
	version := windows.RtlGetVersion()
	return kernel{Type: "Windows_NT", Release: fmt.Sprintf("%d.%d.%d", version.MajorVersion, version.MinorVersion, version.BuildNumber)}
}
