package release

import (
	_ "embed"
	"slices"
	"sort"
	"strings"
	"sync"
)

//go:generate go run ./generate tables.txt

// tablesFile lists the versions on its first line. The other lines are sorted, and each has a table, some releases, and the names that they have in it.
// The releases are spans with commas between them, and a span that reaches the newest release has no end: 2026.3.22..2026.4.2,2026.9.6..
//
//go:embed tables.txt
var tablesFile string

// A Table is one kind of name that a release has.
type Table string

// The tables. The SDK's are read through Entry.
const (
	// Functions and Values are the members of the API, by their path from it: registerTool, runtime.config.current.
	Functions Table = "functions"
	Values    Table = "values"
	// Hooks are the names that api.on accepts. An operator must allow ConversationHooks, and may block PromptHooks.
	Hooks             Table = "hooks"
	ConversationHooks Table = "conversation-hooks"
	PromptHooks       Table = "prompt-hooks"
	// ManifestKeys are the top-level keys and those under contracts and activation. PackageKeys are those under openclaw and its install.
	ManifestKeys Table = "manifest-keys"
	PackageKeys  Table = "package-keys"
	// These names are the host's own.
	Tools               Table = "tools"
	Commands            Table = "commands"
	GatewayMethods      Table = "gateway-methods"
	SessionSlots        Table = "session-slots"
	NodeCommands        Table = "node-commands"
	PrivateNodeCommands Table = "private-node-commands"
	// CLICommands and ChatCommands are built in. CustomHookEvents are those that reach api.registerHook.
	CLICommands      Table = "cli-commands"
	ChatCommands     Table = "chat-commands"
	CustomHookEvents Table = "custom-hook-events"
	// BundledNames are read through BundledOwner.
	BundledNames Table = "bundled-names"
	// Rules are those that the release enforces.
	Rules Table = "rules"
	// Subpaths are those of the SDK. Of IncompleteSubpaths, names that come from other packages are not listed.
	Subpaths           Table = "subpaths"
	TypedSubpaths      Table = "typed-subpaths"
	IncompleteSubpaths Table = "incomplete-subpaths"
)

// The names in Rules.
const (
	// ToolsDeclared refuses a tool that contracts.tools does not list.
	ToolsDeclared = "tools-declared"
	// SynchronousRegister fails a plugin whose register returns a promise.
	SynchronousRegister = "synchronous-register"
	// NamedCustomHook fails a plugin that calls registerHook without a name. Earlier releases drop the hook.
	NamedCustomHook = "named-custom-hook"
	// ActivateAlias calls an entry's activate if it has no register.
	ActivateAlias = "activate-alias"
	// OwnSDK looks for the SDK only from the plugin's folder, and does not supply the host's.
	OwnSDK = "own-sdk"
	// CompiledEntry refuses to install a package whose entry is TypeScript alone.
	CompiledEntry = "compiled-entry"
	// PluginAPIAtLoad skips a plugin whose compat.pluginApi leaves the release out. Earlier releases check that on some installs only.
	PluginAPIAtLoad = "plugin-api-at-load"
	// SourceCopied copies a plugin's folder before loading it.
	SourceCopied = "source-copied"
	// TurnCopy runs a turn's tools and hooks in a second copy of the plugin.
	TurnCopy = "turn-copy"
	// DurableTurns uses a context engine only if it commits turns.
	DurableTurns = "durable-turns"
	// StartupDeclared starts a plugin with the gateway only if its manifest asks for that.
	StartupDeclared = "startup-declared"
)

var versions = sync.OnceValue(func() []string {
	first, _, _ := strings.Cut(tablesFile, "\n")
	return strings.Fields(first)
})

// A row is some names, and for each release whether it has them.
type row struct {
	in    []bool
	names []string
}

func (r row) has(name string) bool {
	_, found := slices.BinarySearch(r.names, name)
	return found
}

// parsed holds the rows of each table that was asked for.
var parsed sync.Map

func (t Table) rows() []row {
	if rows, found := parsed.Load(t); found {
		return rows.([]row)
	}
	var rows []row
	head := string(t) + " "
	for line := range strings.Lines(linesFrom(head)) {
		rest, isOwn := strings.CutPrefix(line, head)
		if !isOwn {
			break
		}
		rows = append(rows, parseRow(rest))
	}
	parsed.Store(t, rows)
	return rows
}

// linesFrom skips the lines that sort before head. It searches, so that a command reads only the tables that it needs.
func linesFrom(head string) string {
	_, body, _ := strings.Cut(tablesFile, "\n")
	return body[sort.Search(len(body), func(at int) bool { return body[strings.LastIndexByte(body[:at], '\n')+1:] >= head }):]
}

func parseRow(line string) row {
	words, in := strings.Fields(line), make([]bool, len(versions()))
	for span := range strings.SplitSeq(words[0], ",") {
		first, last, _ := strings.Cut(span, "..")
		for i := slices.Index(versions(), first); i < len(in); i++ {
			if in[i] = true; versions()[i] == last {
				break
			}
		}
	}
	return row{in, words[1:]}
}

// Tables returns every table that has a name in some release.
func Tables() (tables []Table) {
	for line := range strings.Lines(linesFrom("")) {
		table, _, _ := strings.Cut(line, " ")
		tables = append(tables, Table(table))
	}
	return slices.Compact(tables)
}

// Ever returns the sorted names that any release has in the table.
func (t Table) Ever() (names []string) {
	for _, row := range t.rows() {
		names = append(names, row.names...)
	}
	slices.Sort(names)
	return names
}

// With returns the releases that have a name in the table, oldest first.
func (t Table) With(name string) []Release {
	rows := slices.DeleteFunc(slices.Clone(t.rows()), func(row row) bool { return !row.has(name) })
	return Having(func(r Release) bool {
		return slices.ContainsFunc(rows, func(row row) bool { return row.in[r.index()] })
	})
}

// Names returns the release's names in a table, sorted.
func (r Release) Names(table Table) []string {
	names := []string{}
	for _, row := range table.rows() {
		if row.in[r.index()] {
			names = append(names, row.names...)
		}
	}
	slices.Sort(names)
	return names
}

// Has reports whether the release has a name in a table.
func (r Release) Has(table Table, name string) bool {
	at := r.index()
	return slices.ContainsFunc(table.rows(), func(row row) bool { return row.in[at] && row.has(name) })
}

// Predates reports whether the release lacks a name that a later one has.
func (r Release) Predates(table Table, name string) bool {
	return !r.Has(table, name) && slices.ContainsFunc(table.With(name), r.Before)
}

// Enforces reports whether the release has one of the Rules.
func (r Release) Enforces(rule string) bool { return r.Has(Rules, rule) }
