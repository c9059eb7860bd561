//go:build unix

package node

import (
	"os/exec"
	"syscall"
)

// A family is a process group. Should we die first, the script sees its stdin close and kills the group itself.
type family struct{ group int }

func startFamily(command *exec.Cmd) (*family, error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return &family{command.Process.Pid}, nil
}

func (f *family) kill() {
	_ = syscall.Kill(-f.group, syscall.SIGKILL)
}
