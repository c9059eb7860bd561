package gateway

import (
	"cmp"

	"openclaw/internal/engine"
	"openclaw/internal/host"
)

// Attached is a server in front of a host that its caller starts and stops.
type Attached struct{ *Server }

// Attach serves a running host on a free port.
func Attach(h *host.Host) (*Attached, error) {
	s, err := Listen(Options{})
	if err != nil {
		return nil, err
	}
	g := &generation{Host: h, latest: h.Project, timeout: h.Project.Engine.Limit(cmp.Or(h.Project.Engine.Timeout, engine.DefaultTimeout))}
	g.reloaded.Store(true)
	s.gate.open(g)
	return &Attached{s}, nil
}

// Close closes the port, and leaves the host running. It ignores nil.
func (a *Attached) Close() {
	if a != nil {
		a.gate.shut()
		a.Server.Close()
	}
}
