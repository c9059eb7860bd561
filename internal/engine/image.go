package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/files/stamp"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/bundle/cache"
	"openclaw/internal/js/resolve"
)

// An image is a runtime in which the host script has started and a plan's modules are linked. None of them has run,
// and nothing in it comes from the plugin's own files, the environment or the clock.
type image struct {
	// stamps are of every path that linking looked at.
	stamps stamp.List
	heap   []byte
}

// maxKeptImages bounds those that stay in memory for later runtimes of the same run.
const maxKeptImages = 8

var keptImages struct {
	sync.Mutex
	keys   []cache.Key
	images []*image
}

// bootOperations are those that the host script may use before its image is taken. Each answer follows from the image's key.
var bootOperations = []string{"module.resolve", "module.describe", "module.compile", "engine.adapter", "engine.isLive", "link.answers"}

// boot starts the host script, from an image if there is one that still holds.
func (e *embedded) boot() error {
	if e.booted {
		return nil
	}
	e.booted = true
	s := e.session
	place, lasting := e.vm.Place()
	if s.plan = s.currentPlan(); s.plan == nil || place == "" || s.isReplay {
		defer func() { s.newLinks = linkPlan{} }()
		return e.startScript()
	}
	store := cache.OpenForImages(cache.DefaultDir())
	s.images = store
	key := store.Key(place, fmt.Sprint(s.live != nil), s.loader.Setting(), s.plan.text)
	found := keptImage(key)
	if found == nil && lasting {
		found = decodeImage(store.Get(key))
	}
	var err error
	if found != nil && found.stamps.AreCurrent() {
		err = e.vm.Reset(found.heap)
	} else if found, err = e.link(); err == nil && found.heap != nil && lasting {
		store.Put(key, found.stamps.Encode(), found.heap)
	}
	if err != nil {
		return err
	}
	if found.heap != nil {
		keepImage(key, found)
	}
	s.adopt(found)
	return nil
}

func (e *embedded) startScript() error {
	if err := e.vm.Reset(nil); err != nil {
		return err
	}
	return e.vm.Run(fmt.Sprintf("__openclawModule(%q)()", bundle.HostPrefix+"boot.ts"))
}

// link starts the host script and carries out the plan, with a loader of its own so that it sees every path that counts.
func (e *embedded) link() (*image, error) {
	s, made, began := e.session, &image{}, time.Now()
	own := s.loader
	s.loader = own.Sibling(made.stamps.Add)
	defer func() { s.loader.Close(); s.loader = own }()
	isPure := true
	e.watch = func(operation string) { isPure = isPure && slices.Contains(bootOperations, operation) }
	defer func() { e.watch = nil }()
	s.handlers["link.answers"] = bridge.Handle(func(any) (*linkAnswers, error) { return e.answers(), nil })
	if err := e.startScript(); err != nil {
		return nil, err
	}
	if err := e.vm.Call("__openclawLink"); err != nil {
		return nil, err
	}
	if isPure && made.stamps.SettledAt(began) {
		made.heap = e.vm.Image()
	}
	return made, nil
}

// linkAnswers are what the host script would have asked for one at a time.
type linkAnswers struct {
	Resolved  map[string]string             `json:"resolved"`
	Described map[string]*moduleDescription `json:"described"`
	// Compiled says of each module whether it needs matches remembered.
	Compiled map[string]bool `json:"compiled"`
}

// answers leaves out the steps that fail now. The plugin asks for those itself, if it still needs them.
func (e *embedded) answers() *linkAnswers {
	s := e.session
	all := &linkAnswers{map[string]string{}, map[string]*moduleDescription{}, map[string]bool{}}
	s.deadLinks = linkPlan{}
	for _, step := range s.plan.steps() {
		if step.Action == resolveStep {
			file, err := s.resolveFile(resolveRequest{step.Specifier, step.File, step.Kind})
			if s.deadLinks[step] = err != nil || !s.isShared(step, file); !s.deadLinks[step] {
				all.Resolved[resolutionKey(step.Specifier, step.File, step.Kind)] = file
			}
			continue
		}
		m, err := s.loader.Module(step.File)
		if err == nil && step.Action == compileStep {
			_, err = e.bytecode(step.File)
		}
		switch s.deadLinks[step] = err != nil || !s.isShared(step, ""); {
		case s.deadLinks[step]:
		case step.Action == describeStep:
			all.Described[step.File] = s.describe(m)
		default:
			all.Compiled[step.File] = m.ReadsLastMatch()
		}
	}
	return all
}

// resolutionKey is as the host script makes it.
func resolutionKey(specifier, importer string, kind resolve.Kind) string {
	return strings.Join([]string{string(kind), importer, specifier}, "\x00")
}

// adopt does for an image's files what asking for each would have done.
func (s *Session) adopt(from *image) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.newLinks = linkPlan{}
	s.loader.Adopt()
	for path, isFile := range from.stamps.Paths() {
		if s.options.Observe(path); isFile && filepath.Ext(path) != ".json" {
			s.guard.AdmitModule(path, false)
		}
	}
}

func decodeImage(entry []byte, found bool) *image {
	if stamps, heap, ok := stamp.Decode(entry); found && ok {
		return &image{stamps, heap}
	}
	return nil
}

func keptImage(key cache.Key) *image {
	keptImages.Lock()
	defer keptImages.Unlock()
	if at := slices.Index(keptImages.keys, key); at >= 0 {
		return keptImages.images[at]
	}
	return nil
}

// keepImage puts an image first, and drops the one that was used longest ago.
func keepImage(key cache.Key, kept *image) {
	keptImages.Lock()
	defer keptImages.Unlock()
	at := slices.Index(keptImages.keys, key)
	if at < 0 && len(keptImages.keys) == maxKeptImages {
		at = maxKeptImages - 1
	}
	if at >= 0 {
		keptImages.keys, keptImages.images = slices.Delete(keptImages.keys, at, at+1), slices.Delete(keptImages.images, at, at+1)
	}
	keptImages.keys, keptImages.images = slices.Insert(keptImages.keys, 0, key), slices.Insert(keptImages.images, 0, kept)
}
