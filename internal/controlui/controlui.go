// Package controlui compiles the browser code that a plugin's package.json names under openclaw.controlUi.
package controlui

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

// The host's limits on what it serves.
const (
	MaxFileBytes = 4 << 20
	MaxAllBytes  = 8 << 20
)

// NeedsSDK is the code of the failure for a Control UI that imports an SDK that is not installed.
const NeedsSDK = "control-ui-needs-sdk"

// A Build is a compiled Control UI, in memory.
type Build struct {
	// Inputs are the imports that went into it.
	Inputs []bundle.Input
	// OtherEsbuild is the release that the host's own build would use, if the plugin has one and it is not ours.
	OtherEsbuild string

	root string
	// folder starts at the root, and is named after the digest of the files.
	folder string
	files  []bundle.Output
}

// Compile returns nil if the package declares no Control UI, or ships the built one without its source.
// An empty sdk means the plugin's own.
func Compile(pkg *jsonedit.Document, manifest *jsonedit.Value, sdk string, observe func(path string)) (*Build, error) {
	source := pkg.Root.Get("openclaw", "controlUi")
	if source == nil {
		return nil, nil
	}
	b := &Build{root: pluginpath.Real(filepath.Dir(pkg.File))}
	entry := pluginpath.Join(b.root, source.Text())
	observe(entry)
	refuse := func(format string, args ...any) error {
		return diag.Errorf("control-ui-failed", format, args...).At(pkg.Position(source))
	}
	switch info, err := os.Stat(entry); {
	case strings.TrimSpace(source.Text()) == "":
		return nil, refuse("package.json openclaw.controlUi must name a browser source entrypoint.")
	case !pluginpath.Inside(b.root, entry):
		return nil, refuse("Control UI source must stay inside the plugin package.")
	case err != nil && isBuilt(b.root, manifest):
		return nil, nil
	case err != nil || info.IsDir():
		return nil, refuse("Control UI source not found: %s", source.Text())
	}
	sdk, err := b.findPackages(sdk, observe)
	if err != nil {
		return nil, err
	}
	bundled := bundle.ForBrowser(bundle.BrowserOptions{Root: b.root, Entry: pluginpath.Real(entry), SDK: sdk, Observe: observe})
	if bundled.NeedsSDK {
		return nil, diag.Errorf(NeedsSDK, "the Control UI cannot be compiled, because it imports openclaw, which is not installed").
			At(pkg.Position(source)).WithFix("Run `npm install`, or name an installed copy with --sdk.")
	}
	if len(bundled.Obstacles) > 0 {
		first := bundled.Obstacles[0]
		if first.File == "" {
			return nil, refuse("cannot compile the Control UI: %s", first.Reason)
		}
		// A file that is missing would appear here.
		observe(filepath.Dir(first.File))
		return nil, diag.Errorf("control-ui-failed", "cannot compile the Control UI: %s", first.Reason).At(first.Position)
	}
	b.Inputs, b.files = bundled.Inputs, bundled.Outputs
	if err := b.name(); err != nil {
		return nil, refuse("%s", err)
	}
	return b, nil
}

// isBuilt reports whether the page that the manifest names is there.
func isBuilt(root string, manifest *jsonedit.Value) bool {
	info, err := os.Stat(pluginpath.Join(root, manifest.Get("controlUi", "entry").Text()))
	return err == nil && !info.IsDir()
}

func (b *Build) findPackages(sdk string, observe func(string)) (sdkFolder string, err error) {
	resolver := resolve.New(observe)
	if own, _ := resolver.Installed("esbuild", b.root); own != nil && own.Version != bundle.EsbuildVersion {
		b.OtherEsbuild = own.Version
	}
	if sdk != "" {
		return filepath.Abs(sdk)
	}
	installed, err := resolver.Installed("openclaw", b.root)
	if installed == nil {
		return "", err
	}
	return installed.Dir, nil
}

func (b *Build) name() error {
	digest := sha256.New()
	for _, file := range b.files {
		// With two files at most, the limit on all follows from this one.
		if len(file.Content) > MaxFileBytes {
			return fmt.Errorf("the Control UI's %s is larger than the host's limit of %d MiB", file.Name, MaxFileBytes>>20)
		}
		_, _ = fmt.Fprintf(digest, "%s\x00%d\x00%s", file.Name, len(file.Content), file.Content)
	}
	if b.files[len(b.files)-1].Name != "index.js" {
		return errors.New("the Control UI's source must be JavaScript or TypeScript")
	}
	b.folder = fmt.Sprintf("dist/control-ui/%x", digest.Sum(nil))
	return nil
}

// Declaration returns the value of the manifest's controlUi.
func (b *Build) Declaration() *jsonedit.Value {
	declaration := jsonedit.NewObject().Set("entry", jsonedit.NewString(b.folder+"/index.js"))
	if len(b.files) > 1 {
		declaration.Set("styles", jsonedit.NewStrings([]string{b.folder + "/index.css"}))
	}
	return declaration
}
