package bundle

import (
	"sync"

	"openclaw/internal/js/bundle/cache"
)

// Loaders that are open at once, as for the modes of one plugin, meet the same modules at the same time.
// They do each piece of work once between them.
var shared struct {
	sync.Mutex
	loaders int
	code    map[cache.Key]*compiled
}

// compiled is what a source turns into.
type compiled struct {
	sync.Mutex
	ready bool
	links Links
	// Only one of code and bytecode is needed, and the cache holds whichever is further along.
	code     string
	bytecode []byte
	unsaved  bool
	mapOnce  sync.Once
	mapped   mapping
}

func joinShared() {
	shared.Lock()
	defer shared.Unlock()
	if shared.loaders++; shared.loaders == 1 {
		shared.code = map[cache.Key]*compiled{}
	}
}

func leaveShared() {
	shared.Lock()
	defer shared.Unlock()
	if shared.loaders--; shared.loaders == 0 {
		shared.code = nil
	}
}

func sharedCode(key cache.Key) *compiled {
	shared.Lock()
	defer shared.Unlock()
	// A position may be asked for after the last loader has closed.
	if shared.code == nil {
		return &compiled{}
	}
	if shared.code[key] == nil {
		shared.code[key] = &compiled{}
	}
	return shared.code[key]
}
