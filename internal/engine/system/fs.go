package system

import (
	"os"
	"syscall"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/project/pluginpath"
)

// files serve Node's fs module from any fileSystem, with a working folder and descriptors of their own.
type files struct {
	fileSystem
	cwd         string
	descriptors map[int]*descriptor
}

// fsRequest has the arguments of all file operations.
type fsRequest struct {
	Path, Dest *string
	// Target is the text of a symbolic link.
	Target        string
	Follow, IsDir bool
	Opening       opening
	Change        change
	FD            int
	// Position is nil for the descriptor's own.
	Position *int64
	Length   int64
	// AsText asks for text where the bytes are valid UTF-8, which spares the host script decoding them.
	AsText bool
	content
}

type content struct {
	Text  *string `json:"text,omitempty"`
	Bytes []byte  `json:"bytes,omitempty"`
}

func fileHandlers(backing fileSystem) bridge.Handlers {
	f := &files{fileSystem: backing, descriptors: map[int]*descriptor{}}
	operations := map[string]func(fsRequest) (any, error){
		"process.cwd":   func(fsRequest) (any, error) { return f.workingFolder(), nil },
		"process.chdir": func(r fsRequest) (any, error) { return nil, f.chdir(*r.Path) },
		"fs.stat":       func(r fsRequest) (any, error) { return f.Stat(*r.Path, r.Follow) },
		"fs.readdir":    func(r fsRequest) (any, error) { return f.ReadDir(*r.Path) },
		"fs.readlink":   func(r fsRequest) (any, error) { return f.Readlink(*r.Path) },
		"fs.realpath":   func(r fsRequest) (any, error) { return f.Realpath(*r.Path) },
		"fs.mkdir":      func(r fsRequest) (any, error) { return nil, f.Mkdir(*r.Path, r.Opening.Permissions) },
		"fs.remove":     func(r fsRequest) (any, error) { return nil, f.Remove(*r.Path, r.IsDir) },
		"fs.rename":     func(r fsRequest) (any, error) { return nil, f.Rename(*r.Path, *r.Dest) },
		"fs.link":       func(r fsRequest) (any, error) { return nil, f.Link(*r.Path, *r.Dest) },
		"fs.symlink":    func(r fsRequest) (any, error) { return nil, f.Symlink(r.Target, *r.Dest) },
		"fs.change":     func(r fsRequest) (any, error) { return nil, f.Change(*r.Path, r.Follow, r.Change) },
		"fs.open":       f.open,
		"fs.close":      f.onDescriptor(f.close),
		"fs.read":       f.onDescriptor((*descriptor).read),
		"fs.readRest":   f.onDescriptor((*descriptor).readRest),
		"fs.write":      f.onDescriptor((*descriptor).write),
		"fs.ftruncate":  f.onDescriptor((*descriptor).truncate),
		"fs.fstat":      f.onDescriptor(func(d *descriptor, _ fsRequest) (any, error) { return d.Stat() }),
		"fs.fchange":    f.onDescriptor(func(d *descriptor, r fsRequest) (any, error) { return d.path, d.Change(r.Change) }),
	}
	handlers := bridge.Handlers{}
	for name, operation := range operations {
		handlers[name] = bridge.Handle(func(r fsRequest) (any, error) {
			if !f.resolve(r.Path) || !f.resolve(r.Dest) {
				return nil, nodeError(syscall.ENOENT)
			}
			response, err := operation(r)
			return response, nodeError(err)
		})
	}
	return handlers
}

// resolve makes a path absolute, if one was given. The empty path names nothing.
func (f *files) resolve(path *string) (ok bool) {
	if path != nil && *path != "" {
		*path = absolute(f.workingFolder(), *path)
	}
	return path == nil || *path != ""
}

func (f *files) workingFolder() string {
	if f.cwd == "" {
		// os.Getwd prefers $PWD, and Node gives the real path.
		f.cwd, _ = os.Getwd()
		f.cwd = pluginpath.Real(f.cwd)
	}
	return f.cwd
}

func (f *files) chdir(path string) error {
	resolved, err := f.Realpath(path)
	if err != nil {
		return err
	}
	if s, _ := f.Stat(resolved, true); !s.is(typeDirectory) {
		return syscall.ENOTDIR
	}
	f.cwd = resolved
	return nil
}
