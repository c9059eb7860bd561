package probe

import (
	"errors"
	"io/fs"
	"os"

	"openclaw/internal/host/registry"
)

// An access is what a stage's plugins may touch.
type access int

const (
	// isolated allows no network, no other program, and no change outside a scratch folder.
	isolated access = iota
	// realAccess is for what the author has written or asked for.
	realAccess
)

func (r *runner) accessFor(p *probe) access {
	if p.spends && r.Providers || p.sends && r.Cases.input("channelTarget") != nil {
		return realAccess
	}
	return isolated
}

// isolate confines a load. If the state is meant to last, the load gets a copy of it, which the caller must remove.
func isolate(options *registry.Options) (stateCopy string, err error) {
	options.Engine.Confinement.Isolate = true
	lasting := options.StateDir
	if lasting == "" {
		return "", nil
	}
	if options.StateDir, err = os.MkdirTemp("", "openclaw-state-"); err != nil {
		return "", err
	}
	if err = os.CopyFS(options.StateDir, os.DirFS(lasting)); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return options.StateDir, err
}
