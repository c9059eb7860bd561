package probe

import (
	"slices"
	"strings"

	"openclaw/internal/host"
	"openclaw/internal/jsonedit"
	"openclaw/manifest/keys"
)

var channelMethods = []string{"registerChannel"}

// channelPath leads from the argument of registerChannel, which may be wrapped, to a part of the channel.
func channelPath(subject value, path ...string) []string {
	if subject.Get("plugin").Kind() == jsonedit.Object {
		return append([]string{"plugin"}, path...)
	}
	return path
}

func channelHaving(path ...string) func(value) bool {
	return func(subject value) bool { return subject.Get(channelPath(subject, path...)...).IsTruthy() }
}

func (t *trial) channelHas(path ...string) bool {
	return channelHaving(path...)(t.subject.Arg(0))
}

func (t *trial) adapter(path ...string) function {
	return function{strings.Join(path, "."), t.subject.Ref(0, channelPath(t.subject.Arg(0), path...)...)}
}

// target is where a probe's message goes. The default names no conversation.
func (t *trial) target() string {
	return t.input("channelTarget", `"openclaw-probe"`).Text()
}

// describe asks for the channel's part of the message tool, as the host does during a conversation.
func (t *trial) describe() value {
	return t.callSync(t.adapter("actions", "describeMessageTool"), object{
		"cfg": t.config(), "accountId": "default", "chatType": "direct", "currentChannelId": t.target(), "currentChannelProvider": t.subject.Names[0],
		"currentThreadTs": "1", "currentMessageId": "1", "sessionKey": host.DefaultSession, "sessionId": "probe-session", "agentId": host.DefaultAgent,
		"requesterSenderId": "probe-sender", "senderIsOwner": true,
	})
}

// contributions are the pieces of schema in a description, which may give one or a list.
func contributions(description value) []value {
	if one := description.Get("schema"); one.Kind() == jsonedit.Object {
		return []value{one}
	}
	return description.Get("schema").Items()
}

var receipt = shapeOf(`{type: "object", required: ["messageId"], properties: {messageId: {type: "string"}}}`)

var messageActions = strings.Fields(`addParticipant ban broadcast category-create category-delete category-edit channel-create channel-delete
	channel-edit channel-info channel-list channel-move conversation-open delete download-file edit emoji-list emoji-upload event-create event-list
	kick leaveGroup list-pins member-info permissions pin poll poll-vote react reactions read removeParticipant renameGroup reply role-add role-info
	role-remove search send sendAttachment sendWithEffect set-presence set-profile setGroupIcon sticker sticker-search sticker-upload thread-create
	thread-list thread-reply timeout topic-create topic-edit unpin unsend upload-file voice-status`)

func (t *trial) requireAction(name, where string) {
	if !slices.Contains(messageActions, name) {
		hint := ""
		if meant := keys.Nearest(name, messageActions); meant != "" {
			hint = "; did you mean " + meant + "?"
		}
		t.failf("%s names %q, which is no action of the message tool%s", where, name, hint)
	}
}
