package gateway

import (
	"context"
	"slices"

	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

// Update follows an edit of the config. If only channels have changed, their accounts restart and all else runs on,
// and the result is nil. Any other edit is a Load.
func (s *Server) Update(ctx context.Context, p *project.Project) (*registry.Running, error) {
	p, err := p.WithSecrets()
	if err != nil {
		return nil, err
	}
	if s.changeChannels(ctx, p) {
		return nil, nil
	}
	return s.Load(ctx, p)
}

func (s *Server) changeChannels(ctx context.Context, p *project.Project) bool {
	s.swapping.Lock()
	defer s.swapping.Unlock()
	g := s.gate.peek()
	if g == nil {
		return false
	}
	before, after := g.latest.Snapshot.HostConfig(), p.Snapshot.HostConfig()
	isNew := func(plugin *discover.Plugin) bool {
		return !slices.ContainsFunc(g.Alive(), func(loaded *registry.Loaded) bool { return loaded.ID == plugin.ID })
	}
	if slices.ContainsFunc(p.Plugins, isNew) || !p.Snapshot.SameButForChannels(g.latest.Snapshot) {
		return false
	}
	g.latest = p
	g.ChangeChannels(ctx, before.Get("channels"), after.Get("channels"))
	return true
}
