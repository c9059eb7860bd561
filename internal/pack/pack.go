// Package pack turns a valid plugin into one archive that the host installs offline.
package pack

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/ignorefile"
	"openclaw/internal/js/bundle"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project"
	"openclaw/internal/validate"
	"openclaw/internal/validate/rules"
)

// Options say what to pack, and where to.
type Options struct {
	project.Options
	// Out is the archive's path. Empty means <id>.tgz in the root.
	Out string
}

// Result has the fields of the host's `plugins pack --json`, and Files. If Diagnostics has an error, nothing else is set.
type Result struct {
	Path        string             `json:"path"`
	SHA256      string             `json:"sha256"`
	PluginID    string             `json:"pluginId"`
	Bytes       int                `json:"bytes"`
	Activation  *Activation        `json:"activation,omitempty"`
	Files       []File             `json:"files"`
	Diagnostics []*diag.Diagnostic `json:"diagnostics,omitempty"`
	// Needs says what would give a verdict. If it is set, nothing was packed.
	Needs string `json:"-"`
}

// A File is one file of the archive, with its size before compression.
type File struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

// Activation holds the arguments with which an agent asks for the archive to be installed. Not every archive has them.
type Activation struct {
	Action string `json:"action"`
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// A packer gathers the files of one archive.
type packer struct {
	*rules.Pass
	files map[string]tarball.File
	// entries gives the file behind each module that the host loads, by its name in a bundle, without ".js".
	entries  map[string]string
	problems []*diag.Diagnostic
	ignores  ignorefile.Reader
	// ignored holds the rule behind each file that an ignore file kept from being copied.
	ignored []*ignorefile.Rule
	// leftOut and unread hold the paths and the errors that have been reported.
	leftOut, unread map[string]bool
	copiedBytes     int64
	// obstacles keep the code from being bundled. addons gives the file behind each native addon in the archive.
	obstacles           []bundle.Obstacle
	addons              map[string]string
	isUnbundled, isFull bool
}

// Run validates and packs. What is wrong with the plugin is in the result; an error means that the job could not be done.
func Run(ctx context.Context, options Options) (*Result, error) {
	if options.Out != "" && !strings.HasSuffix(options.Out, ".tgz") && !strings.HasSuffix(options.Out, ".tar.gz") {
		return nil, diag.Errorf("usage", "Plugin artifact output must end in .tgz or .tar.gz.")
	}
	var read lookedAt
	options.Engine.UsesFile = read.add
	validated, err := validate.ForArchive(ctx, options.Options)
	if err != nil {
		return nil, err
	}
	if len(validated.Passes) > 1 {
		return nil, diag.Errorf("several-plugins", "%s holds %d plugins, and an archive holds one", validated.Root, len(validated.Passes)).
			WithFix("Name the folder of one with --root.")
	}
	p := newPacker(validated)
	if validated.Needs != "" {
		return &Result{Diagnostics: p.problems, Needs: validated.Needs}, nil
	}
	if validated.Valid {
		if p.gather(); len(p.obstacles) > 0 {
			obstacle := p.obstacles[0]
			p = newPacker(validated)
			p.report(diag.Infof("not-bundled", "the archive keeps the plugin's files, because %s cannot be bundled: %s", p.subject(obstacle.File, owners{}), obstacle.Reason).
				At(obstacle.Position))
			p.isUnbundled = true
			p.gatherUnbundled()
		}
		p.reportData(read.paths)
	}
	if diag.HasErrors(p.problems) {
		return &Result{Diagnostics: p.problems}, nil
	}
	named := filepath.Join(p.Root, strings.NewReplacer("/", "__", `\`, "__").Replace(p.ID())+".tgz")
	return p.write(ctx, cmp.Or(options.Out, named))
}

func newPacker(validated *validate.Result) *packer {
	p := &packer{
		Pass: validated.Passes[0], files: map[string]tarball.File{}, entries: map[string]string{}, addons: map[string]string{},
		ignores: ignorefile.Reader{}, leftOut: map[string]bool{}, unread: map[string]bool{},
	}
	for _, finding := range validated.Findings {
		p.report(new(*finding))
	}
	return p
}

func (p *packer) report(problem *diag.Diagnostic) { p.problems = append(p.problems, problem) }

func (p *packer) gather() {
	if p.Package == nil || p.Manifest == nil || len(p.Plugins) == 0 {
		p.report(diag.Errorf("package-json-not-found", "Plugin package metadata is missing. Run openclaw plugins build.").At(p.InPackage()))
		return
	}
	for _, program := range p.programs() {
		p.obstacles = append(p.obstacles, bundle.Obstacle{Position: p.Manifest.JSON.Position(program.word), Reason: "it starts " + program.word.Text() + " as a program"})
	}
	p.addPackage()
	p.addManifest()
	sources := p.addSidecars()
	p.addAssets()
	published := p.publishedFiles()
	p.addData(published)
	p.repointDataURLs(sources)
	p.addScripts(published, p.addCode(sources))
}

func (p *packer) write(ctx context.Context, out string) (*Result, error) {
	out, err := filepath.Abs(out)
	if err != nil {
		return nil, err
	}
	if err := p.checkCounts(); err != nil {
		return nil, err
	}
	archive, err := tarball.Create(p.files)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if len(archive) > maxArchiveBytes {
		return nil, diag.Errorf("archive-too-large", "the archive would have %d MiB, and OpenClaw's limit is %d MiB", len(archive)>>20, maxArchiveBytes>>20).WithFix(slimDown)
	}
	if err := create(out, archive); err != nil {
		return nil, err
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(archive))
	var files []File
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		files = append(files, File{name, len(p.files[name].Content)})
	}
	result := &Result{Path: out, SHA256: digest, PluginID: p.ID(), Bytes: len(archive), Files: files, Diagnostics: p.problems}
	if p.isArtifact(len(archive)) {
		result.Activation = &Activation{"plugin_activate_artifact", out, digest}
	}
	return result, nil
}

// create leaves a whole new file, or nothing.
func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return diag.Errorf("archive-exists", "file already exists: %s", path).WithFix("Remove it, or name another with --out.")
	}
	if err == nil {
		_, err = file.Write(content)
		if err = errors.Join(err, file.Close()); err == nil {
			return nil
		}
		_ = os.Remove(path)
	}
	return diag.Errorf("archive-not-written", "cannot write the archive: %s", err)
}
