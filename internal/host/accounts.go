package host

import (
	"context"

	"openclaw/internal/jsonedit"
)

// startAccounts starts those of the channels that the user has asked for.
func (h *Host) startAccounts(ctx context.Context) {
	for _, channel := range h.Accounts.Channels {
		if h.mayConnect(channel.ID) {
			channel.StartAll(ctx)
		}
	}
}

func (h *Host) mayConnect(channel string) bool {
	return h.options.Connect || h.Project.Channels.Get(channel) != nil
}

// ChangeChannels gives the plugins an edited "channels" section, and restarts the accounts whose part of it differs.
func (h *Host) ChangeChannels(ctx context.Context, before, after *jsonedit.Value) {
	h.editedChannels.Store(after.CopyObject())
	h.tellEach(ctx, "plugin/host-config.ts", "replaceChannels", after)
	for _, channel := range h.Accounts.Channels {
		differs := func(key string) bool { return !jsonedit.Equal(before.Get(key), after.Get(key)) }
		if h.mayConnect(channel.ID) && (differs(channel.ID) || differs("defaults")) {
			channel.StopAll(ctx)
			channel.StartAll(ctx)
		}
	}
}
