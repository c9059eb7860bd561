package probe

import (
	"slices"

	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/jsonedit"
)

var embeddingOrder = probe{
	name: "embedding-order", methods: []string{"registerEmbeddingProvider"}, spends: true,
	run: func(t *trial) string {
		options := object{"config": t.config(), "provider": t.text("id"), "model": t.text("defaultModel")}
		for key, given := range t.input("embedding", "{}").Members() {
			options[key] = given
		}
		create := t.member("create")
		created, err := t.subject.Invoke(t.ctx, engine.Invocation{Function: create.ref, Args: []any{options}, Keep: true})
		if t.tolerate(create.name, err, "embedding"); !created.Value.Get("provider").IsTruthy() {
			t.skipForInput("embedding", "create gave no provider")
		}
		provider := created.Kept.At("provider")
		if created.Value.Get("provider", "close") != nil {
			defer func() { _, _ = t.attempt(function{"close", provider.At("close")}) }()
		}
		batch := function{"embedBatch", provider.At("embedBatch")}
		together := t.vectors(batch.name, t.call(batch, embeddedTexts), len(embeddedTexts))
		var alone []value
		for _, text := range embeddedTexts {
			alone = append(alone, t.vectors(batch.name, t.call(batch, []string{text}), 1)...)
		}
		t.calls = t.calls[:1]
		t.requireOrder(batch.name, together, alone)
		if created.Value.Get("runtime", "batchEmbed") != nil {
			if result := t.call(function{"batchEmbed", created.Kept.At("runtime", "batchEmbed")}, batchOptions()); result.Kind() > jsonedit.Null {
				t.requireOrder("batchEmbed", t.vectors("batchEmbed", result, len(embeddedTexts)), alone)
			}
		}
		if !slices.ContainsFunc(alone, func(vector value) bool { return distance(vector, alone[0]) > 0 }) {
			t.skipf("it gives one vector for each text, but always the same, so their order cannot be seen")
		}
		return "it gives one vector for each text, in their order"
	},
}

// embeddedTexts are in no order of length or alphabet, and one comes twice, so that sorting and merging both show.
var embeddedTexts = []string{
	"the quick brown fox jumps over the lazy dog", "zinc", "a recipe for lentil soup with carrots, cumin and a little lemon", "tax law", "zinc", "Rain tomorrow, 12 degrees.",
}

func batchOptions() object {
	var chunks []any
	for _, text := range embeddedTexts {
		chunks = append(chunks, object{"text": text})
	}
	return object{
		"agentId": host.DefaultAgent, "chunks": chunks, "wait": true, "concurrency": 2, "pollIntervalMs": 500,
		"timeoutMs": engine.DefaultTimeout.Milliseconds(), "debug": engine.Answering(engine.Undefined{}),
	}
}

var vectorList = shapeOf(`{type: "array", items: {type: "array", minItems: 1, items: {type: "number"}}}`)

func (t *trial) vectors(from string, result value, count int) []value {
	vectors := t.expect("the result of "+from, result, vectorList).Items()
	if len(vectors) != count {
		t.failf("%s gave %d vectors for %d texts", from, len(vectors), count)
	}
	if slices.ContainsFunc(vectors, func(vector value) bool { return vector.Len() != vectors[0].Len() }) {
		t.failf("%s gave vectors of different lengths", from)
	}
	return vectors
}

// requireOrder goes by nearness, since real models vary a little from call to call.
func (t *trial) requireOrder(from string, together, alone []value) {
	for i, vector := range together {
		for j, other := range alone {
			if embeddedTexts[i] != embeddedTexts[j] && distance(vector, other) < distance(vector, alone[i]) {
				t.failf("%s reorders its vectors: number %d is that of %q when embedded alone, and not of %q", from, i+1, embeddedTexts[j], embeddedTexts[i])
			}
		}
	}
}

func distance(a, b value) (sum float64) {
	for i := range min(a.Len(), b.Len()) {
		gap := a.Items()[i].Number() - b.Items()[i].Number()
		sum += gap * gap
	}
	return sum
}
