package registry

import (
	"strconv"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// An Attempt is one call of a registration method, whatever came of it.
type Attempt struct {
	Method string
	// Live is false for a call that does nothing: in this mode, or because register had returned.
	Live bool
	// Refused is set for a live call that added nothing and drew a diagnostic or a throw.
	Refused bool
	// Refusal is the diagnostic of a refused call, unless it threw.
	Refusal *diag.Diagnostic
	// Undeclared is set if the refusal was for want of a declaration.
	Undeclared *Undeclared

	call   *attempt
	locate func(stack string) diag.Position
}

// Arg returns an argument as JSON, or nil. A function is {"$function": n}, and what lies too deep is {"$opaque": true}.
func (a *Attempt) Arg(index int) *jsonedit.Value {
	return a.call.Args.Get(strconv.Itoa(index))
}

// Position returns where the author's code made the call.
func (a *Attempt) Position() diag.Position {
	return a.locate(a.call.Stack)
}

// Undeclared is a refusal that listing some ids under one of the manifest's contracts would lift.
type Undeclared struct {
	*diag.Diagnostic
	Contract string
	// IDs is empty for a tool factory that gives no name.
	IDs []string
}

func (u *Undeclared) Unwrap() error { return u.Diagnostic }

// Schemas are the config schemas that a plugin's code carries, which the host itself leaves unread.
type Schemas struct {
	// Entry is the entry's configSchema as JSON Schema, or nil if it has none in that form.
	Entry *jsonedit.Value
	// Channels has, by id, the configSchema of each registered channel that has one: {schema, uiHints}.
	Channels *jsonedit.Value
	// Generated is the metadata that a tool or feature plugin's manifest is built from, and nil for any other plugin.
	Generated *jsonedit.Value
	// At is where the entry exports its plugin.
	At diag.Position `json:"-"`
}

// judgeAndList judges a call and adds it to the plugin's attempts.
func (r *Registry) judgeAndList(plugin *Loaded, attempted *attempt) *throw {
	registered, reported := len(plugin.Registrations), len(plugin.Diagnostics)
	thrown := r.judge(plugin, attempted)
	m := methodOf(plugin.Release, attempted.Method)
	live := m != nil && !attempted.Late && (attempted.FromEntry || m.isLive(plugin.Mode))
	plugin.Attempts = append(plugin.Attempts, &Attempt{
		Method: attempted.Method, Live: live, Undeclared: attempted.undeclared, call: attempted, locate: plugin.locate,
		Refused: live && (thrown != nil || len(plugin.Registrations) == registered && len(plugin.Diagnostics) > reported),
	})
	if listed := plugin.Attempts[len(plugin.Attempts)-1]; listed.Refused && thrown == nil {
		listed.Refusal = plugin.Diagnostics[len(plugin.Diagnostics)-1]
	}
	return thrown
}
