package probe

import (
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/manifest/keys"
)

// FileName is where an author's cases are, in the plugin's folder.
const FileName = "openclaw.test.json"

// formatVersion is the newest format that can be read. A file with no version has the first.
const formatVersion = 1

// Cases are an author's own tests, and inputs for the probes.
type Cases struct {
	document *jsonedit.Document
}

// ReadCases refuses a key that it does not know, since a misspelt expectation would always pass.
func ReadCases(file string) (*Cases, error) {
	document, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	if err != nil {
		return nil, err
	}
	c, root := &Cases{document}, document.Root
	if version := root.Get("version"); version.Number() > formatVersion {
		return nil, c.faultf(version, "this file has format %s, and this release reads up to %d", version, formatVersion).WithFix("Upgrade the toolkit.")
	}
	if err := c.check("the file", root, fileForm()); err != nil {
		return nil, err
	}
	if requesters := c.input("requesters"); requesters != nil && (requesters.Len() != 2 || len(slices.Compact(requesters.Strings())) != 2) {
		return nil, c.faultf(requesters, "requesters must be the ids of two senders")
	}
	for _, each := range c.all() {
		for _, answer := range each.Get("script").Items() {
			if _, err := turn.NewScript(answer); err != nil {
				problem := diag.From(err, "")
				return nil, c.faultf(answer, "%s", problem.Message).WithFix("%s", problem.Fix)
			}
		}
		if request := each.Get("request"); request.Get("sign") != nil && !strings.Contains(request.String(), signatureMark) {
			return nil, c.faultf(request.Get("sign"), "sign has no effect, as no header holds %s", signatureMark)
		}
	}
	return c, nil
}

// check holds a value to its form. name is its key.
func (c *Cases) check(name string, v value, f form) error {
	switch number := v.Number(); {
	case f.kind != jsonedit.Null && v.Kind() != f.kind:
		return c.faultf(v, "%s must be of type %s", name, f.kind)
	case f.most > 0 && (number != float64(int(number)) || int(number) < f.least || int(number) > f.most):
		return c.faultf(v, "%s must be a whole number from %d to %d", name, f.least, f.most)
	case f.words != nil && !slices.Contains(f.words, v.Text()):
		return c.faultf(v, "%s must be one of %s", name, strings.Join(f.words, ", "))
	case f.pattern != "" && !regexp.MustCompile(f.pattern).MatchString(v.Text()):
		return c.faultf(v, "%s must be %s", name, f.wants)
	case f.choices != nil:
		return c.checkChoice(v, f)
	case f.keys != nil:
		return c.checkKeys(v, f)
	case f.each == nil:
		return nil
	}
	for _, item := range v.Items() {
		if err := c.check("each item of "+name, item, *f.each); err != nil {
			return err
		}
	}
	for key, member := range v.Members() {
		if err := c.check(key, member, *f.each); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cases) checkChoice(v value, f form) error {
	var firsts []string
	for _, choice := range f.choices {
		if firsts = append(firsts, choice.keys[0].name); v.Get(choice.keys[0].name) != nil {
			return c.checkKeys(v, choice)
		}
	}
	for key, member := range v.Members() {
		if meant := keys.Nearest(key, firsts); meant != "" {
			return c.faultf(member, "%s has no key %q", f.noun, key).WithFix("Did you mean %s?", meant)
		}
	}
	return c.faultf(v, "%s must have one of the keys %s", f.noun, strings.Join(firsts, ", "))
}

func (c *Cases) checkKeys(v value, f form) error {
	var names, exclusive []string
	for _, k := range f.keys {
		names = append(names, k.name)
	}
	for name, member := range v.Members() {
		at := slices.Index(names, name)
		if at < 0 {
			return host.Suggest(c.faultf(member, "%s has no key %q", f.noun, name), name, "keys", names)
		}
		if err := c.check(name, member, f.keys[at].form); err != nil {
			return err
		}
		if slices.Contains(f.exclusive, name) {
			if exclusive = append(exclusive, name); len(exclusive) > 1 {
				return c.faultf(member, "%s cannot have both %s and %s", f.noun, exclusive[0], name)
			}
		}
	}
	for _, k := range f.keys {
		if k.required && v.Get(k.name) == nil {
			return c.faultf(v, "%s needs the key %q", f.noun, k.name)
		}
	}
	return nil
}

func (c *Cases) faultf(at value, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("invalid-test-cases", format, args...).At(c.document.Position(at))
}

func (c *Cases) get(keys ...string) value {
	if c == nil {
		return nil
	}
	return c.document.Root.Get(keys...)
}

// Config returns the plugin's config for the run, or nil.
func (c *Cases) Config() *jsonedit.Value { return c.get("config") }

// Env returns the variables that the plugin sees in place of ours.
func (c *Cases) Env() map[string]string {
	env := map[string]string{}
	for name, text := range c.get("env").Members() {
		env[name] = text.Text()
	}
	return env
}

func (c *Cases) input(key string) value { return c.get("inputs", key) }

func (c *Cases) all() []value { return c.get("cases").Items() }
