package quickjs

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// At its limit QuickJS may lack the memory even for the error, and then throws null with no stack. A script can
// also catch the error and go on. So the first refusal is remembered, and makes room for the report.

const reportingRoom = 16 << 20

var (
	findAllocator sync.Once
	malloc        func(tls *libc.TLS, state uintptr, size lib.Tsize_t) uintptr
	realloc       func(tls *libc.TLS, state, block uintptr, size lib.Tsize_t) uintptr
)

func (in internals) watchAllocations() {
	functions := &at[lib.TJSRuntime](in.runtime).Fmalloc_ctx.Fmf
	findAllocator.Do(func() {
		*(*uintptr)(unsafe.Pointer(&malloc)) = functions.Fjs_malloc
		*(*uintptr)(unsafe.Pointer(&realloc)) = functions.Fjs_realloc
	})
	functions.Fjs_malloc, functions.Fjs_realloc = callback(watchedMalloc), callback(watchedRealloc)
}

func watchedMalloc(tls *libc.TLS, state uintptr, size lib.Tsize_t) uintptr {
	return noteRefusal(state, size, malloc(tls, state, size))
}

func watchedRealloc(tls *libc.TLS, state, block uintptr, size lib.Tsize_t) uintptr {
	return noteRefusal(state, size, realloc(tls, state, block, size))
}

// noteRefusal keeps its flag in the allocator's spare word.
func noteRefusal(state uintptr, size lib.Tsize_t, block uintptr) uintptr {
	if allocator := at[lib.TJSMallocState](state); block == 0 && size > 0 && atomic.CompareAndSwapUintptr(&allocator.Fopaque, 0, 1) {
		allocator.Fmalloc_limit = max(allocator.Fmalloc_limit, allocator.Fmalloc_size) + reportingRoom
	}
	return block
}

// RanOutOfMemory reports whether an allocation was ever refused.
func (v *VM) RanOutOfMemory() bool {
	return atomic.LoadUintptr(&at[lib.TJSRuntime](v.runtime).Fmalloc_ctx.Fmalloc_state.Fopaque) != 0
}
