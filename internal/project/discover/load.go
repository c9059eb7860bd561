package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/project/hostconfig"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
)

// LoadOptions narrow or direct Load.
type LoadOptions struct {
	// SDK is the folder of the openclaw package whose bundled plugins count. The default is the one on PATH.
	SDK string
	// Release is the one whose rules apply.
	Release release.Release
	// Target holds plugins' ranges against Release too, and not against the installed package.
	Target bool
	// Only is an id or name. The snapshot is then exact for that plugin, and may leave out other bundled ones, which is much faster.
	Only string
}

// Load reads the host's config and finds the plugins in all its roots. A bad config is an error, a *diag.Diagnostic.
func Load(getenv func(string) string, options LoadOptions) (*Snapshot, error) {
	h := host{inputs: inputs{getenv: getenv, locations: hostconfig.Locate(getenv)}, target: options.Release}
	var err error
	if h.config, h.notes, err = hostconfig.Read(h.locations, getenv); err != nil {
		return nil, err
	}
	h.workspace = h.locations.WorkspaceFor(h.config)
	if err := h.findBundled(options.SDK); err != nil {
		return nil, err
	}
	if options.Target {
		h.release = options.Release.Version()
	} else if installed, ok := release.Named(h.release); ok {
		h.target = installed
	}
	h.noteUnchecked()
	before, after := h.scanAroundBundled()
	if options.Only != "" && h.foldersAreIDs {
		s := h.snapshot(before, h.scanOneBundled(options.Only), after)
		if p := s.byID(options.Only); p != nil && !s.mayDependOnOthers(p) {
			return s, nil
		}
	}
	h.complete = true
	var bundled found
	if h.bundledRoot != "" {
		bundled = h.place(Bundled).scanRoot(h.bundledRoot, true)
	}
	return h.snapshot(before, bundled, after), nil
}

// A host is an OpenClaw installation and its config.
type host struct {
	inputs
	installation, release string
	bundledRoot           string
	target                release.Release
	// foldersAreIDs is set for a published release, in which each bundled plugin's folder is named after its id.
	foldersAreIDs bool
}

func (h *host) findBundled(sdk string) error {
	if h.installation = h.locations.Resolve(sdk); sdk == "" {
		h.installation = InstallationOnPath(h.getenv("PATH"))
	}
	if h.installation != "" {
		if h.release = VersionOf(h.installation); h.release == "" {
			return diag.Errorf("sdk-not-found", "no openclaw package in %s", h.installation).WithFix("Name the folder that holds its package.json.")
		}
	}
	override := h.locations.Resolve(h.getenv("OPENCLAW_BUNDLED_PLUGINS_DIR"))
	switch disabled := fold(h.getenv("OPENCLAW_DISABLE_BUNDLED_PLUGINS")); {
	case disabled == "1" || disabled == "true":
	case override != "" && exists(override):
		h.bundledRoot = pluginpath.Real(override)
	case h.installation != "" && exists(h.installation, "dist", "extensions"):
		h.bundledRoot, h.foldersAreIDs = pluginpath.Real(filepath.Join(h.installation, "dist", "extensions")), true
	default:
		h.bundledUnknown = true
	}
	return nil
}

func (h *host) noteUnchecked() {
	if h.bundledUnknown {
		h.notes = append(h.notes, &diag.Diagnostic{
			Code: "bundled-plugins-not-checked", Severity: diag.Info,
			Message: "the plugins bundled with OpenClaw were not looked at, because no installation of it was found",
			Fix:     "Name its package with --sdk, put its command on PATH, or set OPENCLAW_BUNDLED_PLUGINS_DIR.",
		})
	}
	if exists(h.locations.Database()) {
		h.notes = append(h.notes, &diag.Diagnostic{
			Code: "install-records-not-checked", Severity: diag.Info,
			Message: "the host's install records were not read: npm installs were found by their folders, and other installs count as unrecorded",
		})
	}
}

func (h *host) place(origin Origin) place {
	at := newPlace(origin, h.getenv, h.target, cmp.Or(h.release, h.target.Version()))
	at.listed, at.shipped = origin == Config, origin == Bundled
	return at
}

// scanAroundBundled scans the roots that come before the bundled one, and those that come after it.
func (h *host) scanAroundBundled() (before, after found) {
	before = scanEach(unique(texts(h.config.Get("plugins", "load", "paths"))), func(path string) found {
		return h.place(Config).scanPath(h.locations.Resolve(path))
	})
	if h.workspace != "" {
		before.add(h.place(Workspace).scanRoot(filepath.Join(h.workspace, ".openclaw", "extensions"), false))
	}
	after = h.place(Global).scanManaged(filepath.Join(h.locations.Installs, "npm"))
	after.add(h.place(Global).scanRoot(filepath.Join(h.locations.Installs, "extensions"), false))
	return before, after
}

func (h *host) scanOneBundled(id string) found {
	if name := fold(id); filepath.IsLocal(name) && filepath.Base(name) == name {
		return h.place(Bundled).scanChild(h.bundledRoot, name, false)
	}
	return found{}
}

func (h *host) snapshot(scans ...found) *Snapshot {
	in := h.inputs
	for _, scan := range scans {
		in.admitted.findings = append(in.admitted.findings, scan.findings...)
		// Admitting a plugin changes it, and a scan may serve two snapshots.
		for _, p := range scan.plugins {
			in.admitted.plugins = append(in.admitted.plugins, new(*p))
		}
	}
	in.admitted.admit(in.complete && !in.bundledUnknown)
	in.admitted.applyCatalog(h.installation)
	if h.workspace == "" {
		in.admitted.report("", "", diag.Warningf("workspace-scope-omitted", "workspace plugins were not looked at, because the config has several agents and none that leads").
			WithFix("Set agents.defaults.systemAgent.agentId."))
	}
	return newSnapshot(in)
}

// mayDependOnOthers reports whether a bundled plugin that was not read could change what is known of p.
func (s *Snapshot) mayDependOnOthers(p *Plugin) bool {
	chosen := s.written.enabled(p.ID).IsTrue() && s.written.permits(p.ID)
	return p.declared.Get("requiresPlugins") != nil || p.HasKind("memory") && s.Slot(MemorySlot) != p.ID ||
		!chosen && slices.ContainsFunc(s.demands(), func(d demand) bool { return d.plugin == p })
}

// newPlace holds plugins' ranges against hostVersion, unless the environment names another.
func newPlace(origin Origin, getenv func(string) string, target release.Release, hostVersion string) place {
	if override := strings.TrimSpace(getenv("OPENCLAW_COMPATIBILITY_HOST_VERSION")); !slices.Contains([]string{"", "undefined", "null"}, fold(override)) {
		hostVersion = override
	}
	return place{origin: origin, release: target, hostVersion: hostVersion, nix: getenv("OPENCLAW_NIX_MODE") == "1"}
}
