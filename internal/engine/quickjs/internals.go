package quickjs

import (
	"strconv"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// internals are what the C API is called with.
type internals struct {
	tls              *libc.TLS
	context, runtime uintptr
}

func (in internals) scope() scope {
	return scope{in.tls, in.context}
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

func (in internals) eval(file, script string, flags int32) lib.TJSValue {
	text := in.scope().copyIn([]byte(script + "\x00" + file))
	defer libc.Xfree(in.tls, text)
	return lib.XJS_Eval(in.tls, in.context, text, lib.Tsize_t(len(script)), text+uintptr(len(script))+1, flags)
}

// Compile returns the bytecode of a script, whose stack frames will name file.
func (v *VM) Compile(file, script string) ([]byte, error) {
	// A script may be waiting for this call, and a syntax error is for Go to read.
	v.scope().deferStacks(false)
	defer v.scope().deferStacks(true)
	function := v.eval(file, script, lib.MJS_EVAL_FLAG_COMPILE_ONLY)
	if isThrown(function) {
		return nil, v.takeException()
	}
	defer v.scope().free(function)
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

func (in internals) takeException() error {
	s := in.scope()
	exception := lib.XJS_GetException(in.tls, in.context)
	defer s.free(exception)
	taken := &Exception{Message: string(s.text(exception))}
	if exception.Ftag == lib.EJS_TAG_OBJECT {
		stack := s.property(exception, "stack")
		defer s.free(stack)
		if stack.Ftag != lib.EJS_TAG_UNDEFINED {
			taken.Stack = string(s.text(stack))
		}
	}
	return taken
}

func callHost(tls *libc.TLS, context uintptr, _ lib.TJSValue, _ int32, argv uintptr) lib.TJSValue {
	s, args := scope{tls, context}, values(argv, 2)
	return s.newString(vmOf(tls).config.Call(string(s.text(args[0])), s.text(args[1])))
}

func loadModule(tls *libc.TLS, context uintptr, _ lib.TJSValue, _ int32, argv uintptr) lib.TJSValue {
	s := scope{tls, context}
	bytecode, err := vmOf(tls).config.Bytecode(string(s.text(values(argv, 1)[0])))
	if err != nil {
		return undefined
	}
	copied := s.copyIn(bytecode)
	defer libc.Xfree(tls, copied)
	script := lib.XJS_ReadObject(tls, context, copied, lib.Tsize_t(len(bytecode)), lib.MJS_READ_OBJ_BYTECODE)
	if isThrown(script) {
		return script
	}
	return lib.XJS_EvalFunction(tls, context, script)
}

func askForJobs(tls *libc.TLS, context uintptr, _ lib.TJSValue, _ int32, _ uintptr) lib.TJSValue {
	answer := lib.XNewInt32(tls, context, libc.BoolInt32(vmOf(tls).hasJobs()))
	answer.Ftag = lib.EJS_TAG_BOOL
	return answer
}

func askForCaller(tls *libc.TLS, context uintptr, _ lib.TJSValue, _ int32, _ uintptr) lib.TJSValue {
	return scope{tls, context}.newString([]byte(vmOf(tls).callerFile()))
}

// trackRejection passes a rejection, or the news that it was handled after all, to the global __openclawRejection.
func trackRejection(tls *libc.TLS, context uintptr, promise, reason lib.TJSValue, handled int32, _ uintptr) {
	s := scope{tls, context}
	listener := s.global("__openclawRejection")
	defer s.free(listener)
	s.free(s.call(listener, promise, reason, lib.XNewInt32(tls, context, handled)))
	// This callback cannot throw, so a failure in the listener must not stay pending.
	s.free(lib.XJS_GetException(tls, context))
}
