package probe

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
)

var channelPoll = probe{
	name: "channel-poll", methods: channelMethods, sends: true,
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

var pollOptions = []string{"Yes", "No"}

// handlesPoll is the host's first try. If that throws, the host never gets to sendPoll.
func (t *trial) handlesPoll() bool {
	if !t.channelHas("actions", "handleAction") {
		return false
	}
	if t.channelHas("actions", "supportsAction") && !t.callSync(t.adapter("actions", "supportsAction"), object{"action": "poll"}).IsTruthy() {
		return false
	}
	result, err := t.act("poll", t.input("channelTarget", "") == nil)
	if err != nil && t.refusesAsUnknown(err) {
		t.failf("handleAction throws for a poll, which therefore never reaches outbound.sendPoll; return null, or add supportsAction")
	}
	t.tolerate("handleAction", err, "channelTarget")
	return result.IsTruthy()
}

func (t *trial) act(action string, dryRun bool) (value, error) {
	return t.attempt(t.adapter("actions", "handleAction"), object{
		"channel": t.subject.Names[0], "action": action, "cfg": t.config(), "dryRun": dryRun,
		"params": object{"to": t.target(), "pollQuestion": pollQuestion, "pollOption": pollOptions},
	})
}

// refusesAsUnknown reports whether a poll fails at the place where an action that does not exist fails, and one that
// the channel offers does not. It asks an isolated copy of the plugin, so that the other actions have no effect.
func (t *trial) refusesAsUnknown(ofPoll error) bool {
	if !t.channelHas("actions", "describeMessageTool") {
		return false
	}
	offered := slices.DeleteFunc(t.describe().Get("actions").Strings(), func(action string) bool { return action == "poll" })
	apart := &trial{ctx: t.ctx, runner: t.runner, stage: t.fresh(registry.Full, isolated)}
	for _, channel := range apart.stage.Of(channelMethods...) {
		if channel.Names[0] == t.subject.Names[0] {
			apart.subject = channel
		}
	}
	failsAlike := func(action string) bool {
		_, err := apart.act(action, true)
		return err != nil && diag.From(err, "").Position == diag.From(ofPoll, "").Position
	}
	return apart.subject != nil && failsAlike("openclaw-probe") && slices.ContainsFunc(offered, func(action string) bool { return !failsAlike(action) })
}
