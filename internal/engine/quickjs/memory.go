package quickjs

import (
	"math/bits"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A runtime allocates from its region, in blocks of a few sizes, so that it can be copied whole and dropped at once.
// Only very large blocks come from libc.

const (
	// blockHeader holds a block's size, and keeps what follows aligned.
	blockHeader = 16
	// largeHeader also links a block from libc to the others.
	largeHeader = 32
	maxBlock    = 1 << 20
	// At its limit QuickJS may lack the memory even for the error, and then throws null with no stack. A script can
	// also catch the error and go on. So the first refusal is remembered, and makes room for the report.
	reportingRoom = 16 << 20
)

// A heap is the start of a region.
type heap struct {
	top, committed, end uintptr
	// freed holds a list of blocks for each size class.
	freed [84]uintptr
	// large is the first of the blocks from libc.
	large            uintptr
	runtime, context uintptr
	// classCalls are the engine's own call functions of the classes that we wrap.
	classCalls [5]uintptr
}

type largeBlock struct{ previous, next, size uintptr }

var allocator = lib.TJSMallocFunctions{
	Fjs_malloc: callback(malloc), Fjs_free: callback(free), Fjs_realloc: callback(realloc), Fjs_malloc_usable_size: callback(usableSize),
}

// sizeClass rounds a size up to one of four steps between two powers of two.
func sizeClass(size uintptr) (class int, rounded uintptr) {
	shift := max(bits.Len(uint(size-1)), 7) - 3
	steps := (size-1)>>shift + 1
	return (shift-4)*4 + int(steps), steps << shift
}

func malloc(tls *libc.TLS, state uintptr, size lib.Tsize_t) (block uintptr) {
	account := at[lib.TJSMallocState](state)
	if h := at[heap](account.Fopaque); account.Fmalloc_size+size <= account.Fmalloc_limit && size <= maxBlock {
		block = h.take(max(uintptr(size), 1))
	} else if account.Fmalloc_size+size <= account.Fmalloc_limit {
		block = h.link(libc.Xmalloc(tls, size+largeHeader), uintptr(size))
	}
	if block == 0 {
		return refuse(tls, account)
	}
	account.Fmalloc_size += usableSize(tls, block)
	return block
}

func refuse(tls *libc.TLS, account *lib.TJSMallocState) uintptr {
	if !vmOf(tls).ranOutOfMemory.Swap(true) {
		account.Fmalloc_limit = max(account.Fmalloc_limit, account.Fmalloc_size) + reportingRoom
	}
	return 0
}

func (h *heap) take(size uintptr) uintptr {
	class, rounded := sizeClass(size)
	if block := h.freed[class]; block != 0 {
		h.freed[class] = *at[uintptr](block)
		return block
	}
	block := h.top + blockHeader
	if !h.extendTo(block + rounded) {
		return 0
	}
	*at[uintptr](block - blockHeader) = rounded
	return block
}

func (h *heap) extendTo(top uintptr) bool {
	if top > h.committed {
		next := (top + commitStep - 1) &^ (commitStep - 1)
		if next > h.end || commit(h.committed, next-h.committed) != nil {
			return false
		}
		h.committed = next
	}
	h.top = top
	return true
}

func (h *heap) link(address, size uintptr) uintptr {
	if address == 0 {
		return 0
	}
	*at[largeBlock](address) = largeBlock{next: h.large, size: size}
	if h.large != 0 {
		at[largeBlock](h.large).previous = address
	}
	h.large = address
	return address + largeHeader
}

func (h *heap) unlink(address uintptr) {
	block := at[largeBlock](address)
	if block.next != 0 {
		at[largeBlock](block.next).previous = block.previous
	}
	if block.previous != 0 {
		at[largeBlock](block.previous).next = block.next
	} else {
		h.large = block.next
	}
}

func usableSize(_ *libc.TLS, block uintptr) lib.Tsize_t {
	if block == 0 {
		return 0
	}
	return lib.Tsize_t(*at[uintptr](block - blockHeader))
}

func free(tls *libc.TLS, state, block uintptr) {
	account, size := at[lib.TJSMallocState](state), usableSize(tls, block)
	account.Fmalloc_size -= size
	if h := at[heap](account.Fopaque); size > maxBlock {
		h.unlink(block - largeHeader)
		libc.Xfree(tls, block-largeHeader)
	} else if block != 0 {
		class, _ := sizeClass(uintptr(size))
		*at[uintptr](block), h.freed[class] = h.freed[class], block
	}
}

func realloc(tls *libc.TLS, state, block uintptr, size lib.Tsize_t) uintptr {
	account, held := at[lib.TJSMallocState](state), usableSize(tls, block)
	switch {
	case size == 0:
		free(tls, state, block)
		return 0
	case size <= held && size > held/2:
		return block
	}
	// The old block is about to go, so it does not count towards the limit.
	account.Fmalloc_size -= held
	moved := malloc(tls, state, size)
	if account.Fmalloc_size += held; moved != 0 && block != 0 {
		copy(bytesAt(moved, uintptr(size)), bytesAt(block, uintptr(held)))
		free(tls, state, block)
	}
	return moved
}

func (h *heap) freeLarge(tls *libc.TLS) {
	for h.large != 0 {
		address := h.large
		h.unlink(address)
		libc.Xfree(tls, address)
	}
}

func bytesAt(address, size uintptr) []byte {
	return unsafe.Slice(at[byte](address), size)
}

// RanOutOfMemory reports whether an allocation was ever refused.
func (v *VM) RanOutOfMemory() bool {
	return v.ranOutOfMemory.Load()
}
