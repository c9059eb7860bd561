package quickjs

import (
	"sync"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// QuickJS has no promise hooks, and AsyncLocalStorage must know when async code stops and goes on. Each of those is a
// call of an object of one of the engine's own classes, so the call functions of those classes are wrapped.

// The events that the global __openclawAwait(event, subject) is told. The subject of the first three is an async
// function's promise, or an async generator.
const (
	// suspended follows the first stretch of the subject's code.
	suspended int32 = iota
	// resuming and resumed surround each later stretch.
	resuming
	resumed
	// adopting passes the `then` of a thenable, which a job will call. The listener returns the one to call instead.
	adopting
)

type classCall = func(tls *libc.TLS, context uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32) lib.TJSValue

var (
	findClassCalls sync.Once
	engineCalls    struct{ start, resume, native, closure, resolve classCall }
)

// watchAsyncFunctions is for every runtime, since a function may be under way when WatchAwaits is called.
// It notes the engine's own functions in the order of engineCalls.
func (s scope) watchAsyncFunctions(own *[5]uintptr) {
	for i, id := range []uintptr{
		lib.EJS_CLASS_ASYNC_FUNCTION, lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE, lib.EJS_CLASS_C_FUNCTION, lib.EJS_CLASS_C_FUNCTION_DATA, lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION,
	} {
		own[i] = s.class(id).Fcall
	}
	s.class(lib.EJS_CLASS_ASYNC_FUNCTION).Fcall = callback(startFunction)
	s.class(lib.EJS_CLASS_ASYNC_FUNCTION_RESOLVE).Fcall = callback(resumeFunction)
	s.class(lib.EJS_CLASS_ASYNC_FUNCTION_REJECT).Fcall = callback(resumeFunction)
}

// WatchAwaits starts to tell the global __openclawAwait, which must then never change, how async code runs.
func (v *VM) WatchAwaits() {
	s := scope{v.tls, v.context}
	listener := s.global("__openclawAwait")
	defer s.free(listener)
	// The listener is kept in a word that our rejection tracker has no use for.
	s.runtime().Fhost_promise_rejection_tracker_opaque = addressOf(listener)
	s.class(lib.EJS_CLASS_C_FUNCTION).Fcall = callback(startGenerator)
	s.class(lib.EJS_CLASS_C_FUNCTION_DATA).Fcall = callback(resumeGenerator)
	s.class(lib.EJS_CLASS_PROMISE_RESOLVE_FUNCTION).Fcall = callback(resolvePromise)
}

func (s scope) tell(event int32, subject lib.TJSValue) lib.TJSValue {
	listener := s.runtime().Fhost_promise_rejection_tracker_opaque
	if listener == 0 {
		return undefined
	}
	return s.call(objectAt(listener), lib.XNewInt32(s.tls, s.context, event), subject)
}

// tellAfter passes on the result of a call, unless the listener is interrupted.
func (s scope) tellAfter(result lib.TJSValue, event int32, subject lib.TJSValue) lib.TJSValue {
	if !isThrown(result) && isThrown(s.tell(event, subject)) {
		s.free(result)
		return thrown
	}
	return result
}

func (s scope) opaque(object lib.TJSValue) uintptr {
	return lib.XJS_GetOpaque(s.tls, object, lib.XJS_GetClassID(s.tls, object))
}

func startFunction(tls *libc.TLS, context uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32) lib.TJSValue {
	promise := engineCalls.start(tls, context, function, this, argc, argv, flags)
	return scope{tls, context}.tellAfter(promise, suspended, promise)
}

func resumeFunction(tls *libc.TLS, context uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32) lib.TJSValue {
	s := scope{tls, context}
	resolve := at[lib.TJSAsyncFunctionState](s.opaque(function)).Fresolving_funcs[0]
	promise := lib.XDupValue(tls, context, at[lib.TJSPromiseFunctionData](s.opaque(resolve)).Fpromise)
	defer s.free(promise)
	if isThrown(s.tell(resuming, promise)) {
		return thrown
	}
	return s.tellAfter(engineCalls.resume(tls, context, function, this, argc, argv, flags), resumed, promise)
}

// startGenerator sees every native call, and among them next, return and throw on a generator that is at rest.
func startGenerator(tls *libc.TLS, context uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32) lib.TJSValue {
	generator := lib.XJS_GetOpaque(tls, this, lib.EJS_CLASS_ASYNC_GENERATOR)
	starts := generator != 0 && at[lib.TJSAsyncGeneratorData](generator).Fstate < lib.EJS_ASYNC_GENERATOR_STATE_EXECUTING
	result := engineCalls.native(tls, context, function, this, argc, argv, flags)
	if !starts {
		return result
	}
	return scope{tls, context}.tellAfter(result, suspended, this)
}

// resumeGenerator sees every native closure, and among them those that hold just an async generator.
func resumeGenerator(tls *libc.TLS, context uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32) lib.TJSValue {
	s := scope{tls, context}
	record, generator := s.opaque(function), undefined
	if at[lib.TJSCFunctionDataRecord](record).Fdata_len == 1 {
		generator = values(record+unsafe.Sizeof(lib.TJSCFunctionDataRecord{}), 1)[0]
	}
	if lib.XJS_GetOpaque(tls, generator, lib.EJS_CLASS_ASYNC_GENERATOR) == 0 {
		return engineCalls.closure(tls, context, function, this, argc, argv, flags)
	}
	if isThrown(s.tell(resuming, generator)) {
		return thrown
	}
	return s.tellAfter(engineCalls.closure(tls, context, function, this, argc, argv, flags), resumed, generator)
}

// resolvePromise looks for the job that resolving with a thenable adds. Its arguments are a promise, the thenable and `then`.
func resolvePromise(tls *libc.TLS, context uintptr, function, this lib.TJSValue, argc int32, argv uintptr, flags int32) lib.TJSValue {
	s := scope{tls, context}
	jobs := &s.runtime().Fjob_list
	last := jobs.Fprev
	result := engineCalls.resolve(tls, context, function, this, argc, argv, flags)
	if isThrown(result) || jobs.Fprev == last || at[lib.TJSJobEntry](jobs.Fprev).Fargc != 3 {
		return result
	}
	then := &values(jobs.Fprev+unsafe.Sizeof(lib.TJSJobEntry{}), 3)[2]
	bound := s.tell(adopting, *then)
	if isThrown(bound) {
		return thrown
	}
	s.free(*then)
	*then = bound
	return result
}
