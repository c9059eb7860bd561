package host

import (
	"context"
	"fmt"
	"slices"

	"openclaw/internal/engine"
	"openclaw/internal/host/channels"
	"openclaw/internal/host/hooks"
	"openclaw/internal/host/registry"
)

// channelServices answer the host script's channels folder, which takes the place of the SDK's seam.
func (h *Host) channelServices() map[string]apiService {
	return map[string]apiService{
		"channels.log":                positional(func(args []value) (any, error) { h.Log(args[0].Text(), args[1].Text()); return nil, nil }),
		"channels.hasHooks":           positional(func(args []value) (any, error) { return h.hasHandlers(args[0].Text()), nil }),
		"channels.turn":               {async: true, run: h.turnForChannel},
		"channels.sessionUpdatedAt":   positional(h.sessionUpdatedAt),
		"channels.recordSession":      positional(h.recordInbound),
		"channels.fire":               {async: true, run: h.fireForChannel},
		"channels.addRoute":           {run: h.addRoute},
		"channels.addRouteOnceLoaded": {async: true, run: h.addRoute},
		"channels.removeRoute":        {run: h.removeRoute},
		"channels.allowFrom":          positional(func(args []value) (any, error) { return h.pairingOf(args[0]).AllowFrom() }),
		"channels.setAllowed":         positional(h.setAllowed),
		"channels.requestPairing":     positional(h.requestPairing),
	}
}

// positional is a service that only our own script calls, always with all its arguments.
func positional(run func(args []value) (any, error)) apiService {
	return apiService{run: func(_ context.Context, _ *registry.Loaded, call engine.ServiceCall) (any, error) {
		return run(call.Args.Items())
	}}
}

func (h *Host) hasHandlers(hook string) bool {
	return slices.ContainsFunc(h.Of("on"), func(handler *registry.Registration) bool { return handler.Names[0] == hook })
}

func (h *Host) fireForChannel(ctx context.Context, _ *registry.Loaded, call engine.ServiceCall) (any, error) {
	args, about := call.Args.Items(), object{}
	for key, member := range args[2].Members() {
		about[key] = member
	}
	if _, isKnown := hooks.Table[args[0].Text()]; !isKnown {
		return nil, fmt.Errorf("there is no hook %s", args[0].Text())
	}
	return h.Fire(ctx, Firing{Hook: args[0].Text(), Event: args[1], Context: about}).Result, nil
}

// addRoute answers with the reason for a refusal, or "".
func (h *Host) addRoute(_ context.Context, plugin *registry.Loaded, call engine.ServiceCall) (any, error) {
	route := call.Args.Items()[0]
	if err := h.AddRoute(plugin, int(route.Get("held").Number()), route.Get("args"), route.Get("stack").Text()); err != nil {
		return err.Error(), nil
	}
	return "", nil
}

func (h *Host) removeRoute(_ context.Context, plugin *registry.Loaded, call engine.ServiceCall) (any, error) {
	h.RemoveRoute(plugin, int(call.Args.Items()[0].Number()))
	return nil, nil
}

func (h *Host) pairingOf(account value) channels.Pairing {
	return channels.PairingOf(h.StateDir, account.Get("channel").Text(), account.Get("accountId").Text())
}

func (h *Host) setAllowed(args []value) (any, error) {
	changed, senders, err := h.pairingOf(args[0]).SetAllowed(Trimmed(args[1]), args[2].IsTrue())
	return object{"changed": changed, "allowFrom": senders}, err
}

func (h *Host) requestPairing(args []value) (any, error) {
	meta := map[string]string{}
	for key, member := range args[2].Members() {
		if Trimmed(member) != "" {
			meta[key] = Trimmed(member)
		}
	}
	request, created, err := h.pairingOf(args[0]).Request(args[1].Text(), meta)
	if created && err == nil {
		h.Log("info", fmt.Sprintf("%q asks to pair on %s; approve the request %s with channels.pairing.approve, or add the sender to allowFrom",
			request.ID, args[0].Get("channel").Text(), request.RequestID))
	}
	return object{"code": request.Code, "created": created}, err
}
