// Package quickjs is the embedded JavaScript engine, and the only importer of the QuickJS libraries.
package quickjs

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/quickjs"
)

// Config connects a VM to its host.
type Config struct {
	// Call answers the global __openclawCall(operation, json).
	Call func(operation string, request []byte) []byte
	// Bytecode answers the global __openclawModule(file), which returns the module's function, or undefined if that fails.
	Bytecode func(file string) ([]byte, error)
	// MaxMemory is in bytes. Past it, an allocation throws.
	MaxMemory int
	// MaxCallDepth is roughly in nested calls.
	MaxCallDepth int
}

// A VM is one JavaScript runtime. Only Interrupt and RanOutOfMemory may be called from another goroutine.
type VM struct {
	internals
	config                      Config
	region                      *region
	heap                        *heap
	interrupted, ranOutOfMemory atomic.Bool
	// deadline, unless zero, interrupts too.
	deadline time.Time
	intl     *quickjs.VM
	intlOwn  internals
}

// vms holds each open VM under its *libc.TLS, which is all that a callback gets.
var vms sync.Map

func vmOf(tls *libc.TLS) *VM {
	vm, _ := vms.Load(tls)
	return vm.(*VM)
}

// An Exception is a JavaScript error that nothing caught.
type Exception struct {
	Message, Stack string
}

func (e *Exception) Error() string { return e.Message }

// New returns a VM that has no runtime until Reset gives it one.
func New(config Config) (*VM, error) {
	region, err := acquireRegion()
	if err != nil {
		return nil, err
	}
	v := &VM{internals: internals{tls: libc.NewTLS()}, config: config, region: region}
	vms.Store(v.tls, v)
	return v, nil
}

// Reset gives the VM the runtime in an image from the same Place. With nil it is a new one, with nothing but the
// language and the globals that call Go.
func (v *VM) Reset(image []byte) (err error) {
	if v.heap != nil {
		v.heap.freeLarge(v.tls)
		v.region.note(v.heap)
	}
	if v.heap, err = v.region.reset(image); err != nil {
		return err
	}
	if image == nil {
		if err := v.create(); err != nil {
			return err
		}
	}
	v.runtime, v.context = v.heap.runtime, v.heap.context
	findClassCalls.Do(func() { *(*[5]uintptr)(unsafe.Pointer(&engineCalls)) = v.heap.classCalls })
	at[lib.TJSContext](v.context).Frandom_state = rand.Uint64() | 1
	lib.XJS_SetMemoryLimit(v.tls, v.runtime, lib.Tsize_t(v.config.MaxMemory))
	lib.XJS_SetMaxStackSize(v.tls, v.runtime, lib.Tsize_t(v.config.MaxCallDepth))
	return nil
}

func (v *VM) create() error {
	h := v.heap
	if h.runtime = lib.XJS_NewRuntime2(v.tls, uintptr(unsafe.Pointer(&allocator)), v.region.base); h.runtime != 0 {
		h.context = lib.XJS_NewContext(v.tls, h.runtime)
	}
	if h.context == 0 {
		return errors.New("there is no memory for a JavaScript runtime")
	}
	// The default collects cycles from 256 KiB on, again and again while a plugin loads and frees next to nothing.
	lib.XJS_SetGCThreshold(v.tls, h.runtime, 32<<20)
	lib.XJS_SetInterruptHandler(v.tls, h.runtime, callback(mustStop), 0)
	lib.XJS_SetHostPromiseRejectionTracker(v.tls, h.runtime, callback(trackRejection), 0)
	s := scope{v.tls, h.context}
	s.watchAsyncFunctions(&h.classCalls)
	s.deferStacks(true)
	s.define("__openclawCall", callback(callHost), 2)
	s.define("__openclawModule", callback(loadModule), 1)
	s.define("__openclawHasJobs", callback(askForJobs), 0)
	s.define("__openclawCallerFile", callback(askForCaller), 0)
	return nil
}

func mustStop(tls *libc.TLS, _, _ uintptr) int32 {
	return libc.BoolInt32(vmOf(tls).mustStop())
}

func (v *VM) mustStop() bool {
	return v.interrupted.Load() || !v.deadline.IsZero() && time.Now().After(v.deadline)
}

// Run evaluates a script, and then the promise jobs that it leads to.
func (v *VM) Run(script string) error {
	v.interrupted.Store(false)
	return v.finish(v.eval("<eval>", script, lib.MJS_EVAL_TYPE_GLOBAL))
}

// Call calls a global function, and then runs the promise jobs that it leads to.
func (v *VM) Call(function string, args ...string) error {
	v.interrupted.Store(false)
	return v.finish(v.callGlobal(function, args...))
}

func (v *VM) callGlobal(name string, args ...string) lib.TJSValue {
	s := v.scope()
	function, texts := s.global(name), make([]lib.TJSValue, len(args))
	defer s.free(function)
	for i, arg := range args {
		texts[i] = s.newString([]byte(arg))
		defer s.free(texts[i])
	}
	return s.call(function, texts...)
}

func (v *VM) finish(result lib.TJSValue) error {
	if err := v.discard(result); err != nil {
		return err
	}
	return v.runJobs()
}

func (v *VM) discard(result lib.TJSValue) error {
	if isThrown(result) {
		return v.takeException()
	}
	v.scope().free(result)
	return nil
}

// runJobs reports the first job that failed, and runs the others too.
func (v *VM) runJobs() (err error) {
	for v.hasJobs() {
		if lib.XJS_ExecutePendingJob(v.tls, v.runtime, 0) < 0 {
			err = cmp.Or(err, v.takeException())
		}
		if v.mustStop() {
			return cmp.Or(err, error(&Exception{Message: "InternalError: interrupted"}))
		}
	}
	return err
}

// Close drops the runtime whole.
func (v *VM) Close() {
	v.closeIntl()
	if v.heap != nil {
		v.heap.freeLarge(v.tls)
		v.region.note(v.heap)
	}
	v.region.release()
	vms.Delete(v.tls)
	v.tls.Close()
}
