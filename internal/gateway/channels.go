package gateway

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"openclaw/internal/host"
	"openclaw/internal/host/channels"
	"openclaw/internal/jsonedit"
)

var (
	accountFields = fields{"channel!": jsonedit.String, "accountId": jsonedit.String}
	statusFields  = fields{"channel": jsonedit.String, "probe": jsonedit.Bool, "timeoutMs": jsonedit.Number}
)

// account finds the one that a call names, or else the channel's default.
func (c *methodCall) account(ctx context.Context) (channel *channels.Channel, described channels.Description, id string, refused *failure) {
	if channel = c.generation.Accounts.Find(strings.ToLower(host.Trimmed(c.Params.Get("channel")))); channel == nil {
		return nil, described, "", invalid("invalid %s channel", c.Method)
	}
	described, err := channel.Describe(ctx)
	if err != nil {
		return nil, described, "", unavailable(err.Error())
	}
	return channel, described, cmp.Or(host.Trimmed(c.Params.Get("accountId")), described.DefaultAccountID), nil
}

func (c *methodCall) startAccount(ctx context.Context) (any, *failure) {
	channel, described, id, refused := c.account(ctx)
	if refused != nil {
		return nil, refused
	}
	if !described.Starts {
		return nil, invalid("channel %s does not support start", channel.ID)
	}
	skipped, err := channel.Start(ctx, id)
	if err != nil {
		return nil, unavailable(err.Error())
	}
	outcome := object{"status": "handed-off"}
	if skipped != "" {
		outcome = object{"status": "skipped", "reason": skipped}
	}
	return object{"channel": channel.ID, "accountId": id, "started": skipped == "", "outcome": outcome}, nil
}

func (c *methodCall) stopAccount(ctx context.Context) (any, *failure) {
	channel, _, id, refused := c.account(ctx)
	if refused != nil {
		return nil, refused
	}
	channel.Stop(ctx, id)
	return object{"channel": channel.ID, "accountId": id, "stopped": true}, nil
}

// namedChannels are all of them, unless the call names one.
func (c *methodCall) namedChannels() ([]*channels.Channel, *failure) {
	id := strings.ToLower(host.Trimmed(c.Params.Get("channel")))
	if id == "" {
		return c.generation.Accounts.Channels, nil
	}
	if channel := c.generation.Accounts.Find(id); channel != nil {
		return []*channels.Channel{channel}, nil
	}
	return nil, invalid("unknown channel: %s", id)
}

func (c *methodCall) channelStatus(ctx context.Context) (any, *failure) {
	named, refused := c.namedChannels()
	order, labels, accounts, defaults := []string{}, object{}, object{}, object{}
	for _, channel := range named {
		described, err := channel.Describe(ctx)
		statuses := make([]*jsonedit.Value, len(described.AccountIDs))
		for i := 0; i < len(statuses) && err == nil; i++ {
			statuses[i], err = channel.Status(ctx, described.AccountIDs[i])
		}
		if err != nil {
			return nil, unavailable(err.Error())
		}
		order = append(order, channel.ID)
		labels[channel.ID], accounts[channel.ID], defaults[channel.ID] = described.Label, statuses, described.DefaultAccountID
	}
	return object{"ts": time.Now().UnixMilli(), "channelOrder": order, "channelLabels": labels, "channelAccounts": accounts, "channelDefaultAccountId": defaults}, refused
}

// serveReadiness is negative while plugins load, and while an account that should run is down.
func (s *Server) serveReadiness(x *exchange) {
	failing := []string{"startup"}
	if g := s.gate.peek(); g != nil {
		failing = g.Accounts.Failing()
	}
	status := http.StatusOK
	if len(failing) > 0 {
		status = http.StatusServiceUnavailable
	}
	x.sendJSON(status, object{"ready": len(failing) == 0, "failing": failing, "uptimeMs": time.Since(s.began).Milliseconds()})
}
