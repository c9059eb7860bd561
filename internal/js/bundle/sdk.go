package bundle

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/release"
	"openclaw/internal/sdk"
)

// BuiltinSDKPrefix starts the name of each subpath of the built-in SDK, which the JavaScript host puts together.
const BuiltinSDKPrefix = "openclaw:sdk/"

// hostBoundSubpaths have helpers that reach into the host's own loader or registry, so ours replace them in any SDK.
var hostBoundSubpaths = []string{"channel-entry-contract", "session-discussion", "webhook-request-guards"}

// InstalledSubpath returns the installed SDK's own file for a subpath, or "".
func (l *Loader) InstalledSubpath(name string) (file string) {
	if l.sdk != nil {
		file, _ = l.resolver.Export(l.sdk, "./plugin-sdk/"+name, resolve.Import)
	}
	return file
}

// SDK says whether the SDK in use is "installed" or "built-in", and which release it is.
func (l *Loader) SDK() (kind, version string) {
	if l.sdk == nil {
		return "built-in", l.options.Release.Version()
	}
	return "installed", l.sdk.Version
}

func (l *Loader) findSDK() (err error) {
	if l.options.SDK == "" {
		l.sdk, err = l.resolver.Installed("openclaw", l.options.Root)
		if l.sdk != nil && l.options.OnlyRelease && l.sdk.Version != l.options.Release.Version() {
			l.sdk = nil
		}
		return err
	}
	dir, err := filepath.Abs(l.options.SDK)
	if err != nil {
		return err
	}
	if l.sdk, err = l.resolver.PackageAt(dir); err == nil && (l.sdk == nil || l.sdk.Name != "openclaw") {
		return diag.Errorf("sdk-not-found", "%s is not an openclaw package", dir).
			WithFix("Give --sdk the folder that holds the package's package.json, such as node_modules/openclaw.")
	}
	return err
}

// sdkSubpath recognises the specifiers that the host answers itself, whatever the importer has installed.
func sdkSubpath(specifier string) (subpath string, ok bool) {
	for _, name := range []string{"openclaw/plugin-sdk", "@openclaw/plugin-sdk"} {
		if rest, found := strings.CutPrefix(specifier, name); found && (rest == "" || rest[0] == '/') {
			return "./plugin-sdk" + strings.TrimSuffix(rest, ".js"), true
		}
	}
	return "", false
}

func (l *Loader) resolveSDK(subpath string, kind resolve.Kind) (string, error) {
	name := cmp.Or(strings.TrimPrefix(strings.TrimPrefix(subpath, "./plugin-sdk"), "/"), sdk.Index)
	if l.sdk != nil {
		// The releases that have a root barrel give plugins an alias in its place, which forwards to this file.
		if alias := filepath.Join(l.sdk.Dir, "dist", "plugin-sdk", "compat.js"); name == sdk.Index {
			if _, err := os.Stat(alias); err == nil {
				return alias, nil
			}
		}
		file, err := l.resolver.Export(l.sdk, subpath, kind)
		if err == nil && slices.Contains(hostBoundSubpaths, name) {
			return BuiltinSDKPrefix + name, nil
		}
		return file, err
	}
	if !l.options.Release.Has(release.Subpaths, name) {
		return "", resolve.NotExported("openclaw", l.options.Release.Version(), subpath)
	}
	return BuiltinSDKPrefix + name, nil
}
