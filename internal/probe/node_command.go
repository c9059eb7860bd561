package probe

import (
	"cmp"
	"encoding/json"

	"openclaw/internal/jsonedit"
)

var nodeCommand = probe{
	name: "node-command", methods: []string{"registerNodeHostCommand"}, withoutServices: true,
	run: func(t *trial) string {
		about := object{"config": t.config(), "env": probing.At("env")}
		if t.has("prepare") {
			t.call(t.member("prepare"), about)
		}
		if t.has("isAvailable") && t.expect("the answer of isAvailable", t.callSync(t.member("isAvailable"), about), boolean).IsFalse() {
			t.skipf("isAvailable is false here, so a node would leave the command out")
		}
		if !t.has("handle") {
			t.failf("it has no handle function")
		}
		params := t.input("nodeParams", "{}").Get(t.text("command"))
		if params == nil && (t.has("dangerous") || t.subject.Arg(0).Get("duplex").IsTrue()) {
			t.skipForInput("nodeParams", "a dangerous or duplex command is not run with made-up parameters")
		}
		answer, err := t.attempt(t.member("handle"), cmp.Or(params, jsonedit.NewObject()).String())
		if t.tolerate("handle", err, "nodeParams"); answer.Kind() != jsonedit.String || !json.Valid([]byte(answer.Text())) {
			t.failf("handle must give JSON in a string, as JSON.stringify does")
		}
		return "it is available and answers in JSON"
	},
}

var boolean = shapeOf(`{type: "boolean"}`)
