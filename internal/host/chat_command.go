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
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// maxCommandArgs is where the host cuts a command's arguments.
const maxCommandArgs = 4096

// RunChatCommand answers a message such as "/weather Oslo" from the owner, and returns the reply. With no channel
// given, it comes over one that the command serves.
func (h *Host) RunChatCommand(ctx context.Context, message, channel string) (*jsonedit.Value, error) {
	name, _ := splitCommand(message)
	registration, err := h.chatCommand(name)
	if err != nil {
		return nil, err
	}
	sent := turn.FromOwner(message)
	sent.Channel, sent.From, sent.To = cmp.Or(channel, append(registration.Arg(0).Get("channels").Strings(), "")[0]), "user-1", "chat-1"
	t := h.newTurn(sent, turn.Delivery{})
	if err := t.checkMatch(registration); err != nil {
		return nil, err
	}
	h.options.Sessions.edit(t.SessionKey, func(s *session) { t.sessionID = s.ID })
	return t.callCommand(ctx, registration)
}

// splitCommand returns no name for a text that is no command.
func splitCommand(text string) (name, args string) {
	rest, isCommand := strings.CutPrefix(strings.TrimSpace(text), "/")
	if end := strings.IndexFunc(rest+" ", unicode.IsSpace); isCommand {
		return rest[:end], strings.TrimSpace(rest[end:])
	}
	return "", ""
}

// authorize applies commands.ownerAllowFrom and commands.allowFrom over the channel's own verdict.
func (t *conversationTurn) authorize() {
	names := func(list value, wildcard bool) bool {
		return slices.ContainsFunc(list.Items(), func(item value) bool {
			entry := cmp.Or(Trimmed(item), item.String())
			return wildcard && entry == "*" || entry == t.From || t.SenderID != "" && strings.TrimPrefix(entry, t.Channel+":") == t.SenderID
		})
	}
	owners, allowed := t.Config().Get("commands", "ownerAllowFrom"), t.Config().Get("commands", "allowFrom")
	isOperator := t.IsOwner
	t.IsOwner = t.IsOwner || names(owners, false)
	switch list := allowed.Get(t.Channel).Or(allowed.Get("*")); {
	case isOperator:
		t.Authorized = true
	case list != nil:
		t.Authorized = names(list, true)
	case slices.ContainsFunc(owners.Items(), func(owner value) bool { return Trimmed(owner) != "*" }):
		t.Authorized = t.Authorized && t.IsOwner
	}
}

// resetCommand recognises /new and /reset, and returns the text after them.
func (t *conversationTurn) resetCommand() (reason, tail string) {
	name, args := splitCommand(t.CommandText)
	if name = strings.ToLower(name); t.Entry == turn.ViaChannel && (name == "new" || name == "reset") {
		return name, args
	}
	return "", ""
}

// runCommand lets a plugin's command answer. A message that matches none goes on to the agent.
func (t *conversationTurn) runCommand(ctx context.Context) (replies []turn.Reply, isHandled bool) {
	name, _ := splitCommand(t.CommandText)
	registration, err := t.chatCommand(name)
	if err != nil || t.Entry == turn.ViaAgent || t.checkMatch(registration) != nil {
		return nil, false
	}
	command := registration.Arg(0)
	if !t.Authorized && !command.Get("requireAuth").IsFalse() || !t.IsOwner && command.Get("requiredScopes").Len() > 0 {
		return notice("You are not allowed to use this command."), true
	}
	reply, err := t.callCommand(ctx, registration)
	if t.reportIn(ctx, err); err != nil {
		return notice("The command failed."), true
	}
	return finalReplies(reply.CopyObject().Set("continueAgent", nil)), !reply.Get("continueAgent").IsTrue()
}

func (t *conversationTurn) checkMatch(registration *registry.Registration) error {
	name, args := splitCommand(t.CommandText)
	switch channels := registration.Arg(0).Get("channels").Strings(); {
	case args != "" && !registration.Arg(0).Get("acceptsArgs").IsTruthy():
		return diag.Errorf("command-not-matched", "/%s takes no arguments, so OpenClaw would pass this message to the agent", name).
			At(registration.Position()).WithFix("Set acceptsArgs: true.")
	case len(channels) > 0 && !slices.ContainsFunc(channels, func(served string) bool { return strings.EqualFold(served, t.Channel) }):
		return diag.Errorf("command-not-matched", "/%s serves only %s", name, strings.Join(channels, ", ")).At(registration.Position())
	}
	return nil
}

func (t *conversationTurn) callCommand(ctx context.Context, registration *registry.Registration) (value, error) {
	_, args := splitCommand(t.CommandText)
	given := present(object{
		"senderId": t.SenderID, "channel": t.Channel, "channelId": t.Channel, "isAuthorizedSender": t.Authorized, "accountId": t.AccountID, "from": t.From, "to": t.To,
		"agentId": t.AgentID, "sessionKey": t.SessionKey, "sessionId": t.sessionID, "messageThreadId": t.ThreadID,
		"commandBody": t.CommandText, "args": sanitized(args), "config": registration.Plugin.HostConfig,
		"requestConversationBinding":    engine.Resolving(object{"status": "error", "message": "This command cannot bind the current conversation."}),
		"detachConversationBinding":     engine.Resolving(object{"removed": false}),
		"getCurrentConversationBinding": engine.Resolving(nil),
	})
	if command := registration.Arg(0); command.Get("requiredScopes").Len() > 0 || command.Get("exposeSenderIsOwner").IsTrue() && registration.Plugin.Trusted {
		given["senderIsOwner"], given["assertOwnerCurrent"] = t.IsOwner, engine.Answering(engine.Undefined{})
	}
	returned, err := registration.Invoke(ctx, engine.Invocation{Function: registration.Ref(0, "handler"), Args: []any{given}})
	if err != nil {
		return nil, err
	}
	if fault := replyFault(returned.Value); fault != "" {
		t.reportIn(ctx, diag.Warningf(NoReply, "the handler returned %s, so OpenClaw would send no reply", fault).At(registration.Position()).WithFix("Return { text }."))
	}
	return returned.Value.CopyObject(), nil
}

// NoReply is the code of the warning about a command whose answer reaches nobody.
const NoReply = "no-reply"

// replyKeys are those of which a command's answer needs one to have any effect.
var replyKeys = []string{"text", "mediaUrl", "mediaUrls", "presentation", "interactive", "channelData", "location", "continueAgent", "suppressReply"}

// replyFault describes an answer that is in the wrong form, or returns "".
func replyFault(reply value) string {
	switch text := reply.Get("text"); {
	case reply.Kind() != jsonedit.Object:
		return "no object"
	case text.Kind() > jsonedit.Null && text.Kind() != jsonedit.String:
		return "a text that is no string"
	case reply.Len() > 0 && !slices.ContainsFunc(replyKeys, func(key string) bool { return reply.Get(key) != nil }):
		return "an object with no text"
	}
	return ""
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
