// Package quickjs is the embedded JavaScript engine, and the only importer of modernc.org/quickjs.
package quickjs

import (
	"errors"
	"strings"
	"sync/atomic"

	"modernc.org/quickjs"
	"modernc.org/quickjs/intl"
)

// Config connects a VM to its host.
type Config struct {
	// Call answers the global __openclawCall(operation, json).
	Call func(operation, request string) string
	// Bytecode answers the global __openclawModule(file), which returns the module's function, or undefined if that fails.
	Bytecode func(file string) ([]byte, error)
	// MaxMemory is in bytes. Past it, an allocation throws.
	MaxMemory int
	// MaxCallDepth is roughly in nested calls.
	MaxCallDepth int
}

// A VM is one JavaScript runtime. Only Interrupt and RanOutOfMemory may be called from another goroutine.
type VM struct {
	vm *quickjs.VM
	internals
	interrupted atomic.Bool
}

// An Exception is a JavaScript error that nothing caught.
type Exception struct {
	Message, Stack string
}

func (e *Exception) Error() string { return e.Message }

// New returns a runtime with nothing but the language and the globals that call Go.
func New(config Config) (*VM, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	vm.SetMemoryLimit(uintptr(config.MaxMemory))
	vm.SetMaxStackSize(uintptr(config.MaxCallDepth))
	// The default collects cycles from 256 KiB on, again and again while a plugin loads and frees next to nothing.
	vm.SetGCThreshold(32 << 20)
	module := func(file string) quickjs.Value {
		if bytecode, err := config.Bytecode(file); err == nil {
			if function, err := vm.EvalBytecodeValue(bytecode); err == nil {
				return function
			}
		}
		return quickjs.UndefinedValue
	}
	in := internalsOf(vm)
	err = errors.Join(
		vm.RegisterFunc("__openclawCall", config.Call, false), vm.RegisterFunc("__openclawModule", module, false),
		vm.RegisterFunc("__openclawHasJobs", in.hasJobs, false), vm.RegisterFunc("__openclawCallerFile", in.callerFile, false),
	)
	return &VM{vm: vm, internals: in}, err
}

// Run evaluates a script, and then the promise jobs that it leads to.
func (v *VM) Run(script string) error {
	v.interrupted.Store(false)
	_, err := v.vm.Eval(script, quickjs.EvalGlobal)
	return v.drain(err)
}

// Call calls a global function, and then runs the promise jobs that it leads to.
func (v *VM) Call(function string, args ...any) error {
	v.interrupted.Store(false)
	_, err := v.vm.Call(function, args...)
	return v.drain(err)
}

func (v *VM) drain(err error) error {
	for err == nil {
		var ran int
		ran, err = v.vm.ExecutePendingJobs()
		// The library gives up after a million jobs. Ending an endless chain is the time limit's job.
		if err == nil || !strings.HasPrefix(err.Error(), "quickjs: aborted draining") || ran == 0 {
			break
		}
		err = nil
	}
	return exception(err)
}

// InstallIntl adds Intl.NumberFormat and Intl.DateTimeFormat for en-US, with the toLocale methods built on them.
func (v *VM) InstallIntl() error {
	return intl.Register(v.vm)
}

// Close frees the runtime in the background, so that a command that is about to exit does not wait for it.
func (v *VM) Close() {
	go func() { _ = v.vm.Close() }()
}

func exception(err error) error {
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
		return &Exception{Message: thrown.Error(), Stack: thrown.Stack}
	}
	return err
}
