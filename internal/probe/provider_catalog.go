package probe

import (
	"cmp"
	"fmt"

	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
)

var providerCatalog = probe{
	name: "provider-catalog", methods: []string{"registerProvider"}, spends: true, applies: having("catalog", "run"),
	run: func(t *trial) string {
		return fmt.Sprintf("it lists its models (%d)", t.catalog().Get("models").Len())
	},
}

var (
	catalogResult = shapeOf(`{type: "object", anyOf: [{required: ["provider"]}, {required: ["providers"]}]}`)
	modelProvider = shapeOf(`{type: "object", required: ["baseUrl", "models"], properties: {models: {type: "array", items: {type: "object", required: ["id"]}}}}`)
)

// catalog asks as a host that holds no credential for the provider.
func (t *trial) catalog() value {
	result := t.call(t.member("catalog", "run"), object{
		"config": t.config(), "env": probing.At("env"), "workspaceDir": t.stage.WorkspaceDir, "signal": engine.Signal{},
		"resolveProviderApiKey": engine.Answering(object{}), "resolveProviderAuth": engine.Answering(object{"mode": "none", "source": "none"}),
	})
	if result.Kind() <= jsonedit.Null {
		t.skipf("it lists no models without a credential")
	}
	provider := t.expect("the catalog", result, catalogResult).Get("provider")
	for _, each := range result.Get("providers").Members() {
		provider = cmp.Or(provider, t.expect("a provider in the catalog", each, modelProvider))
	}
	if provider == nil {
		t.skipf("it lists no models without a credential")
	}
	return t.expect("the provider in the catalog", provider, modelProvider)
}
