package quickjs

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// QuickJS gives each error a string of frames, and V8 an accessor that writes the stack when it is first read.
// Errors are made exotic objects here, only to see `stack` being defined and to define such an accessor instead.

// errorMethods is shared by all runtimes, and has the same address in every run.
var errorMethods = lib.TJSClassExoticMethods{Fdefine_own_property: callback(defineOnError)}

func (s scope) deferStacks(enabled bool) {
	var methods uintptr
	if enabled {
		methods = uintptr(unsafe.Pointer(&errorMethods))
	}
	s.class(lib.EJS_CLASS_ERROR).Fexotic = methods
}

func defineOnError(tls *libc.TLS, context uintptr, object lib.TJSValue, name lib.TJSAtom, value, getter, setter lib.TJSValue, flags int32) int32 {
	s := scope{tls, context}
	// The engine defines the property without the flags that a script's assignment or definition has.
	if name == lib.EJS_ATOM_stack && value.Ftag == lib.EJS_TAG_STRING && flags&(lib.MJS_PROP_THROW|lib.MJS_PROP_THROW_STRICT) == 0 {
		if awaiting := s.awaitingFrames(); awaiting != nil {
			if value = s.newString(append(s.text(value), awaiting...)); isThrown(value) {
				return -1
			}
			defer s.free(value)
		}
		data := tls.Alloc(int(valueSize))
		defer tls.Free(int(valueSize))
		values(data, 1)[0] = value
		accessor := lib.XJS_NewCFunctionData(tls, context, callback(accessStack), 0, 0, 1, data)
		if isThrown(accessor) {
			return -1
		}
		defer s.free(accessor)
		value, getter, setter = undefined, accessor, accessor
		flags = lib.MJS_PROP_HAS_GET | lib.MJS_PROP_HAS_SET | lib.MJS_PROP_HAS_CONFIGURABLE | lib.MJS_PROP_CONFIGURABLE
	}
	return lib.XJS_DefineProperty(tls, context, object, name, value, getter, setter, flags|lib.MJS_PROP_NO_EXOTIC)
}

// accessStack leaves reading and writing to the global __openclawStack(error, frames, ...written).
// The frames themselves go to Go, which reads with no script running, and to a script that calls it on nothing.
func accessStack(tls *libc.TLS, context uintptr, this lib.TJSValue, argc int32, argv uintptr, _ int32, data uintptr) lib.TJSValue {
	s := scope{tls, context}
	frames := values(data, 1)[0]
	access := s.global("__openclawStack")
	defer s.free(access)
	if s.runtime().Fcurrent_stack_frame == 0 || this.Ftag != lib.EJS_TAG_OBJECT || access.Ftag != lib.EJS_TAG_OBJECT {
		return lib.XDupValue(tls, context, frames)
	}
	return s.call(access, append([]lib.TJSValue{this, frames}, values(argv, int(argc))...)...)
}

// callerFile returns the file of the script that called the running one, through a few native functions at most.
func (in internals) callerFile() string {
	const depth = 8
	isCaller := false
	for level := range int32(depth) {
		name := lib.XJS_GetScriptOrModuleName(in.tls, in.context, level)
		if name == 0 {
			continue
		}
		defer lib.XJS_FreeAtom(in.tls, in.context, name)
		if isCaller {
			text := lib.XJS_AtomToCStringLen(in.tls, in.context, 0, name)
			defer lib.XJS_FreeCString(in.tls, in.context, text)
			return libc.GoString(text)
		}
		isCaller = true
	}
	return ""
}
