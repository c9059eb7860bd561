package hostconfig

import (
	"cmp"
	"path/filepath"
	"strings"

	"openclaw/internal/jsonedit"
)

// WorkspaceFor returns the workspace whose plugins the host loads: that of the system agent, or else of the default one.
// It is empty if there are several agents and none of them leads.
func (l Locations) WorkspaceFor(config *jsonedit.Value) string {
	agents := config.Get("agents")
	roster := map[string]*jsonedit.Value{}
	for id, agent := range agents.Get("entries").Members() {
		roster[agentID(id)] = agent
	}
	if agents.Get("entries") == nil {
		for _, agent := range agents.Get("list").Items() {
			roster[agentID(agent.Get("id").Text())] = agent
		}
	}
	if len(roster) == 0 {
		roster["main"] = nil
	}
	var standard string
	for id, agent := range roster {
		if len(roster) == 1 || agent.Get("default").IsTrue() && agents.Get("ownership").Text() != "explicit" && id > standard {
			standard = id
		}
	}
	leader := cmp.Or(agentID(agents.Get("defaults", "systemAgent", "agentId").Text()), standard)
	own, shared := l.Resolve(roster[leader].Get("workspace").Text()), l.Resolve(agents.Get("defaults", "workspace").Text())
	switch {
	case leader == "" || own != "":
		return own
	case leader == standard:
		return cmp.Or(shared, l.Workspace)
	case shared != "":
		return filepath.Join(shared, leader)
	}
	return filepath.Join(l.State, "workspace-"+leader)
}

func agentID(id string) string { return strings.ToLower(strings.TrimSpace(id)) }
