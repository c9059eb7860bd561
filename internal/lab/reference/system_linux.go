package reference

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// rerunOffline runs this program again in a new network namespace and returns its exit code.
func rerunOffline(variable string) (int, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	command := exec.Command(self, os.Args[1:]...)
	command.Env = append(os.Environ(), variable)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		// The user keeps their own id, because OpenClaw refuses a plugin that someone else owns.
		command.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		command.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	if err := command.Start(); err != nil {
		return 0, fmt.Errorf("the real OpenClaw is only run without a network, and this system refuses a network namespace; allow unprivileged user namespaces: %w", err)
	}
	// Ctrl-C reaches the copy too. Outliving it lets the caller remove the scratch folder.
	signal.Ignore(os.Interrupt)
	if err := command.Wait(); !command.ProcessState.Exited() {
		return 0, err
	}
	return command.ProcessState.ExitCode(), nil
}

// startLoopback brings up the loopback interface, which is down in a new namespace.
func startLoopback() error {
	if err := requireOffline(); err != nil {
		return err
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request); err != nil {
		return fmt.Errorf("cannot start loopback in the network namespace: %w", err)
	}
	return nil
}

// lockFolder waits until no other process holds the folder.
func lockFolder(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = folder.Close() }
	if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX); err != nil {
		unlock()
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	}
	return unlock, nil
}
