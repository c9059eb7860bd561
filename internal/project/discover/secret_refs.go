package discover

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/redact"
)

var variableReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\$(?:\{([A-Z][A-Z0-9_]*)\}|([A-Z][A-Z0-9_]*))$`) })

// WithSecrets returns a snapshot in which the SecretRefs of some plugins are replaced by their texts, and those texts.
// It covers the paths in configContracts.secretInputs, and the config of each plugin's channels.
func (s *Snapshot) WithSecrets(plugins []*Plugin) (resolved *Snapshot, secrets []redact.Secret, err error) {
	in := s.inputs
	replace := func(isSecret func(path []string, v *jsonedit.Value) bool, root ...string) {
		before := len(secrets)
		replaced := mapValues(in.config.Get(root...), nil, func(path []string, v *jsonedit.Value) *jsonedit.Value {
			if !isSecret(path, v) {
				return nil
			}
			secret, cause := s.ResolveSecret(v)
			if cause != nil {
				err = cmp.Or[error](err, diag.Errorf("secret-unavailable", "cannot resolve the secret at %s: %v", strings.Join(slices.Concat(root, path), "."), cause))
			}
			secrets = append(secrets, redact.Secret{Text: secret, Key: lastKey(path)})
			return jsonedit.NewString(secret)
		})
		if len(secrets) > before {
			in.config = with(in.config, replaced, root...)
		}
	}
	for _, p := range plugins {
		if !p.Activation.Enabled {
			continue
		}
		declared := column(p.declared.Get("configContracts", "secretInputs", "paths"), "path")
		replace(func(path []string, v *jsonedit.Value) bool {
			return asSecretRef(v) != nil && slices.ContainsFunc(declared, func(pattern string) bool { return matchesPath(pattern, path) })
		}, "plugins", "entries", p.ID, "config")
		for _, channel := range p.Channels {
			if !in.config.Get("channels", channel, "enabled").IsFalse() {
				replace(func(_ []string, v *jsonedit.Value) bool { return isSecretReference(v) }, "channels", channel)
			}
		}
	}
	if err != nil || len(secrets) == 0 {
		return s, nil, err
	}
	return newSnapshot(in), secrets, nil
}

// mapValues copies a value, with each part for which replace gives something replaced.
func mapValues(v *jsonedit.Value, path []string, replace func([]string, *jsonedit.Value) *jsonedit.Value) *jsonedit.Value {
	if replaced := replace(path, v); replaced != nil {
		return replaced
	}
	switch v.Kind() {
	case jsonedit.Object:
		members := jsonedit.NewObject()
		for key, member := range v.Members() {
			members.Set(key, mapValues(member, append(path, key), replace))
		}
		return members
	case jsonedit.Array:
		items := slices.Clone(v.Items())
		for i, item := range items {
			items[i] = mapValues(item, append(path, strconv.Itoa(i)), replace)
		}
		return jsonedit.NewArray(items...)
	}
	return v
}

// asSecretRef also takes a reference with no provider, and "$NAME" or "${NAME}". It returns nil for any other value.
func asSecretRef(v *jsonedit.Value) *jsonedit.Value {
	if match := variableReference().FindStringSubmatch(text(v)); match != nil {
		return jsonedit.From(map[string]string{"source": "env", "id": match[1] + match[2]})
	}
	if isSecretReference(v) || v.Len() == 2 && v.Get("source") != nil && v.Get("id") != nil {
		return v
	}
	return nil
}

// ResolveSecret returns the text that a SecretRef stands for, or a plain string as it is.
func (s *Snapshot) ResolveSecret(v *jsonedit.Value) (secret string, err error) {
	ref := asSecretRef(v)
	if ref == nil {
		return v.Text(), nil
	}
	source, id := text(ref.Get("source")), text(ref.Get("id"))
	name := cmp.Or(text(ref.Get("provider")), text(s.config.Get("secrets", "defaults", source)), "default")
	provider := s.config.Get("secrets", "providers", name)
	switch {
	case source != "env" && source != "file":
		return "", fmt.Errorf("only the sources env and file are supported here, and not %q", source)
	case source == "file" && provider.Get("path") == nil:
		return "", fmt.Errorf("secrets.providers.%s names no file", name)
	case source == "file":
		secret, err = readSecretFile(s.locations.Resolve(text(provider.Get("path"))), text(provider.Get("mode")), id)
	case provider.Get("allowlist") != nil && !slices.Contains(provider.Get("allowlist").Strings(), id):
		return "", fmt.Errorf("secrets.providers.%s.allowlist does not name %s", name, id)
	default:
		secret = s.getenv(id)
	}
	if err == nil && secret == "" {
		err = fmt.Errorf("%s has no value in the source %s", id, source)
	}
	return secret, err
}

func readSecretFile(file, mode, pointer string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil || mode == "singleValue" {
		return strings.TrimRight(string(data), "\r\n"), err
	}
	found := new(jsonedit.Value)
	// The parser's own message would quote the file.
	if found.UnmarshalJSON(data) != nil {
		return "", errors.New(file + " is not JSON")
	}
	for _, key := range strings.Split(pointer, "/")[1:] {
		found = found.Get(strings.NewReplacer("~1", "/", "~0", "~").Replace(key))
	}
	return found.Text(), nil
}
