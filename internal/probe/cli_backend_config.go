package probe

import (
	"maps"

	"openclaw/internal/jsonedit"
)

var cliBackendConfig = probe{
	name: "cli-backend-config", methods: []string{"registerCliBackend"}, withoutServices: true,
	run: func(t *trial) string {
		return "it runs " + t.backendConfig().Get("command").Text()
	},
}

var backendConfig = shapeOf(`{type: "object", required: ["command"], properties: {command: {type: "string", minLength: 1}, args: {type: "array", items: {type: "string"}}}}`)

func (t *trial) backendConfig() value {
	config, err := t.subject.Plugin.Session.Read(t.ctx, t.subject.Ref(0, "config"))
	if t.check("reading config", err); t.has("normalizeConfig") {
		config = t.callSync(t.member("normalizeConfig"), config, object{"config": t.config(), "backendId": t.text("id")})
	}
	return t.expect("the backend's config", config, backendConfig)
}

// execution describes one run of a backend.
func (t *trial) execution(mode string, changes object) object {
	run := object{"config": t.config(), "workspaceDir": t.stage.WorkspaceDir, "provider": t.text("id"), "modelId": "default", "executionMode": mode}
	maps.Copy(run, changes)
	return run
}

// executionArgs returns the command line of a run.
func (t *trial) executionArgs(mode string, changes object) []string {
	base := append([]string{}, t.backendConfig().Get("args").Strings()...)
	if !t.has("resolveExecutionArgs") {
		return base
	}
	run := t.execution(mode, changes)
	run["baseArgs"], run["useResume"] = base, false
	if resolved := t.callSync(t.member("resolveExecutionArgs"), run); resolved.Kind() > jsonedit.Null {
		return t.expect("the command line", resolved, lines).Strings()
	}
	return base
}
