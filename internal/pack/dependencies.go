package pack

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/files/secretfile"
	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
	"openclaw/internal/npm/packlist"
	"openclaw/internal/npm/tarball"
	"openclaw/manifest"
)

var sourceMap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.[cm]?[jt]s\.map$`) })

// An installed is a package's real folder, and its place in the archive.
type installed struct{ dir, place string }

// A layout gives the real folder of the package at each place in the archive.
type layout map[string]string

// addDependencies copies the packages that the plugin declares or imports, and theirs. It lays them out anew, so the archive
// is the same whichever package manager installed them. It returns the versions of those that the plugin itself needs.
func (p *packer) addDependencies(reached *reach) (versions map[string]string) {
	versions = map[string]string{}
	resolver, places := resolve.New(func(string) {}), layout{}
	for queue := []installed{{p.Root, "."}}; len(queue) > 0 && !diag.HasErrors(p.problems); queue = queue[1:] {
		current := queue[0]
		for _, needed := range slices.Concat(p.declaredNeeds(resolver, current.dir), reached.needs[current.dir]) {
			if !filepath.IsLocal(needed.name) || needed.dir == p.Root {
				continue
			}
			if current.place == "." && versions[needed.name] == "" {
				versions[needed.name] = cmp.Or(packageIn(needed.dir).Get("version").Text(), "*")
			}
			place, isNew := places.place(needed, placed(current.place, current.dir, needed.from))
			if !isNew {
				continue
			}
			// Versions that depend on each other in a circle can nest without end.
			if strings.Count(place, "/") > maxFolderDepth {
				p.report(diag.Errorf("archive-too-large", "%s would lie deeper than OpenClaw's limit of %d folders", needed.name, maxFolderDepth).WithFix(wayOut))
				break
			}
			p.copyPackage(installed{needed.dir, place}, reached.files[needed.dir])
			if current.place == "." {
				p.addCommands(needed, place)
			}
			queue = append(queue, installed{needed.dir, place})
		}
	}
	return versions
}

func packageIn(dir string) *jsonedit.Value {
	if pkg, _ := manifest.ReadPackage(dir); pkg != nil {
		return pkg.JSON.Root
	}
	return nil
}

// declaredNeeds returns the installed dependencies of a package. The host refuses to load it if one is missing, even one of
// types alone. An optional peer, or one of the plugin's own, is mostly a development tool, and counts only where it is imported.
func (p *packer) declaredNeeds(resolver *resolve.Resolver, dir string) (needs []need) {
	pkg := packageIn(dir)
	for _, section := range []string{"dependencies", "optionalDependencies", "peerDependencies"} {
		for name := range pkg.Get(section).Members() {
			isSpare := section == "peerDependencies" && (dir == p.Root || pkg.Get("peerDependenciesMeta", name, "optional").IsTrue())
			if isSpare || isHost(name) || !filepath.IsLocal(name) {
				continue
			}
			found, err := resolver.Installed(name, dir)
			if p.unreadable(err); found != nil {
				needs = append(needs, need{name, found.Dir, dir})
			}
		}
	}
	return needs
}

// place returns where code in the archive's folder from finds a package: at the top, unless another version is in the way.
func (l layout) place(needed need, from string) (place string, isNew bool) {
	place = path.Join("node_modules", needed.name)
	for dir := from; ; dir = path.Dir(dir) {
		candidate := path.Join(dir, "node_modules", needed.name)
		if l[candidate] == needed.dir {
			return candidate, false
		}
		if l[candidate] != "" {
			place = path.Join(from, "node_modules", needed.name)
			break
		}
		if dir == "." {
			break
		}
	}
	if l[place] != "" {
		return place, false
	}
	l[place] = needed.dir
	return place, true
}

// copyPackage copies all of a package that came from a registry. Of a linked folder, such as a workspace package, it
// copies what is imported, and what npm would pack and no ignore file hides.
func (p *packer) copyPackage(pkg installed, imported []string) {
	for _, file := range imported {
		p.addModule(pkg.dir, file, pkg.place)
	}
	isLinked := !isInstalled(filepath.ToSlash(pkg.dir))
	list := filesIn
	if isLinked {
		list = packlist.List
	}
	names, err := list(pkg.dir)
	p.unreadable(err)
	for _, name := range names {
		file := filepath.Join(pkg.dir, name)
		switch {
		case strings.HasPrefix(name, "node_modules/") || sourceMap().MatchString(name) || secretfile.IsExample(name):
		case slices.ContainsFunc(strings.Split(name, "/"), secretfile.HasName) || isLinked && secretfile.Is(file):
			p.leaveOut(file, "it may hold secrets")
		case isLinked && name != manifest.PackageFileName && !slices.Contains(imported, file) && p.hidingLinked(pkg.dir, file) != nil:
			p.leaveOut(file, "an ignore file hides it")
		default:
			p.add(path.Join(pkg.place, name), file)
		}
	}
	if settings := packageIn(pkg.dir); settings.Get("os").Len()+settings.Get("cpu").Len() > 0 {
		p.report(diag.Warningf("platform-dependency", "the dependency %s is for some platforms only, and the archive has the one that is installed here", settings.Get("name").Text()).
			At(diag.Position{File: filepath.Join(pkg.dir, manifest.PackageFileName)}).WithFix(wayOut))
	}
}

// filesIn lists a package's regular files, without the packages that are installed in it.
func filesIn(dir string) (names []string, err error) {
	err = filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := placed("", dir, file)
		if entry.IsDir() && (name == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if entry.Type().IsRegular() {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// addCommands writes scripts in place of the links in node_modules/.bin, which an archive cannot hold.
func (p *packer) addCommands(needed need, place string) {
	commands := packageIn(needed.dir).Get("bin")
	if commands.Kind() == jsonedit.String {
		commands = jsonedit.NewObject().Set(path.Base(needed.name), commands)
	}
	for name, target := range commands.Members() {
		inArchive := path.Join(place, path.Clean("/"+target.Text()))
		if file, isPacked := p.files[inArchive]; isPacked && name == path.Base(name) && filepath.IsLocal(name) && name != "." {
			p.files[inArchive] = tarball.File{Content: file.Content, Executable: true}
			script := fmt.Appendf(nil, "#!/bin/sh\nexec \"$(dirname \"$0\")\"/'../../%s' \"$@\"\n", strings.ReplaceAll(inArchive, "'", `'\''`))
			p.files["node_modules/.bin/"+name] = tarball.File{Content: script, Executable: true}
		}
	}
}
