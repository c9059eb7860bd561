package needs

import (
	"encoding/json"
	"os"

	"openclaw/internal/js/bundle/cache"
)

// A record is the needs of a dependency, with the state of every path that decided them.
type record struct {
	Needs  []Need
	Stamps map[string]stamp
}

// A stamp is a file's size and time. It is zero for an absent path.
type stamp [2]int64

func stampOf(path string) stamp {
	switch info, err := os.Stat(path); {
	case err != nil:
		return stamp{}
	case info.IsDir():
		return stamp{-1}
	default:
		return stamp{info.Size(), info.ModTime().UnixNano()}
	}
}

func (r *record) isCurrent() bool {
	for path, was := range r.Stamps {
		if stampOf(path) != was {
			return false
		}
	}
	return true
}

// ofDependency reads a dependency's files only if one of them has changed since the last time.
func ofDependency(file string, stored *cache.Cache) []Need {
	key := stored.Key("needs", file)
	var last record
	if data, found := stored.Get(key); found && json.Unmarshal(data, &last) == nil && last.isCurrent() {
		return last.Needs
	}
	stamps := map[string]stamp{}
	w := newWalk(func(path string) {
		if _, known := stamps[path]; !known {
			stamps[path] = stampOf(path)
		}
	})
	w.follow(file)
	if data, err := json.Marshal(record{w.needs, stamps}); err == nil {
		stored.Put(key, data)
	}
	return w.needs
}
