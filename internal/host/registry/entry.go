package registry

import (
	"cmp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// An entry is what a plugin's module exports, as the host script found it.
type entry struct {
	ID, Name, Description, Version, Kind *jsonedit.Value
	HasRegister, OnlyActivates           bool
}

// acceptedEntry is what the API then tells the plugin about itself.
type acceptedEntry struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Version     string `json:"version,omitempty"`
}

// acceptEntry returns nil if register must not be called.
func (r *recorder) acceptEntry(exported entry) (*acceptedEntry, error) {
	if matches, _ := r.identify(identity{exported.ID, "export"}); !matches {
		return nil, nil
	}
	r.Name = cmp.Or(exported.Name.Text(), r.Name)
	r.Description = cmp.Or(exported.Description.Text(), r.Description)
	r.Version = cmp.Or(exported.Version.Text(), r.Version)
	r.ExportedKind, r.OnlyActivates = exported.Kind, exported.OnlyActivates
	r.adoptKinds(texts(append(slices.Clone(exported.Kind.Items()), exported.Kind)...))
	if !r.Mode.isSetup() && !r.takeMemorySlot() {
		return nil, nil
	}
	if !exported.HasRegister {
		r.refuse(missingRegister(exported))
		return nil, nil
	}
	r.phase = PhaseRegister
	return &acceptedEntry{r.Name, r.Description, r.Version}, nil
}

func (r *recorder) adoptKinds(exported []string) {
	if len(exported) == 0 {
		return
	}
	isSlot := slices.Contains(exported, "memory") || slices.Contains(exported, "context-engine")
	switch {
	case len(r.Kinds) == 0 && isSlot:
		r.warnings = append(r.warnings, diag.Infof("kind-on-entry", "kind on the entry is deprecated, and is only known once the plugin's code has run").
			WithFix("Set kind in openclaw.plugin.json."))
	case len(r.Kinds) > 0 && !slices.Equal(slices.Sorted(slices.Values(r.Kinds)), slices.Sorted(slices.Values(exported))):
		r.warnings = append(r.warnings, diag.Warningf("kind-mismatch", `plugin kind mismatch (manifest uses "%s", export uses "%s")`,
			strings.Join(r.Kinds, ","), strings.Join(exported, ",")))
	}
	r.Kinds = exported
}

// takeMemorySlot reports whether the plugin stays enabled: one that is only a memory plugin needs the slot.
func (r *recorder) takeMemorySlot() bool {
	if !slices.Contains(r.Kinds, "memory") {
		return true
	}
	slot := r.snapshot.Slot(discover.MemorySlot)
	if r.HoldsMemorySlot = slot == r.ID || r.grantSlots; r.HoldsMemorySlot || len(r.Kinds) > 1 || r.DreamsBeside() {
		return true
	}
	r.Status, r.Error = StatusDisabled, cmp.Or(when(slot == "", "memory slot disabled"), `memory slot set to "`+slot+`"`)
	r.Activation = discover.Activation{Explicit: r.Activation.Explicit, Source: "disabled", Reason: r.Error}
	return false
}

func missingRegister(exported entry) *diag.Diagnostic {
	if exported.Kind.Text() == "bundled-channel-setup-entry" {
		return diag.Errorf("missing-register", "bundled channel setup entry requires setup-runtime loader").WithFix("List it as openclaw.setupEntry, not in openclaw.extensions.")
	}
	problem := diag.Errorf("missing-register", "plugin export missing register/activate")
	if exported.OnlyActivates {
		return problem.WithFix("Rename activate to register: despite its message, OpenClaw no longer calls activate.")
	}
	return problem.WithFix("Export a function, or an object with a register function, as the default.")
}
