// Package cache keeps compiled code on disk. It is disposable: every failure is a miss, never an error.
package cache

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// Entries are spread over 16 folders, each bounded on its own, so that a run need only list those that it wrote to.
const (
	maxShardBytes      = 16 << 20
	maxImageShardBytes = 32 << 20
	maxShardEntries    = 1024
	// One more folder takes the entries that would fill over half of theirs, such as a whole SDK bundled into one file.
	largeShard         = "large"
	maxLargeShardBytes = 256 << 20
	// touchAfter spares most hits a write, at the price of evicting by the day and not by the second.
	touchAfter = 24 * time.Hour
)

// A Key names an entry.
type Key [sha256.Size]byte

// A Cache is safe for use by many goroutines and many processes.
type Cache struct {
	dir        string
	identity   string
	shardBytes int64
	writes     sync.WaitGroup
	// written holds the shards to trim on Close.
	written sync.Map
}

// Open returns the cache in dir. With an empty dir it stores nothing.
func Open(dir string) *Cache {
	// Any other binary may transform or compile differently, so it must never see this one's entries.
	executable, _ := os.Executable()
	info, err := os.Stat(executable)
	if err != nil {
		return &Cache{}
	}
	return &Cache{dir: dir, shardBytes: maxShardBytes, identity: fmt.Sprint(executable, info.Size(), info.ModTime().UnixNano())}
}

// OpenForImages returns the cache of heap images beside the one in dir. They are large, and would push the code out.
func OpenForImages(dir string) *Cache {
	c := Open(dir)
	if c.shardBytes = maxImageShardBytes; c.dir != "" {
		c.dir = filepath.Join(dir, "images")
	}
	return c
}

// DefaultDir is the folder under the user's cache folder, or empty if the user has none.
func DefaultDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "openclaw-toolkit", "code")
}

// Key hashes everything that an entry was made from.
func (c *Cache) Key(inputs ...string) Key {
	hash := sha256.New()
	for _, input := range append(inputs, c.identity) {
		hash.Write(binary.AppendUvarint(nil, uint64(len(input))))
		_, _ = io.WriteString(hash, input)
	}
	return Key(hash.Sum(nil))
}

// Get returns an entry if it is there and whole.
func (c *Cache) Get(key Key) ([]byte, bool) {
	if c.dir == "" {
		return nil, false
	}
	path := c.path(key, false)
	info, err := os.Stat(path)
	if err != nil {
		path = c.path(key, true)
		info, err = os.Stat(path)
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxLargeShardBytes {
		return nil, false
	}
	stored, err := os.ReadFile(path)
	// QuickJS trusts bytecode blindly, so damage has to be caught here.
	if err != nil || len(stored) < crc32.Size || binary.BigEndian.Uint32(stored) != checksum(key, stored[crc32.Size:]) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchAfter {
		_ = os.Chtimes(path, now, now)
	}
	return stored[crc32.Size:], true
}

// Put stores an entry, given in parts, in the background.
func (c *Cache) Put(key Key, parts ...[]byte) {
	c.writes.Go(func() {
		if shard := c.write(key, parts); shard != "" {
			c.written.Store(shard, true)
		}
	})
}

// PutNow stores an entry before it returns, and needs no Close.
func (c *Cache) PutNow(key Key, parts ...[]byte) {
	if shard := c.write(key, parts); shard != "" {
		c.trim(shard)
	}
}

// write returns the folder that it wrote to, or "".
func (c *Cache) write(key Key, parts [][]byte) (shard string) {
	size := crc32.Size
	for _, part := range parts {
		size += len(part)
	}
	if c.dir == "" || size > maxLargeShardBytes {
		return ""
	}
	path := c.path(key, int64(size) > c.shardBytes/2)
	shard = filepath.Dir(path)
	_ = os.MkdirAll(shard, 0o700)
	file, err := os.CreateTemp(shard, "new-")
	if err != nil {
		return ""
	}
	buffered := bufio.NewWriter(file)
	_, _ = buffered.Write(binary.BigEndian.AppendUint32(nil, checksum(key, parts...)))
	for _, part := range parts {
		_, _ = buffered.Write(part)
	}
	if errors.Join(buffered.Flush(), file.Close()) != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
	return shard
}

// Close finishes the writes and brings the cache back within its bounds.
func (c *Cache) Close() {
	c.writes.Wait()
	for shard := range c.written.Range {
		c.trim(shard.(string))
	}
	c.written.Clear()
}

func (c *Cache) path(key Key, isLarge bool) string {
	name := hex.EncodeToString(key[:])
	if isLarge {
		return filepath.Join(c.dir, largeShard, name)
	}
	return filepath.Join(c.dir, name[:1], name)
}

func checksum(key Key, parts ...[]byte) uint32 {
	sum := crc32.ChecksumIEEE(key[:])
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return sum
}

// trim removes the least recently used entries of a shard, and with them what killed runs left behind.
func (c *Cache) trim(shard string) {
	entries, _ := os.ReadDir(shard)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	total, limit := int64(0), c.shardBytes
	if filepath.Base(shard) == largeShard {
		limit = maxLargeShardBytes
	}
	for kept, file := range files {
		if total += file.Size(); total > limit || kept >= maxShardEntries {
			_ = os.Remove(filepath.Join(shard, file.Name()))
		}
	}
}
