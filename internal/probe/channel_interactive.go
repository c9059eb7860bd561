package probe

import (
	"strings"

	"openclaw/internal/engine"
)

var channelInteractive = probe{
	name: "channel-interactive", methods: []string{"registerInteractiveHandler"},
	run: func(t *trial) string {
		channel, _, _ := strings.Cut(t.subject.Names[0], ":")
		answer, err := t.attempt(t.member("handler"), t.buttonPress(channel))
		t.tolerate("the handler", err, "buttonPayload")
		if t.expect("the answer", answer, buttonAnswer).Get("submitText") == nil {
			return "it answers a press in the right form"
		}
		if channel != "telegram" {
			t.failf("only Telegram takes submitText, so on %s the text is lost", channel)
		}
		if answer.Get("handled").IsFalse() {
			t.failf("submitText is dropped from an answer that says handled: false")
		}
		return "it submits " + answer.Get("submitText").String() + " as an inbound message"
	},
}

var buttonAnswer = shapeOf(`{type: ["object", "null"], properties: {handled: {type: "boolean"}, submitText: {type: "string", pattern: "\\S"}}}`)

// buttonPress has Telegram's callback, and the interaction that other channels give in its place.
func (t *trial) buttonPress(channel string) object {
	namespace, payload := t.text("namespace"), t.input("buttonPayload", `"probe"`).Text()
	press := object{"kind": "button", "data": namespace + ":" + payload, "namespace": namespace, "payload": payload, "messageId": 1, "chatId": "1"}
	respond := object{}
	for name := range strings.FieldsSeq("acknowledge reply followUp editMessage editButtons clearButtons clearComponents deleteMessage") {
		respond[name] = engine.Resolving(engine.Undefined{})
	}
	return object{
		"channel": channel, "accountId": "default", "callbackId": "1", "interactionId": "1", "conversationId": "1", "senderId": "1", "isGroup": false, "isForum": false,
		"auth": object{"isAuthorizedSender": true}, "callback": press, "interaction": press, "respond": respond,
		"getCurrentConversationBinding": engine.Resolving(nil), "detachConversationBinding": engine.Resolving(object{"removed": false}),
		"requestConversationBinding": engine.Resolving(object{"status": "error", "message": "there is no conversation"}),
	}
}
