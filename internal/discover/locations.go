package discover

import "openclaw/internal/discover/hostconfig"

// Locations returns where the host keeps its files.
func (s *Snapshot) Locations() hostconfig.Locations { return s.locations }
