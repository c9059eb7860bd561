package discover

import (
	"path/filepath"

	"openclaw/internal/jsonedit"
)

// A Server is an MCP or LSP server that a plugin declares.
type Server struct {
	Name              string `json:"name"`
	HasStdioTransport bool   `json:"hasStdioTransport"`
	Unsupported       bool   `json:"unsupported,omitempty"`
}

// Servers lists a plugin's "mcpServers" or "lspServers", those that the host can run first.
func (p *Plugin) Servers(kind string) []Server {
	declared := jsonedit.NewObject()
	if p.bundle != nil {
		declared = p.bundleServers(kind)
	} else if kind == "mcpServers" {
		declared = p.MCPServers()
	}
	supported, unsupported := []Server{}, []Server{}
	for name, server := range declared.Members() {
		if stdio := text(server.Get("command")) != ""; stdio || kind == "mcpServers" && text(server.Get("url")) != "" {
			supported = append(supported, Server{Name: name, HasStdioTransport: stdio})
		} else {
			unsupported = append(unsupported, Server{Name: name, Unsupported: kind == "mcpServers"})
		}
	}
	return append(supported, unsupported...)
}

// bundleServers reads a bundle's conventional file, such as .mcp.json.
func (p *Plugin) bundleServers(kind string) *jsonedit.Value {
	document, err := jsonedit.ReadFile(filepath.Join(p.Root, "."+kind[:len("mcp")]+".json"), jsonedit.JSON5)
	if err != nil {
		return nil
	}
	if wrapped := document.Root.Get(kind); wrapped != nil {
		return wrapped
	}
	return document.Root
}
