package registry

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/engine/confine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/schema"
	"openclaw/manifest"
)

// An attempt is a call of the API, as the host script saw it.
type attempt struct {
	Method string
	// Args is an object keyed by position, since an array cannot hold undefined.
	Args  *jsonedit.Value
	Stack string
	// Grouped is set for a call through a group such as api.session.state, and Late for one after register returned.
	Grouped, Late bool
	// FromEntry is set for what the entry declares as data, which no mode ignores.
	FromEntry bool
	// Held names the arguments in a live session.
	Held       int
	threw      bool
	undeclared *Undeclared
}

// A recording is all that one plugin did in one mode, before it is judged against the others.
type recording struct {
	Loaded
	attempts []*attempt
	// modalReads are the members of the API that the plugin read, among those that differ between modes.
	modalReads []string
	failure    *loadFailure
	warnings   []*diag.Diagnostic
	// loadTrial is set if the plugin is to be tried with made-up values too.
	loadTrial func(inputs) (*recording, error)
}

// A recorder answers the host script while a plugin loads.
type recorder struct {
	*recording
	snapshot    *discover.Snapshot
	phase       Phase
	grantSlots  bool
	readSchemas bool
	audits      bool
	// freezesSettings makes api.pluginConfig read-only, as the host does with a config to which it adds no defaults.
	freezesSettings bool
	// probing is set once loading is over and the tools are being looked at.
	wantsTools, factoriesOnly, probing bool
	// alone judges each attempt as if there were no other plugin, to know at once whether the host would throw.
	alone   *Registry
	scratch *Loaded
	// report takes the late calls of a live plugin, which come when its recording has been judged.
	report  func(*diag.Diagnostic)
	running *Running
	first   *Loaded
}

// faultsOfTheExport have no stack, and are mended where the entry exports its plugin.
var faultsOfTheExport = []string{"id-mismatch", "missing-register", "async-register"}

func record(ctx context.Context, snapshot *discover.Snapshot, plugin *discover.Plugin, mode Mode, options Options) (*recording, error) {
	r := newRecorder(snapshot, plugin, mode, options)
	if !r.Activation.Enabled && (mode != SetupOnly || !mode.UsedFor(plugin) || plugin.Origin == discover.Workspace) {
		r.Status, r.Error = StatusDisabled, plugin.Activation.Reason
		return r.recording, nil
	}
	if plugin.BundleFormat != "" {
		return r.recording, nil
	}
	if options.ConsoleOfFull && mode != Full {
		options.Engine.Console = nil
	}
	in, unchecked, err := firstInputs(plugin, options)
	if r.warnings = unchecked; err != nil {
		r.refuse(diag.From(err, "invalid-config"))
		return r.recording, nil
	}
	if entry := mode.Entry(plugin); !pluginpath.Inside(plugin.Root, entry) {
		r.refuse(diag.Errorf("entry-outside-root", "plugin entry path escapes plugin root: %s", entry))
		return r.recording, nil
	}
	err = r.run(ctx, in, options.Engine)
	if masks := r.masksToTry(options.Engine); err == nil && masks != nil {
		options.Engine.Env, options.Engine.Console = masks, nil
		r = newRecorder(snapshot, plugin, mode, options)
		r.warnings = unchecked
		err = r.run(ctx, in, options.Engine)
	}
	if err != nil || !options.MakeUp || mode != Full || r.failure != nil || r.Status != StatusLoaded {
		return r.recording, err
	}
	// A tool plugin with no factory registers the same whatever its settings are.
	if r.Schemas.Generated != nil && r.Tools != nil && !slices.ContainsFunc(r.Tools, func(tool *Tool) bool { return tool.FromFactory }) && len(r.attempts) == len(r.Tools) {
		return r.recording, nil
	}
	options.Engine.Console = nil
	r.loadTrial = func(in inputs) (*recording, error) {
		trial := newRecorder(snapshot, plugin, mode, options)
		err := trial.run(ctx, in, options.Engine)
		return trial.recording, err
	}
	return r.recording, nil
}

// masksToTry returns stand-ins for the hidden variables, if the plugin looked for one and then failed to load.
func (r *recorder) masksToTry(options engine.Options) map[string]string {
	if r.failure == nil || !options.Confinement.HideSecrets {
		return nil
	}
	masks := confine.Masks()
	if !slices.ContainsFunc(r.Reads.Variables, func(name string) bool { return masks[name] != "" }) {
		return nil
	}
	return masks
}

func newRecorder(snapshot *discover.Snapshot, plugin *discover.Plugin, mode Mode, options Options) *recorder {
	r := &recorder{
		recording: &recording{Loaded: Loaded{Plugin: *plugin, Mode: mode, Status: StatusLoaded}},
		snapshot:  snapshot, phase: PhaseLoad, alone: newRegistry(), grantSlots: options.GrantSlots, running: options.running, first: options.first, audits: options.Audit,
		readSchemas: options.ReadSchemas && mode == Full, wantsTools: options.ProbeTools && mode == Full, factoriesOnly: options.FactoriesOnly,
	}
	r.Activation = plugin.ActivationAtImport()
	mayBeConfigured := options.MakeUp && plugin.ConfigSchema.Get("properties").Len() > 0
	r.freezesSettings = (plugin.Settings.Get("config").Len() > 0 || mayBeConfigured) && !schema.HasDefaults(plugin.ConfigSchema)
	return r
}

func (r *recorder) run(ctx context.Context, in inputs, options engine.Options) error {
	hostConfig := r.hostConfig(in.config)
	if in.channels != nil {
		hostConfig = withDefaults(hostConfig, nested(in.channels, "channels"))
	}
	if r.MadeUp = in.madeUp; len(in.env) > 0 {
		maps.Copy(in.env, options.Env)
		options.Env = in.env
	}
	options.Root, options.Release, r.HostConfig = r.Root, r.Release, hostConfig
	if options.Console != nil {
		options.Console = loadingConsole{r, options.Console}
	}
	options.Handlers = bridge.Handlers{
		"gateway.entry":       bridge.Handle(r.acceptEntry),
		"gateway.config":      func([]byte) (any, error) { return hostConfig, nil },
		"gateway.identify":    bridge.Handle(r.identify),
		"gateway.call":        bridge.Handle(r.attempt),
		"gateway.registering": func([]byte) (any, error) { r.phase = PhaseRegister; return nil, nil },
		"gateway.schemas":     bridge.Handle(func(read Schemas) (any, error) { r.Schemas = read; return nil, nil }),
		"gateway.modalRead":   bridge.Handle(r.noteModalRead),
		"gateway.reads":       bridge.Handle(func(reads Reads) (any, error) { r.Reads = reads; return nil, nil }),
		"gateway.leftovers":   bridge.Handle(func(left Audit) (any, error) { r.Audit = left; return nil, nil }),
		"gateway.makeUp":      bridge.Handle(in.makeUp),
		"gateway.path":        bridge.Handle(r.resolvePath),
	}
	request := r.request(in)
	session, err := r.openSession(options, request)
	if err != nil {
		return err
	}
	if options.Live != nil {
		r.Session, r.report = session, options.Live.Report
	} else if r.first == nil {
		defer session.Close()
	}
	session.Expect(r.Mode.Entry(&r.Plugin))
	err = session.Call(ctx, "register", request, new(any))
	if session.Abandoned() {
		// The runtime may still be writing to the old one.
		r.recording = &recording{Loaded: Loaded{Plugin: r.Plugin, Mode: r.Mode, Session: r.Session}}
	}
	if err != nil && r.failure == nil {
		r.failure = &loadFailure{r.phase, diag.From(err, "plugin-threw")}
	}
	if r.failure != nil && r.failure.problem.File == "" {
		r.failure.problem.File = r.Mode.Entry(&r.Plugin)
		if slices.Contains(faultsOfTheExport, r.failure.problem.Code) {
			r.failure.problem.Position = session.DefaultExportPosition(r.failure.problem.File)
		}
	}
	r.warnings = append(r.warnings, session.Warnings()...)
	r.Evidence, r.locate = new(session.Evidence()), session.Locate
	for _, member := range r.Reads.Members {
		member.At = session.Locate(member.Stack)
	}
	if r.readSchemas {
		r.Schemas.At = session.DefaultExportPosition(r.Source)
	}
	if r.wantsTools && r.failure == nil && slices.ContainsFunc(r.attempts, func(a *attempt) bool { return a.Method == "registerTool" }) {
		r.probeTools(ctx, session)
	}
	if r.audits {
		r.audit(ctx, session, in, options)
	}
	return nil
}

// openSession starts a runtime, or takes the first copy's and names the new copy in the request.
func (r *recorder) openSession(options engine.Options, request map[string]any) (*engine.Session, error) {
	if r.first != nil {
		request["copy"] = r.Mode
		r.first.switchboard.connect(options.Handlers)
		return r.first.Session, nil
	}
	r.switchboard = new(switchboard)
	options.Engine, options.Handlers = options.Choose(r.ID, r.Source, r.SetupSource), r.switchboard.connect(options.Handlers)
	return engine.Start(options)
}

func (r *recorder) noteModalRead(member string) (any, error) {
	if r.Session == nil && !r.probing {
		r.modalReads = append(r.modalReads, member)
	}
	return nil, nil
}

func (r *recorder) refuse(problem *diag.Diagnostic) {
	r.failure = &loadFailure{PhaseValidation, problem}
}

func (r *recorder) attempt(attempted *attempt) (any, error) {
	if r.probing {
		return nil, nil
	}
	if attempted.Late && r.Session != nil {
		if r.report != nil {
			r.report(lateRegistration(attempted.Method).At(r.Session.Locate(attempted.Stack)))
		}
		return nil, nil
	}
	if r.scratch == nil {
		r.scratch = new(r.Loaded)
		r.scratch.Diagnostics = nil
	}
	r.attempts = append(r.attempts, attempted)
	if thrown := r.alone.judge(r.scratch, attempted); thrown != nil {
		attempted.threw = true
		return nil, &bridge.Error{Name: thrown.class, Message: thrown.message, Fields: map[string]any{"name": thrown.class}}
	}
	return nil, nil
}

// An identity is an id that one of a plugin's exports claims.
type identity struct {
	ID *jsonedit.Value
	// Of names the export as the host's message does.
	Of string
}

// identify reports whether loading may go on.
func (r *recorder) identify(claimed identity) (bool, error) {
	id := shown(claimed.ID)
	if !claimed.ID.IsTruthy() || id == r.ID || claimed.Of == "setup export" && slices.Contains(r.Channels, id) {
		return true, nil
	}
	fix := "Use the same id in openclaw.plugin.json and in the code."
	if _, err := os.Stat(filepath.Join(r.Root, manifest.FileName)); err != nil {
		fix = "An entry with no manifest beside it is named after its file. Give the plugin's folder instead."
	} else if strings.HasPrefix(r.ID, id+"/") {
		fix = "With several entries under openclaw.extensions, each has the id <id>/<file name>. List one entry, or give each that id."
	}
	r.refuse(diag.Errorf("id-mismatch", `plugin id mismatch (config uses "%s", %s uses "%s")`, r.ID, claimed.Of, id).WithFix("%s", fix))
	return false, nil
}

func (r *recorder) resolvePath(path string) (string, error) {
	if path == "" || path[0] == '~' {
		return r.snapshot.Locations().Resolve(path), nil
	}
	return pluginpath.Join(r.Root, path), nil
}
