package quickjs

import (
	"slices"
	"sync"
	"unsafe"
)

const (
	// regionSize is address space, and twice the largest memory limit because blocks are never merged.
	regionSize = 1 << 30
	commitStep = 2 << 20
	// firstRegion is where the regions are asked for. An image holds addresses, so it fits only the place where it was taken.
	firstRegion = 0x3000_0000_0000
	// keptRegions are those that loads take turns in. They keep their first pages, and are worth an image.
	keptRegions = 8
	keptBytes   = 32 << 20
)

// A region is the address space of one runtime at a time.
type region struct {
	index int
	base  uintptr
	inUse bool
	// committed is how much of it is memory, and dirty how much of that an earlier runtime may have written.
	committed, dirty uintptr
}

var regions struct {
	sync.Mutex
	all []*region
}

func acquireRegion() (*region, error) {
	regions.Lock()
	defer regions.Unlock()
	index := slices.IndexFunc(regions.all, func(r *region) bool { return !r.inUse })
	if index < 0 {
		index = len(regions.all)
		base, err := reserve(firstRegion+uintptr(index)*regionSize, regionSize, index < keptRegions)
		if err != nil {
			return nil, err
		}
		regions.all = append(regions.all, &region{index: index, base: base})
	}
	regions.all[index].inUse = true
	return regions.all[index], nil
}

// reset gives the region a heap that holds content, or else an empty one. Nothing of an earlier runtime is left in an empty one.
func (r *region) reset(content []byte) (*heap, error) {
	size := max(uintptr(len(content)), unsafe.Sizeof(heap{})+blockHeader-1) &^ (blockHeader - 1)
	if needed := (size + commitStep - 1) &^ (commitStep - 1); needed > r.committed {
		if err := commit(r.base+r.committed, needed-r.committed); err != nil {
			return nil, err
		}
		r.committed = needed
	}
	if copy(bytesAt(r.base, size), content) == 0 {
		clear(bytesAt(r.base, r.dirty))
		r.dirty = 0
	}
	h := at[heap](r.base)
	h.top, h.committed, h.end = r.base+size, r.base+r.committed, r.base+regionSize
	return h, nil
}

// note takes over from a heap that is about to go.
func (r *region) note(h *heap) {
	r.committed, r.dirty = h.committed-r.base, max(r.dirty, h.top-r.base)
}

func (r *region) release() {
	kept := uintptr(0)
	if r.index < keptRegions {
		kept = keptBytes
	}
	if r.committed > kept && decommit(r.base+kept, r.committed-kept) == nil {
		r.committed, r.dirty = kept, min(r.dirty, kept)
	}
	regions.Lock()
	defer regions.Unlock()
	r.inUse = false
}
