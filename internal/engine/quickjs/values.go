package quickjs

import (
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

var (
	undefined = lib.TJSValue{Ftag: lib.EJS_TAG_UNDEFINED}
	thrown    = lib.TJSValue{Ftag: lib.EJS_TAG_EXCEPTION}
)

const valueSize = unsafe.Sizeof(undefined)

// A scope is what QuickJS passes to each callback.
type scope struct {
	tls     *libc.TLS
	context uintptr
}

func (s scope) runtime() *lib.TJSRuntime {
	return at[lib.TJSRuntime](at[lib.TJSContext](s.context).Frt)
}

func (s scope) class(id uintptr) *lib.TJSClass {
	return at[lib.TJSClass](s.runtime().Fclass_array + id*unsafe.Sizeof(lib.TJSClass{}))
}

func (s scope) free(value lib.TJSValue) {
	lib.XFreeValue(s.tls, s.context, value)
}

// global returns a new reference to a global variable's value.
func (s scope) global(name string) lib.TJSValue {
	text := s.tls.Alloc(len(name) + 1)
	defer s.tls.Free(len(name) + 1)
	copy(unsafe.Slice(at[byte](text), len(name)+1), name+"\x00")
	object := lib.XJS_GetGlobalObject(s.tls, s.context)
	defer s.free(object)
	return lib.XJS_GetPropertyStr(s.tls, s.context, object, text)
}

// call borrows its arguments and returns a new reference.
func (s scope) call(function lib.TJSValue, args ...lib.TJSValue) lib.TJSValue {
	size := len(args) * int(valueSize)
	argv := s.tls.Alloc(size)
	defer s.tls.Free(size)
	copy(values(argv, len(args)), args)
	return lib.XJS_Call(s.tls, s.context, function, undefined, int32(len(args)), argv)
}

// values views an array that the C side owns.
func values(address uintptr, count int) []lib.TJSValue {
	return unsafe.Slice(at[lib.TJSValue](address), count)
}

func isThrown(value lib.TJSValue) bool {
	return value.Ftag == lib.EJS_TAG_EXCEPTION
}

// objectAt borrows the object at an address.
func objectAt(address uintptr) lib.TJSValue {
	value := lib.TJSValue{Ftag: lib.EJS_TAG_OBJECT}
	*(*uintptr)(unsafe.Pointer(&value.Fu)) = address
	return value
}

func addressOf(object lib.TJSValue) uintptr {
	return *(*uintptr)(unsafe.Pointer(&object.Fu))
}
