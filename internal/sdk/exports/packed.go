package exports

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/js/scan"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project/pluginpath"
)

const releasePrefix = "openclaw@"

// ArchiveLimits bound the archive of a release.
var ArchiveLimits = tarball.Limits{Entries: 200_000, FileBytes: textfile.MaxSize, AllBytes: 2 << 30}

// readPacked scans an archive, or else a release that it fetches, in a scratch folder.
func readPacked(ctx context.Context, source string, isFile bool, options Options) (*Scan, error) {
	scratch, err := os.MkdirTemp("", "openclaw-sdk-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	archive, dir := source, filepath.Join(pluginpath.Real(scratch), "package")
	if !isFile {
		if archive, err = Fetch(ctx, source, scratch); err != nil {
			return nil, err
		}
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return nil, err
	}
	// The scratch folder is gone by the time that anyone reads a diagnostic.
	rename := func(d *diag.Diagnostic) {
		if d != nil {
			names := strings.NewReplacer(dir, source, archive, source)
			d.File, d.Message = names.Replace(d.File), names.Replace(d.Message)
		}
	}
	var scanned *Scan
	err = tarball.Extract(ctx, archive, dir, ArchiveLimits, func(name string) bool { return scan.IsSource(name) || path.Base(name) == "package.json" })
	if err == nil {
		scanned, err = readFolder(ctx, dir, true, options)
	}
	if err != nil {
		problem, _ := errors.AsType[*diag.Diagnostic](err)
		rename(problem)
		return nil, err
	}
	for _, d := range slices.Concat(scanned.Gaps, scanned.Findings, scanned.Unresolved()) {
		rename(d)
	}
	return scanned, nil
}

// absentDependencies has a warning for each dependency that the archive leaves to npm, which is no fault of the SDK.
func (r *reader) absentDependencies() map[string]*diag.Diagnostic {
	absent := map[string]*diag.Diagnostic{}
	for _, section := range []string{"dependencies", "optionalDependencies", "peerDependencies"} {
		for name, value := range r.manifest.Root.Get(section).Members() {
			if !exists(filepath.Join(r.root, "node_modules", name)) {
				absent[name] = diag.Warningf("dependency-absent", "the archive does not hold %s: the names that come from it are counted, but their kind and deprecation are unknown", name).
					At(r.manifest.Position(value)).WithFix("Install the package, and name its folder.")
			}
		}
	}
	return absent
}

// Fetch downloads openclaw@VERSION into a folder and returns the archive. It runs the user's own npm, so that their registry and credentials apply.
func Fetch(ctx context.Context, release, scratch string) (string, error) {
	// npm would also take a URL, a folder or a git repository after the @, and Windows passes arguments through a shell.
	if !regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+-]*$`).MatchString(strings.TrimPrefix(release, releasePrefix)) {
		return "", diag.Errorf("fetch-failed", "%s names no version or tag", release).WithFix("Write it like openclaw@2026.9.6 or openclaw@latest.")
	}
	npm := exec.CommandContext(ctx, "npm", "pack", release, "--ignore-scripts", "--loglevel=error")
	npm.Dir = scratch
	output, err := npm.CombinedOutput()
	archives, _ := fs.Glob(os.DirFS(scratch), "*.tgz")
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", diag.Errorf("fetch-failed", "cannot fetch %s: npm is not on the PATH", release).WithFix("Install npm, or name a .tgz file or a folder.")
	case err != nil:
		return "", diag.Errorf("fetch-failed", "cannot fetch %s: npm pack failed (%s)\n%s", release, err, strings.TrimSpace(string(output)))
	case len(archives) != 1:
		return "", diag.Errorf("fetch-failed", "cannot fetch %s: npm pack wrote %d archives", release, len(archives))
	}
	return filepath.Join(scratch, archives[0]), nil
}
