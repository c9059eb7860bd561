package probe

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/schema"
)

var turnCommand = probe{
	name: "turn-command", methods: []string{"registerCommand"},
	parts: func(t *trial) []string { return t.subject.Names[:1] },
	run: func(t *trial) string {
		bare := judged(func() string { return t.sendCommand("") })
		if bare.status == Fail || !t.has("acceptsArgs") {
			panic(bare)
		}
		t.stage.beginStep()
		// It is enough that one of the two gets a reply, as long as neither fails.
		if withArgs := judged(func() string { return t.sendCommand(schema.MadeUpText("")) }); withArgs.status != Skipped {
			panic(withArgs)
		}
		panic(bare)
	},
}

func (t *trial) sendCommand(args string) string {
	ctx, stop := t.patiently()
	defer stop()
	var reply value
	var err error
	message := strings.TrimSpace("/" + t.part + " " + args)
	reported := t.stage.reportedDuring(func() { reply, err = t.stage.RunChatCommand(ctx, message, "") })
	if err != nil {
		t.note("handler", []any{message}, nil, err)
		t.refused(message, diag.From(err, "plugin-threw"), args != "")
	}
	if at := slices.IndexFunc(reported, func(problem *diag.Diagnostic) bool { return problem.Code == host.NoReply }); at >= 0 {
		t.failf("%s: %s\n%s", message, reported[at].Message, reported[at].Fix)
	}
	if reply.Len() == 0 {
		t.skipf("%s has nothing to say", message)
	}
	return "it replies in the right form"
}
