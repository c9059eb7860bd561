package watch

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"openclaw/internal/project/pluginpath"
)

// Inputs are the paths that one run looked at, present or not, each as it was at the first look.
type Inputs struct {
	mutex sync.Mutex
	seen  map[string]snapshot
}

type snapshot struct {
	info fs.FileInfo
	// listing is a folder's names. Its time is no use, as our own temporary files move it.
	listing string
}

// Add records a path. Call it before reading the path, so that an edit in between is noticed.
func (in *Inputs) Add(path string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if _, known := in.seen[path]; !known {
		in.seen[path] = take(path)
	}
}

// Remove makes a path no input after all.
func (in *Inputs) Remove(path string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	delete(in.seen, path)
}

// Wrote accepts a change that the run made itself, unless the file has been edited since.
func (in *Inputs) Wrote(path string, content []byte) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for _, alias := range []string{path, pluginpath.Real(path)} {
		now := take(alias)
		if current, err := os.ReadFile(alias); err == nil && bytes.Equal(current, content) {
			in.seen[alias] = now
		}
	}
}

func take(path string) snapshot {
	info, err := os.Stat(path)
	if err != nil {
		return snapshot{}
	}
	s := snapshot{info: info}
	if info.IsDir() {
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			s.listing += entry.Name() + "/"
		}
	}
	return s
}

func (s snapshot) equal(other snapshot) bool {
	if s.info == nil || other.info == nil {
		return s.info == other.info
	}
	if s.info.IsDir() {
		return other.info.IsDir() && s.listing == other.listing
	}
	return os.SameFile(s.info, other.info) && s.info.Size() == other.info.Size() && s.info.ModTime().Equal(other.info.ModTime())
}

func (in *Inputs) changed() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for path, before := range in.seen {
		if !before.equal(take(path)) {
			return true
		}
	}
	return false
}

// folders returns where a change to an input would show. Editors save by renaming, so files themselves are no use.
func (in *Inputs) folders() map[string]bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	folders := map[string]bool{}
	for path, s := range in.seen {
		if s.info == nil || !s.info.IsDir() {
			path = filepath.Dir(path)
		}
		// On macOS a watch costs a descriptor for each file in the folder, and the SDK's has thousands.
		if at := strings.Index(filepath.ToSlash(path), "/node_modules/"); at >= 0 {
			path = path[:at+len("/node_modules")]
		}
		for !folders[path] && !isDir(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
		folders[path] = true
	}
	return folders
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
