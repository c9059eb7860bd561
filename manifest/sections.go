package manifest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest/keys"
)

// A fault is what is wrong with a value. The zero fault is none.
type fault struct {
	at     *jsonedit.Value
	reason string
}

func faultAt(at *jsonedit.Value, format string, args ...any) fault {
	return fault{at, fmt.Sprintf(format, args...)}
}

// checkSections checks the optional keys that make the host refuse the file. It drops any other that is ill-formed.
func (m *Manifest) checkSections() error {
	for _, section := range []struct {
		key   string
		check func(*jsonedit.Value) fault
	}{
		{"backupResources", checkBackupResources}, {"categories", checkCategories}, {"dashboard", checkDashboard},
		{"controlUi", checkControlUI}, {"themes", checkThemes},
	} {
		if value := m.JSON.Root.Get(section.key); value != nil {
			if f := section.check(value); f.reason != "" {
				return diag.Errorf("invalid-manifest", "invalid plugin manifest %s: %s", section.key, f.reason).At(m.JSON.Position(f.at))
			}
		}
	}
	return nil
}

func checkBackupResources(list *jsonedit.Value) fault {
	if list.Kind() != jsonedit.Array {
		return faultAt(list, "backupResources must be an array")
	}
	for i, resource := range list.Items() {
		path := resource.Get("relativePath").Text()
		isOdd := func(segment string) bool { return segment == "" || segment == "." || segment == ".." }
		switch {
		case resource.Kind() != jsonedit.Object || resource.Len() != 3 || !hasOnly(resource, "disposition", "scope", "relativePath"):
			return faultAt(resource, "backupResources[%d] must contain only disposition, scope, and relativePath", i)
		case !isOneOf(resource.Get("disposition"), "include regenerable"):
			return faultAt(resource, "backupResources[%d].disposition is invalid", i)
		case !isOneOf(resource.Get("scope"), "state agent"):
			return faultAt(resource, "backupResources[%d].scope is invalid", i)
		case strings.ContainsAny(path, "\\\x00") || slices.ContainsFunc(strings.Split(path, "/"), isOdd) || strings.Contains(path, ":") && matches(`^[A-Za-z][A-Za-z\d+.-]*:`, path):
			return faultAt(resource, "backupResources[%d].relativePath must be a strict relative POSIX path", i)
		}
	}
	return fault{}
}

func checkCategories(list *jsonedit.Value) fault {
	switch {
	case list.Kind() != jsonedit.Array:
		return faultAt(list, "must be an array")
	case list.Len() < 1 || list.Len() > 3:
		return faultAt(list, "must contain between 1 and 3 entries")
	}
	for i, category := range list.Items() {
		if !isOneOf(category, keys.Categories) {
			return faultAt(category, "contains unknown category %s", category)
		}
		if slices.Index(list.Strings(), category.Text()) < i {
			return faultAt(category, "must not contain duplicates")
		}
	}
	return fault{}
}

func checkDashboard(dashboard *jsonedit.Value) fault {
	if dashboard.Kind() != jsonedit.Object {
		return faultAt(dashboard, "dashboard must be an object")
	}
	for _, key := range []string{"dataBindings", "actionVerbs"} {
		list := dashboard.Get(key)
		if list != nil && list.Kind() != jsonedit.Array {
			return faultAt(list, "dashboard.%s must be an array", key)
		}
		for i, item := range list.Items() {
			var reason string
			switch shape := item.Get("paramShape"); {
			case item.Kind() != jsonedit.Object:
				reason = " must be an object"
			case !isCapabilityID(trimmed(item.Get("id"))):
				reason = ".id must be a lowercase capability id"
			case trimmed(item.Get("method")) == "":
				reason = ".method must be a non-empty string"
			case trimmed(item.Get("description")) == "":
				reason = ".description must be a non-empty string"
			case key == "actionVerbs" && shape != nil && shape.Kind() != jsonedit.Object:
				reason = ".paramShape must be a JSON Schema object"
			default:
				continue
			}
			return faultAt(item, "dashboard.%s[%d]%s", key, i, reason)
		}
	}
	return fault{}
}

func isCapabilityID(id string) bool {
	return id != "" && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789._-") == "" && !strings.ContainsAny(id[:1], "._-")
}

func checkControlUI(ui *jsonedit.Value) fault {
	const maxPath, maxStyles = 512, 16
	entry, styles := strings.TrimPrefix(ui.Get("entry").Text(), "./"), ui.Get("styles")
	switch {
	case ui.Kind() != jsonedit.Object || !hasOnly(ui, "entry", "styles"):
		return faultAt(ui, "controlUi must contain only entry and optional styles")
	case len(entry) > maxPath || !matches(`^dist/([\w-][\w.-]*/)+[\w-][\w.-]*\.m?js$`, entry):
		return faultAt(ui, "controlUi.entry must be a JavaScript file in a dedicated dist subdirectory")
	case styles != nil && (styles.Kind() != jsonedit.Array || styles.Len() > maxStyles):
		return faultAt(styles, "controlUi.styles must be an array of at most %d stylesheets", maxStyles)
	}
	for _, style := range styles.Items() {
		path := strings.TrimPrefix(style.Text(), "./")
		if len(path) > maxPath || !strings.HasPrefix(path, entry[:strings.LastIndex(entry, "/")+1]) || !isAsset(path, "css") {
			return faultAt(style, "controlUi.styles must contain CSS files under the entry's asset directory")
		}
	}
	return fault{}
}

// checkThemes checks each declaration, but not a theme's artwork or files.
func checkThemes(list *jsonedit.Value) fault {
	const maxThemes = 32
	if list.Kind() != jsonedit.Array || list.Len() > maxThemes {
		return faultAt(list, "themes must be an array with at most %d entries", maxThemes)
	}
	var ids []string
	for i, theme := range list.Items() {
		id := theme.Get("id").Text()
		isLabel := func(key string, limit int) bool {
			return matches(fmt.Sprintf(`^[^\x00-\x1f\x7f]{1,%d}$`, limit), trimmed(theme.Get(key)))
		}
		switch {
		case theme.Kind() != jsonedit.Object:
			return faultAt(theme, "themes[%d] must be an object", i)
		case !hasOnly(theme, "id", "name", "description", "source", "hats", "critters") || !matches(`^[a-z0-9][a-z0-9_-]{0,63}$`, id) ||
			slices.Contains(ids, id) || !isLabel("name", 80) || !isLabel("description", 320) || theme.Get("source").Kind() != jsonedit.String:
			return faultAt(theme, "themes[%d] requires a unique safe id, name, description, and JSON source", i)
		case !isAsset(strings.TrimPrefix(theme.Get("source").Text(), "./"), "(?i:json)"):
			return faultAt(theme.Get("source"), "themes[%d].source must be a JSON file inside the plugin root", i)
		}
		ids = append(ids, id)
	}
	return fault{}
}

func isAsset(path, extension string) bool {
	return matches(`^([\w-][\w.-]*/)*[\w-][\w.-]*\.`+extension+`$`, path)
}

// matches compiles on each use, since few manifests have the keys that need it.
func matches(pattern, text string) bool { return regexp.MustCompile(pattern).MatchString(text) }

func trimmed(value *jsonedit.Value) string { return strings.TrimSpace(value.Text()) }

func isOneOf(value *jsonedit.Value, words string) bool {
	return slices.Contains(strings.Fields(words), value.Text())
}

func hasOnly(object *jsonedit.Value, names ...string) bool {
	for key := range object.Members() {
		if !slices.Contains(names, key) {
			return false
		}
	}
	return true
}
