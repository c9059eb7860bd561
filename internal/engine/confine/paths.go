package confine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// A Use is what an operation does with a path.
type Use string

// The uses.
const (
	// Look asks whether something is there, and what it is.
	Look Use = "look"
	// Read takes a file's content or a folder's names.
	Read Use = "read"
	// Write changes what the path leads to.
	Write Use = "write"
	// Unlink removes or replaces the name itself, even that of a link.
	Unlink Use = "unlink"
	// MakeFolder changes nothing if the name is taken.
	MakeFolder Use = "mkdir"
)

// Hides reports whether the plugin must not see a name, given the real path of its folder.
func (g *Guard) Hides(path string) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.hides(path)
}

func (g *Guard) hides(path string) bool {
	return g.HideSecrets && holds("/proc", path) && filepath.Base(path) == "environ" || g.view.visibilityOf(path) == hidden
}

// NoteHidden notes that the plugin asked for a path that is hidden, if something is there.
func (g *Guard) NoteHidden(path string) {
	if exists(path) {
		g.obstructed("it may not see " + path)
	}
}

// Place returns the path on which to perform an operation. What is hidden has a place in the scratch folder, so that
// the plugin finds only what it has put there itself.
func (g *Guard) Place(path string, use Use) (string, error) {
	if !g.HideHome {
		return path, nil
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	end, moved, err := g.follow(path, use)
	if err != nil {
		return "", err
	}
	if use != Look && g.view.visibilityOf(end) == passable {
		end, moved = g.substitute(end), true
		_ = os.MkdirAll(end, 0o700)
	}
	if use == Look || use == Read {
		g.noteMissing(end)
	} else if g.Isolate && !g.mayChange(end, use) {
		return "", g.Refuse("EROFS", "change "+end)
	}
	if moved {
		return end, nil
	}
	return path, nil
}

func (g *Guard) mayChange(path string, use Use) bool {
	return use == MakeFolder && exists(path) || use == Write && path == os.DevNull ||
		slices.ContainsFunc(g.Writable, func(dir string) bool { return holds(dir, path) })
}

// noteMissing notes a file that the scratch home lacks and the real one has.
func (g *Guard) noteMissing(path string) {
	if inHome, found := strings.CutPrefix(path, g.scratchHome()); found && inHome != "" && len(g.view.homes) > 0 && !exists(path) {
		g.NoteHidden(g.view.homes[0] + inHome)
	}
}

// follow walks an absolute path as the kernel does, even through a link that leads nowhere yet.
func (g *Guard) follow(path string, use Use) (end string, moved bool, err error) {
	end, names := split(path)
	for links := 0; len(names) > 0; {
		end, names = filepath.Join(end, names[0]), names[1:]
		if g.hides(end) {
			g.NoteHidden(filepath.Join(append([]string{end}, names...)...))
			if end, moved = g.substitute(end), true; use != Look && use != Read {
				_ = os.MkdirAll(filepath.Dir(end), 0o700)
			}
		}
		target, err := os.Readlink(end)
		if err != nil || len(names) == 0 && use == Unlink {
			continue
		}
		if links++; links > maxLinks {
			return "", false, syscall.ELOOP
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(end) + string(filepath.Separator) + target
		}
		var first []string
		end, first = split(target)
		names = append(first, names...)
	}
	return end, moved, nil
}

func (g *Guard) substitute(path string) string {
	return filepath.Join(g.scratchHome(), path[len(g.view.homeOf(path)):])
}

func split(path string) (root string, names []string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), strings.FieldsFunc(filepath.ToSlash(path[len(volume):]), func(r rune) bool { return r == '/' })
}
