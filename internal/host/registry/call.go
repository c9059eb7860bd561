package registry

import (
	"errors"
	"fmt"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

// A call is one use of a registration method, being judged.
type call struct {
	*attempt
	method   *method
	registry *Registry
	plugin   *Loaded
}

// A throw is a verdict that the host gives by throwing into the plugin, which fails it unless it catches the error.
type throw struct {
	class, message string
}

func (t *throw) Error() string { return t.class + ": " + t.message }

// judge applies the method's rules. It returns a *throw, or nil after recording any refusal.
func (c *call) judge() (thrown *throw) {
	defer func() {
		if r := recover(); r != nil {
			var isThrow bool
			if thrown, isThrow = r.(*throw); !isThrow {
				panic(r)
			}
		}
	}()
	if err := c.method.accept(c); err != nil {
		c.undeclared, _ = errors.AsType[*Undeclared](err)
		c.report(diag.From(err, "registration-refused"))
	}
	return nil
}

func (c *call) throwf(class, format string, args ...any) {
	panic(&throw{class, fmt.Sprintf(format, args...)})
}

func (c *call) report(problem *diag.Diagnostic) {
	c.plugin.report(problem, c.Stack)
}

func (c *call) warnf(code, format string, args ...any) {
	c.report(diag.Warningf(code, format, args...))
}

// arg returns an argument, or nil if it was not given.
func (c *call) arg(index int) value {
	return c.Args.Get(fmt.Sprint(index))
}

// subject returns the first argument, from which the host reads without a check.
func (c *call) subject() value {
	if isNullish(c.arg(0)) {
		c.throwf("TypeError", "%s needs an argument, but got %s", c.method.name, shown(c.arg(0)))
	}
	return c.arg(0)
}

// mustText is text for the fields that the host trims without a check.
func (c *call) mustText(v value, name string) string {
	if v.Kind() != jsonedit.String {
		c.throwf("TypeError", "%s needs %s to be a string, but it is %s", c.method.name, name, shown(v))
	}
	return text(v)
}

// add records the call as accepted, under the names that it registers.
func (c *call) add(names ...string) *Registration {
	registration := &Registration{Method: c.method.name, Thing: c.method.thing, Names: names, capability: c.method.capability, stack: c.Stack, Plugin: c.plugin, call: c.attempt}
	c.plugin.Registrations = append(c.plugin.Registrations, registration)
	return registration
}

// replace lets the call take the place of an earlier one of the same plugin.
func (c *call) replace(earlier *Registration) {
	earlier.call, earlier.stack = c.attempt, c.Stack
}

// latest returns what the call has just added.
func (c *call) latest() *Registration {
	return c.plugin.Registrations[len(c.plugin.Registrations)-1]
}

// owner returns the id of the plugin that holds a name among the things of a kind, or "".
func (c *call) owner(kind, name string) string {
	if holder := c.registry.claims[claim{kind, name}]; holder != nil {
		return holder.ID
	}
	return ""
}

// claim takes a name unless it is taken, and returns its earlier owner or "".
func (c *call) claim(kind, name string) (earlierOwner string) {
	if earlierOwner = c.owner(kind, name); earlierOwner == "" {
		c.registry.claims[claim{kind, name}] = c.plugin
	}
	return earlierOwner
}

// claimAll takes all of the names, or else none and returns the first that is taken with its owner.
func (c *call) claimAll(kind string, names []string) (taken, owner string) {
	for _, name := range names {
		if owner := c.owner(kind, name); owner != "" {
			return name, owner
		}
	}
	for _, name := range names {
		c.claim(kind, name)
	}
	return "", ""
}

// isForeign reports whether owner is another plugin.
func (c *call) isForeign(owner string) bool {
	return owner != "" && owner != c.plugin.ID
}

// addFirst accepts an id that nobody has registered with this method.
func (c *call) addFirst(id, ownerFormat string) error {
	if owner := c.claim(c.method.thing, id); owner != "" {
		return duplicate("%s already registered: %s"+ownerFormat, c.method.thing, id, owner)
	}
	c.add(id)
	return nil
}

// addOwn accepts an id that this plugin has not yet registered with this method.
func (c *call) addOwn(id string) error {
	if c.hasOwn(id) {
		return duplicate("%s already registered: %s", c.method.thing, id)
	}
	c.add(id)
	return nil
}

func (c *call) hasOwn(name string) bool {
	return slices.Contains(c.plugin.Names(c.method.name), name)
}

func (c *call) declares(contract, id string) bool {
	return slices.Contains(c.plugin.Contracts[contract], id)
}

func (c *call) isBundled() bool {
	return c.plugin.Origin == discover.Bundled
}

// isChosen reports whether the plugin may use the hooks that need the operator's explicit trust.
func (c *call) isChosen() bool {
	return c.isBundled() || c.plugin.Activation.Explicit
}

// The forms in which the host names an earlier owner.
const (
	ownerInBrackets = " (%s)"
	ownerLabelled   = " (owner: %s)"
)

func invalid(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("invalid-registration", format, args...)
}

func duplicate(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("duplicate-registration", format, args...)
}

func reserved(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("reserved-name", format, args...)
}

func untrusted(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("needs-trust", format, args...)
}

// undeclared refuses a registration that the manifest's contracts do not list.
func undeclared(contract, rest string, missing ...string) *Undeclared {
	problem := diag.Errorf("undeclared-contract", "plugin must declare contracts.%s%s", contract, rest)
	if len(missing) > 0 {
		problem = problem.WithFix("Add %s to contracts.%s in openclaw.plugin.json.", jsonedit.NewStrings(missing), contract)
	}
	return &Undeclared{problem, contract, missing}
}

func acceptAnything(c *call) error {
	c.add()
	return nil
}

func acceptFunction(role string) func(*call) error {
	return func(c *call) error {
		if !isFunction(c.arg(0)) {
			return invalid("%s registration missing %s", c.method.thing, role)
		}
		return acceptAnything(c)
	}
}

// lastWins keeps only a plugin's latest registration.
func lastWins(accept func(*call) error) func(*call) error {
	return func(c *call) error {
		earlier := c.plugin.Of(c.method.name)
		err := accept(c)
		if err == nil {
			c.plugin.drop(func(r *Registration) bool { return slices.Contains(earlier, r) })
		}
		return err
	}
}
