package probe

import (
	"regexp"
	"slices"

	"openclaw/internal/diag"
)

var channelPoll = probe{
	name: "channel-poll", methods: channelMethods,
	applies: func(channel value) bool {
		return channelHaving("actions")(channel) || channelHaving("outbound", "sendPoll")(channel) || channelHaving("capabilities", "polls")(channel)
	},
	run: func(t *trial) string {
		canSend := t.channelHas("outbound", "sendPoll")
		isOffered := t.channelHas("actions", "describeMessageTool") && slices.Contains(t.describe().Get("actions").Strings(), "poll")
		if !canSend && !isOffered {
			if t.channelHas("capabilities", "polls") && !t.channelHas("actions", "handleAction") {
				t.failf("its capabilities promise polls, and it has neither handleAction nor outbound.sendPoll")
			}
			t.skipf("it offers no polls under this config")
		}
		if t.handlesPoll() {
			return "handleAction takes a poll"
		}
		if !canSend {
			t.failf("it offers polls, but handleAction does not take one and there is no outbound.sendPoll")
		}
		sent, err := t.attempt(t.adapter("outbound", "sendPoll"), object{
			"cfg": t.config(), "to": t.target(), "poll": object{"question": pollQuestion, "options": pollOptions, "maxSelections": 1},
		})
		t.tolerate("sendPoll", err, "channelTarget")
		t.expect("the receipt", sent, receipt)
		return "a poll goes to outbound.sendPoll"
	},
}

const pollQuestion = "Is this a test?"

var (
	pollOptions   = []string{"Yes", "No"}
	unknownAction = regexp.MustCompile(`(?i)(unsupported|unknown|unhandled)\b.*\b(action|poll)|(action|poll)\b.*\bnot (supported|implemented)`)
)

// handlesPoll is the host's first try. If that throws, the host never gets to sendPoll.
func (t *trial) handlesPoll() bool {
	if !t.channelHas("actions", "handleAction") {
		return false
	}
	if t.channelHas("actions", "supportsAction") && !t.callSync(t.adapter("actions", "supportsAction"), object{"action": "poll"}).IsTruthy() {
		return false
	}
	result, err := t.attempt(t.adapter("actions", "handleAction"), object{
		"channel": t.subject.Names[0], "action": "poll", "cfg": t.config(), "dryRun": t.input("channelTarget", "") == nil,
		"params": object{"to": t.target(), "pollQuestion": pollQuestion, "pollOption": pollOptions},
	})
	if err != nil && unknownAction.MatchString(diag.From(err, "").Message) {
		t.failf("handleAction throws for a poll, which therefore never reaches outbound.sendPoll; return null, or add supportsAction")
	}
	t.tolerate("handleAction", err, "channelTarget")
	return result.IsTruthy()
}
