package engine

import (
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/confine"
)

// Confinement is what a session is kept from, on either engine.
type Confinement = confine.Policy

// obstructed notes something outside the plugin that stood in its way.
func (s *Session) obstructed(obstacle string) {
	s.lastObstacle.Store(&obstacle)
	if s.options.Obstructed != nil {
		s.options.Obstructed(obstacle)
	}
}

// mentionObstacle helps with a load that may have failed for want of a hidden file.
func (s *Session) mentionObstacle(problem *diag.Diagnostic) {
	if obstacle := s.lastObstacle.Load(); obstacle != nil && problem.Fix == "" {
		problem.Fix = "While the plugin is only loaded, " + *obstacle + ". Read files outside the project in a tool, a hook or a service."
	}
}

// admitModule keeps an import from reading what is hidden.
func (s *Session) admitModule(specifier, file string) error {
	if s.guard.AdmitModule(file, filepath.IsAbs(withoutFileScheme(specifier))) {
		return nil
	}
	return diag.Errorf("module-not-found", "Cannot find module '%s': it is in your home folder, outside the plugin's project", specifier).
		WithFix("Move the file into the project.")
}

type placeRequest struct {
	Path string
	Use  confine.Use
}

type refusalRequest struct{ Code, Action string }

// guardHandlers serve the host script's guards around Node's own modules.
func (s *Session) guardHandlers() bridge.Handlers {
	return bridge.Handlers{
		"guard.policy": func([]byte) (any, error) {
			policy := map[string]bool{"hidesHome": s.guard.HideHome, "isolates": s.guard.Isolate, "watches": s.options.Obstructed != nil}
			if hook := s.options.HTTP; hook != nil && s.live != nil {
				policy["hooksRequests"], policy["mocks"], policy["keepsBodies"] = true, hook.Mocks != nil, hook.KeepsBodies
			}
			return policy, nil
		},
		"guard.place":    bridge.Handle(func(r placeRequest) (string, error) { return s.guard.Place(r.Path, r.Use) }),
		"guard.refuse":   bridge.Handle(func(r refusalRequest) (any, error) { return nil, s.guard.Refuse(r.Code, r.Action) }),
		"guard.obstacle": bridge.Handle(func(obstacle string) (any, error) { s.obstructed(obstacle); return nil, nil }),
	}
}
