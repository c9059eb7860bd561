package host

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// maxCommandArgs is where the host cuts a command's arguments.
const maxCommandArgs = 4096

// RunChatCommand answers a message such as "/weather Oslo" from the owner, and returns the reply. With no channel
// given, it comes over one that the command serves.
func (h *Host) RunChatCommand(ctx context.Context, message, channel string) (*jsonedit.Value, error) {
	name := append(strings.Fields(message[1:]), "")[0]
	args := strings.TrimSpace(strings.TrimSpace(message[1:])[len(name):])
	registration, err := h.chatCommand(name)
	if err != nil {
		return nil, err
	}
	command := registration.Arg(0)
	channels := command.Get("channels").Strings()
	channel = cmp.Or(channel, append(channels, "webchat")[0])
	switch {
	case args != "" && !command.Get("acceptsArgs").IsTruthy():
		return nil, diag.Errorf("command-not-matched", "/%s takes no arguments, so OpenClaw would pass this message to the agent", name).
			At(registration.Position()).WithFix("Set acceptsArgs: true.")
	case len(channels) > 0 && !slices.ContainsFunc(channels, func(served string) bool { return strings.EqualFold(served, channel) }):
		return nil, diag.Errorf("command-not-matched", "/%s serves only %s", name, strings.Join(channels, ", ")).At(registration.Position())
	}
	given := map[string]any{
		"senderId": "user-1", "channel": channel, "channelId": channel, "isAuthorizedSender": true, "accountId": "default", "from": "user-1", "to": "chat-1",
		"agentId": DefaultAgent, "sessionKey": DefaultSession, "commandBody": message, "config": registration.Plugin.HostConfig,
		"requestConversationBinding":    engine.Resolving(map[string]any{"status": "error", "message": "This command cannot bind the current conversation."}),
		"detachConversationBinding":     engine.Resolving(map[string]any{"removed": false}),
		"getCurrentConversationBinding": engine.Resolving(nil),
	}
	if args != "" {
		given["args"] = sanitized(args)
	}
	if command.Get("requiredScopes").Len() > 0 || command.Get("exposeSenderIsOwner").IsTrue() && registration.Plugin.Trusted {
		given["senderIsOwner"], given["assertOwnerCurrent"] = true, engine.Answering(engine.Undefined{})
	}
	returned, err := registration.Invoke(ctx, engine.Invocation{Function: registration.Ref(0, "handler"), Args: []any{given}})
	if err != nil {
		return nil, err
	}
	if returned.Value.Kind() != jsonedit.Object {
		h.Report(diag.Warningf("no-reply", "the handler returned no object, so OpenClaw would send no reply").At(registration.Position()).WithFix("Return { text }."))
		return jsonedit.NewObject(), nil
	}
	return returned.Value, nil
}

func (h *Host) chatCommand(typed string) (*registry.Registration, error) {
	var known []string
	for _, spelling := range []string{typed, strings.ReplaceAll(typed, "_", "-"), strings.ReplaceAll(typed, "-", "_")} {
		known = nil
		for _, registration := range h.Of("registerCommand") {
			names := slices.Clone(registration.Names)
			for _, alias := range registration.Arg(0).Get("nativeNames").Members() {
				names = append(names, alias.Text())
			}
			if slices.ContainsFunc(names, func(name string) bool { return name != "" && strings.EqualFold(name, spelling) }) {
				return registration, nil
			}
			known = append(known, "/"+names[0])
		}
	}
	return nil, Suggest(diag.Errorf("unknown-command", "no command /%s is registered", typed), "/"+typed, "chat commands", known)
}

func sanitized(args string) string {
	letters := []rune(args)
	return string(slices.DeleteFunc(letters[:min(len(letters), maxCommandArgs)], func(r rune) bool {
		return r <= unicode.MaxASCII && unicode.IsControl(r) && r != '\t' && r != '\n'
	}))
}
