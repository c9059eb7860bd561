package probe

var channelSend = probe{
	name: "channel-send", methods: channelMethods, sends: true, applies: channelHaving("outbound", "sendText"),
	run: func(t *trial) string {
		if t.input("channelTarget", "") == nil {
			t.skipForInput("channelTarget", "it would send a message")
		}
		t.expect("the receipt", t.call(t.adapter("outbound", "sendText"), object{"cfg": t.config(), "to": t.target(), "text": "A test message."}), receipt)
		return "it sends a message and gives its id"
	},
}
