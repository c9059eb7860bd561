package project

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// withChannels puts Channels into the config, and keys it by channel if it is not yet.
func (p *Project) withChannels(snapshot *discover.Snapshot) (*discover.Snapshot, error) {
	var declared []string
	for _, plugin := range snapshot.Plugins() {
		declared = append(declared, plugin.Channels...)
	}
	isKeyed := p.Channels.Len() > 0
	for key, section := range p.Channels.Members() {
		isKeyed = isKeyed && slices.Contains(declared, key) && section.Kind() == jsonedit.Object
	}
	switch {
	case len(declared) == 0:
		return nil, diag.Errorf("usage", "--channel-config needs a plugin whose manifest lists a channel")
	case !isKeyed && len(declared) > 1:
		return nil, diag.Errorf("usage", "--channel-config must say which channel it is for: %s", strings.Join(declared, ", ")).
			WithFix(`Write it as {%q: {...}}.`, declared[0])
	case !isKeyed:
		p.Channels = jsonedit.NewObject().Set(declared[0], p.Channels)
	}
	return snapshot.With("", discover.Override{Channels: p.Channels}).WithChannelsChecked()
}

// CheckChannels holds the host's channel config to the plugins' schemas, and fills in their defaults.
func (p *Project) CheckChannels() error {
	snapshot, err := p.Snapshot.WithChannelsChecked()
	if err == nil {
		p.choose(snapshot, snapshot.Plugins())
	}
	return err
}
