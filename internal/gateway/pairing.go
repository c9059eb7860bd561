package gateway

import (
	"cmp"
	"context"
	"slices"

	"openclaw/internal/host"
	"openclaw/internal/host/channels"
	"openclaw/internal/jsonedit"
)

var (
	pairingListFields = fields{"channel": jsonedit.String, "accountId": jsonedit.String}
	dismissFields     = fields{"channel!": jsonedit.String, "accountId!": jsonedit.String, "requestId!": jsonedit.String}
	approveFields     = fields{"channel!": jsonedit.String, "accountId!": jsonedit.String, "requestId!": jsonedit.String, "notify": jsonedit.Bool}
)

func senderOf(request channels.PairingRequest) string {
	return cmp.Or(request.Meta["senderId"], request.ID)
}

func (c *methodCall) listPairing(ctx context.Context) (any, *failure) {
	named, refused := c.namedChannels()
	accounts, requests, only := []object{}, []object{}, host.Trimmed(c.Params.Get("accountId"))
	for _, channel := range named {
		described, err := channel.Describe(ctx)
		if err != nil {
			return nil, unavailable(err.Error())
		}
		for _, id := range slices.DeleteFunc(described.AccountIDs, func(id string) bool { return only != "" && id != only }) {
			waiting, err := channels.PairingOf(c.generation.StateDir, channel.ID, id).Requests()
			if err != nil {
				return nil, unavailable(err.Error())
			}
			accounts = append(accounts, object{"channel": channel.ID, "channelLabel": described.Label, "accountId": id})
			for _, r := range waiting {
				requests = append(requests, object{
					"requestId": r.RequestID, "channel": channel.ID, "channelLabel": described.Label, "accountId": id, "senderId": senderOf(r), "metadata": r.Meta,
					"createdAt": r.CreatedAt, "lastSeenAt": r.LastSeenAt, "expiresAt": r.CreatedAt.Add(channels.PairingLifetime),
				})
			}
		}
	}
	limits := object{"pendingPerAccount": channels.MaxPairingRequests, "ttlMs": channels.PairingLifetime.Milliseconds()}
	return object{"accounts": accounts, "requests": requests, "limits": limits}, refused
}

// A pendingRequest is the one that a call names.
type pendingRequest struct {
	channels.PairingRequest
	channel *channels.Channel
	account string
	store   channels.Pairing
}

func (c *methodCall) pendingRequest(ctx context.Context) (pending pendingRequest, refused *failure) {
	if pending.channel, _, pending.account, refused = c.account(ctx); refused != nil {
		return pending, refused
	}
	pending.store = channels.PairingOf(c.generation.StateDir, pending.channel.ID, pending.account)
	waiting, err := pending.store.Requests()
	if err != nil {
		return pending, unavailable(err.Error())
	}
	at := slices.IndexFunc(waiting, func(r channels.PairingRequest) bool { return r.RequestID == host.Trimmed(c.Params.Get("requestId")) })
	if at < 0 {
		return pending, invalid("pending DM access request no longer exists")
	}
	pending.PairingRequest = waiting[at]
	return pending, nil
}

func (c *methodCall) approvePairing(ctx context.Context) (any, *failure) {
	pending, refused := c.pendingRequest(ctx)
	if refused != nil {
		return nil, refused
	}
	if err := pending.channel.Approve(ctx, pending.store, pending.PairingRequest); err != nil {
		return nil, unavailable(err.Error())
	}
	notification := "not-requested"
	if c.Params.Get("notify").IsTrue() {
		switch supported, err := pending.channel.NotifyApproval(ctx, pending.account, pending.PairingRequest); {
		case err != nil:
			notification = "failed"
			c.server.log("warn", pending.channel.ID+" failed to notify an approved sender: "+err.Error())
		case supported:
			notification = "sent"
		default:
			notification = "unsupported"
		}
	}
	return object{"requestId": pending.RequestID, "senderId": senderOf(pending.PairingRequest), "notification": notification}, nil
}

func (c *methodCall) dismissPairing(ctx context.Context) (any, *failure) {
	pending, refused := c.pendingRequest(ctx)
	if refused != nil {
		return nil, refused
	}
	if err := pending.store.Dismiss(pending.RequestID); err != nil {
		return nil, unavailable(err.Error())
	}
	return object{"requestId": pending.RequestID, "senderId": senderOf(pending.PairingRequest)}, nil
}
