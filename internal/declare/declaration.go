// Package declare works out what a manifest must declare from what the plugin's code tried to register.
package declare

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// A Topic is a kind of declaration.
type Topic int

// The topics.
const (
	// Contract is an id without which the host refuses the registration.
	Contract Topic = iota
	// Ownership is an id by which the host finds the plugin before it has loaded it.
	Ownership
	Channel
	ChannelConfig
	Kind
	CLICommand
	// Setting is a part of a config schema.
	Setting
	// Definition is a part of a config schema that a missing setting may refer to.
	Definition
	Activation
	// Credential is a row of setup.providers, with the variables that hold a provider's key.
	Credential
)

// A Declaration is one thing that the code calls for and the manifest lacks.
type Declaration struct {
	Topic Topic
	// Name is the id, or the dotted key of a setting.
	Name string
	// Path leads to the key that gets Value or, if Listed, to the list that it joins.
	Path   []string
	Value  *jsonedit.Value
	Listed bool
	// Refused is set if the host refuses a registration or a config for want of it.
	Refused bool
	// At is the code that calls for it.
	At diag.Position
}

// Key is Path as authors write it.
func (d Declaration) Key() string {
	return strings.Join(d.Path, ".")
}

// IsMadeUp reports whether the plugin took it from a placeholder in its config.
func (d Declaration) IsMadeUp() bool {
	return schema.EchoesPlaceholder(d.Name + d.Value.String())
}

// Apply returns a copy of a manifest that has the declarations. Nothing that was in it is lost.
func Apply(manifest *jsonedit.Value, declarations ...Declaration) (*jsonedit.Value, error) {
	for _, d := range declarations {
		var err error
		if manifest, err = d.addTo(manifest, 0); err != nil {
			return nil, err
		}
	}
	return manifest, nil
}

func (d Declaration) addTo(current *jsonedit.Value, depth int) (*jsonedit.Value, error) {
	isOr := func(kind jsonedit.Kind) bool { return current.Kind() == kind || current.Kind() <= jsonedit.Null }
	switch atEnd := depth == len(d.Path); {
	case !atEnd && isOr(jsonedit.Object):
		inner, err := d.addTo(current.Get(d.Path[depth]), depth+1)
		return current.CopyObject().Set(d.Path[depth], inner), err
	case atEnd && !d.Listed && current == nil, atEnd && d.Topic == Kind && current == nil:
		return d.Value, nil
	case atEnd && !d.Listed, atEnd && (jsonedit.Equal(current, d.Value) && d.Topic == Kind || current.Has(d.Value)):
		return current, nil
	case atEnd && d.Topic == Kind && current.Kind() == jsonedit.String:
		return jsonedit.NewArray(current, d.Value), nil
	case atEnd && d.Topic == Credential && rowOf(current, d.Name) >= 0:
		rows, at := slices.Clone(current.Items()), rowOf(current, d.Name)
		rows[at] = rows[at].CopyObject().Set("envVars", d.Value.Get("envVars"))
		return jsonedit.NewArray(rows...), nil
	case atEnd && isOr(jsonedit.Array):
		return jsonedit.NewArray(append(slices.Clone(current.Items()), d.Value)...), nil
	}
	return nil, diag.Errorf("cannot-declare", "cannot add %s to %s, because the manifest's %s is of type %s", d.Name, d.Key(), strings.Join(d.Path[:depth], "."), current.Kind()).
		WithFix("Correct or remove that key, which OpenClaw ignores as it stands.")
}
