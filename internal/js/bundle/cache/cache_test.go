package cache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestKeysSeparateTheirInputs(t *testing.T) {
	c := Open(t.TempDir())
	other := &Cache{identity: "another binary"}
	if c.Key("ab", "c") == c.Key("a", "bc") || c.Key("a") == other.Key("a") {
		t.Error("different inputs share a key")
	}
}

func TestDamageIsAMiss(t *testing.T) {
	c := Open(t.TempDir())
	key, otherKey := c.Key("a"), c.Key("b")
	c.Put(key, []byte("bytecode"))
	c.Put(otherKey, []byte("another"))
	c.Close()
	if got, ok := c.Get(key); !ok || string(got) != "bytecode" {
		t.Fatalf("got %q, %v", got, ok)
	}
	whole, err := os.ReadFile(c.path(key, false))
	must(t, err)
	misplaced, err := os.ReadFile(c.path(otherKey, false))
	must(t, err)
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], bytes.Replace(whole, []byte("byte"), []byte("bite"), 1), misplaced} {
		must(t, os.WriteFile(c.path(key, false), damaged, 0o600))
		if got, ok := c.Get(key); ok {
			t.Errorf("a damaged entry gave %q", got)
		}
	}
}

func TestAnUnwritableFolderOnlyMisses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	c := Open(filepath.Join(file, "cache"))
	c.Put(c.Key("a"), []byte("a"))
	c.Close()
	if _, ok := c.Get(c.Key("a")); ok {
		t.Error("an entry was found")
	}
}

func TestTheOldestEntriesMakeRoom(t *testing.T) {
	c := Open(t.TempDir())
	keys := []Key{{0, 1}, {0, 2}, {0, 3}}
	for i, key := range keys {
		c.Put(key, make([]byte, maxShardBytes*2/5))
		c.writes.Wait()
		when := time.Now().Add(time.Duration(i-len(keys)) * time.Minute)
		must(t, os.Chtimes(c.path(key, false), when, when))
	}
	c.Close()
	for i, key := range keys {
		if _, kept := c.Get(key); kept != (i > 0) {
			t.Errorf("entry %d kept: %v", i, kept)
		}
	}
}

func TestParallelRunsNeverSeeHalfAnEntry(t *testing.T) {
	dir, entry := t.TempDir(), bytes.Repeat([]byte("code"), 1<<16)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			c := Open(dir)
			for i := range 10 {
				key := c.Key(fmt.Sprint(i))
				c.Put(key, entry)
				c.Close()
				if got, ok := c.Get(key); !ok || !bytes.Equal(got, entry) {
					t.Errorf("entry %d: %d bytes, found %v", i, len(got), ok)
				}
			}
		})
	}
	runs.Wait()
}

func TestAnEntryLargerThanAFolderIsKept(t *testing.T) {
	c := Open(t.TempDir())
	large, small := c.Key("large"), c.Key("small")
	c.Put(large, make([]byte, maxShardBytes), []byte("end"))
	c.Put(small, []byte("small"))
	c.Close()
	if entry, _ := c.Get(large); len(entry) != maxShardBytes+3 {
		t.Errorf("the large entry came back with %d bytes", len(entry))
	}
	if _, found := c.Get(small); !found {
		t.Error("the small entry is gone")
	}
}
