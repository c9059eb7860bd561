package probe

import "fmt"

var memoryArtifacts = probe{
	name: "memory-artifacts", methods: []string{"registerMemoryCapability"}, applies: having("publicArtifacts"),
	run: func(t *trial) string {
		listed := t.expect("the list", t.call(t.member("publicArtifacts", "listArtifacts"), object{"cfg": t.config()}), artifacts)
		return fmt.Sprintf("it lists what may be exported (%d)", listed.Len())
	},
}

var artifacts = shapeOf(`{type: "array", items: {
	type: "object", required: ["kind", "workspaceDir", "relativePath", "absolutePath", "agentIds", "contentType"],
	properties: {kind: {type: "string"}, workspaceDir: {type: "string"}, relativePath: {type: "string"}, absolutePath: {type: "string"}, agentIds: {type: "array"}},
}}`)
