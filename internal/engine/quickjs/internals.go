package quickjs

import (
	"reflect"
	"strconv"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/quickjs"
)

// internals reach the C API for what the wrapper leaves out: a file name on compiled code, without which no stack
// can be mapped; refused allocations; unhandled rejections; stacks; and awaits. The tests fail if its fields move.
type internals struct {
	tls              *libc.TLS
	context, runtime uintptr
}

func internalsOf(vm *quickjs.VM) internals {
	fields := reflect.ValueOf(vm).Elem()
	runtime := fields.FieldByName("runtime").Elem()
	in := internals{
		tls:     (*libc.TLS)(runtime.FieldByName("tls").UnsafePointer()),
		context: uintptr(fields.FieldByName("cContext").Uint()),
		runtime: uintptr(runtime.FieldByName("cRuntime").Uint()),
	}
	lib.XJS_SetHostPromiseRejectionTracker(in.tls, in.runtime, callback(trackRejection), 0)
	in.watchAllocations()
	scope{in.tls, in.context}.watchAsyncFunctions()
	scope{in.tls, in.context}.deferStacks(true)
	return in
}

// hasJobs reports whether a promise job is waiting.
func (in internals) hasJobs() bool {
	return lib.XJS_IsJobPending(in.tls, in.runtime) != 0
}

// callback returns a top-level function as the translated C takes it: the word that a Go func value consists of.
func callback[Function any](function Function) uintptr {
	return *(*uintptr)(unsafe.Pointer(&function))
}

// at views memory that the C side owns, and the Go collector does not.
func at[T any](address uintptr) *T {
	return *(**T)(unsafe.Pointer(&address))
}

// Compile returns the bytecode of a script, whose stack frames will name file.
func (v *VM) Compile(file, script string) ([]byte, error) {
	text, err := libc.CString(script + "\x00" + file)
	if err != nil {
		return nil, err
	}
	defer libc.Xfree(v.tls, text)
	// A script may be waiting for this call, and a syntax error is for Go to read.
	scope{v.tls, v.context}.deferStacks(false)
	defer scope{v.tls, v.context}.deferStacks(true)
	function := lib.XJS_Eval(v.tls, v.context, text, lib.Tsize_t(len(script)), text+uintptr(len(script))+1, lib.MJS_EVAL_FLAG_COMPILE_ONLY)
	defer lib.XFreeValue(v.tls, v.context, function)
	if lib.XJS_HasException(v.tls, v.context) != 0 {
		return nil, v.takeException()
	}
	const sizeOfLength = strconv.IntSize / 8
	length := v.tls.Alloc(sizeOfLength)
	defer v.tls.Free(sizeOfLength)
	bytecode := lib.XJS_WriteObject(v.tls, v.context, length, function, lib.MJS_WRITE_OBJ_BYTECODE)
	if bytecode == 0 {
		return nil, v.takeException()
	}
	defer lib.Xjs_free(v.tls, v.context, bytecode)
	return append([]byte(nil), libc.GoBytes(bytecode, int(*at[lib.Tsize_t](length)))...), nil
}

// takeException has the wrapper read the pending exception, by way of a global.
func (v *VM) takeException() error {
	const holder = "__openclawException"
	global := lib.XJS_GetGlobalObject(v.tls, v.context)
	defer lib.XFreeValue(v.tls, v.context, global)
	name, err := libc.CString(holder)
	if err != nil {
		return err
	}
	defer libc.Xfree(v.tls, name)
	lib.XJS_SetPropertyStr(v.tls, v.context, global, name, lib.XJS_GetException(v.tls, v.context))
	_, err = v.vm.Eval("try { throw "+holder+" } finally { delete globalThis."+holder+" }", quickjs.EvalGlobal)
	return exception(err)
}

// trackRejection passes a rejection, or the news that it was handled after all, to the global __openclawRejection.
func trackRejection(tls *libc.TLS, context uintptr, promise, reason lib.TJSValue, handled int32, _ uintptr) {
	s := scope{tls, context}
	listener := s.global("__openclawRejection")
	defer s.free(listener)
	s.free(s.call(listener, promise, reason, lib.XNewInt32(tls, context, handled)))
	// This callback cannot throw, so a failure in the listener must not stay pending.
	lib.XFreeValue(tls, context, lib.XJS_GetException(tls, context))
}
