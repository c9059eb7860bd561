package system

import (
	"cmp"
	"os"
	"os/user"
	"runtime"

	"openclaw/internal/engine/bridge"
)

// process is what is cheap to know about our own process, under Node's names.
type process struct {
	Platform string `json:"platform"`
	Arch     string `json:"arch"`
	ExecPath string `json:"execPath"`
	PID      int    `json:"pid"`
	PPID     int    `json:"ppid"`
	UID      int    `json:"uid"`
	GID      int    `json:"gid"`
	CPUs     int    `json:"cpus"`
}

// kernel is the operating system's account of itself. What it does not tell is left out.
type kernel struct {
	Type     string `json:"type,omitempty"`
	Release  string `json:"release,omitempty"`
	Version  string `json:"version,omitempty"`
	Machine  string `json:"machine,omitempty"`
	TotalMem uint64 `json:"totalmem,omitempty"`
}

func machineHandlers(environment func() map[string]string) bridge.Handlers {
	return bridge.Handlers{
		"process.describe": query(describeProcess),
		"process.env":      query(environment),
		"process.memory":   query(describeMemory),
		"os.kernel":        query(describeKernel),
		"os.libc":          query(describeLibc),
		"os.hostname":      func([]byte) (any, error) { return os.Hostname() },
		"os.user":          func([]byte) (any, error) { return user.Current() },
	}
}

func describeProcess() process {
	nodeNames := map[string]string{"windows": "win32", "amd64": "x64", "386": "ia32", "ppc64le": "ppc64"}
	executable, _ := os.Executable()
	return process{
		Platform: cmp.Or(nodeNames[runtime.GOOS], runtime.GOOS),
		Arch:     cmp.Or(nodeNames[runtime.GOARCH], runtime.GOARCH),
		ExecPath: executable,
		PID:      os.Getpid(),
		PPID:     os.Getppid(),
		UID:      os.Getuid(),
		GID:      os.Getgid(),
		CPUs:     runtime.NumCPU(),
	}
}

// describeMemory gives Go's figures, which leave out the engine's own heap.
func describeMemory() map[string]uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return map[string]uint64{"rss": stats.Sys - stats.HeapReleased, "heapTotal": stats.HeapSys, "heapUsed": stats.HeapAlloc, "external": 0, "arrayBuffers": 0}
}
