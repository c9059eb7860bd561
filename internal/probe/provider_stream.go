package probe

import (
	"cmp"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

var providerStream = probe{
	name: "provider-stream", methods: []string{"registerProvider"}, spends: true,
	applies: func(provider value) bool {
		return having("createStreamFn")(provider) && having("catalog", "run")(provider)
	},
	run: func(t *trial) string {
		catalog := t.catalog()
		if catalog.Get("models").Len() == 0 {
			t.skipf("it lists no model to ask")
		}
		model := catalog.Get("models").Items()[0].CopyObject().Set("provider", jsonedit.NewString(t.text("id")))
		for _, key := range []string{"api", "baseUrl"} {
			model.Set(key, cmp.Or(model.Get(key), catalog.Get(key)))
		}
		start := t.keep(t.member("createStreamFn"), object{"config": t.config(), "provider": t.text("id"), "modelId": model.Get("id"), "model": model})
		if !start.Value.IsTruthy() {
			t.skipf("it leaves this model to the host's own transport")
		}
		conversation := object{"messages": []any{object{"role": "user", "content": t.input("prompt", `"Say hello."`), "timestamp": time.Now().UnixMilli()}}}
		streamed := t.call(function{"the stream", probing.At("drain")}, start.Kept, model, conversation, object{"signal": engine.Signal{}})
		if reason := streamed.Get("result", "errorMessage"); reason != nil {
			t.check("the stream", diag.Errorf("plugin-threw", "%s", reason.Text()))
		}
		if events := t.expect("the stream", streamed, stream).Get("events").Strings(); len(events) == 0 || events[len(events)-1] != "done" {
			t.failf(`the stream must end with a "done" event`)
		}
		return "it streams the answer " + abridged(streamed.Get("result", "content").String())
	},
}

var stream = shapeOf(`{properties: {result: {type: "object", required: ["role", "content", "stopReason", "usage"], properties: {content: {type: "array"}}}}, required: ["result"]}`)
