package discover

import "openclaw/internal/project/hostconfig"

// Locations returns where the host keeps its files.
func (s *Snapshot) Locations() hostconfig.Locations { return s.locations }

// IsShipped reports whether the plugin is part of the installed OpenClaw itself.
func (p *Plugin) IsShipped() bool { return p.place.shipped }
