package quickjs

import (
	"strconv"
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
	object := lib.XJS_GetGlobalObject(s.tls, s.context)
	defer s.free(object)
	return s.property(object, name)
}

func (s scope) property(object lib.TJSValue, name string) lib.TJSValue {
	text := s.tls.Alloc(len(name) + 1)
	defer s.tls.Free(len(name) + 1)
	copy(bytesAt(text, uintptr(len(name)+1)), name+"\x00")
	return lib.XJS_GetPropertyStr(s.tls, s.context, object, text)
}

// define makes a global of a Go function, which always gets at least that many arguments.
func (s scope) define(name string, function uintptr, arguments int32) {
	text, object := s.copyIn([]byte(name)), lib.XJS_GetGlobalObject(s.tls, s.context)
	defer libc.Xfree(s.tls, text)
	defer s.free(object)
	lib.XJS_SetPropertyStr(s.tls, s.context, object, text, lib.XJS_NewCFunction2(s.tls, s.context, function, text, arguments, lib.EJS_CFUNC_generic, 0))
}

// copyIn returns bytes as a C string, for the caller to free.
func (s scope) copyIn(data []byte) uintptr {
	copied := libc.Xmalloc(s.tls, lib.Tsize_t(len(data)+1))
	target := bytesAt(copied, uintptr(len(data)+1))
	target[copy(target, data)] = 0
	return copied
}

func (s scope) newString(text []byte) lib.TJSValue {
	copied := s.copyIn(text)
	defer libc.Xfree(s.tls, copied)
	return lib.XJS_NewStringLen(s.tls, s.context, copied, lib.Tsize_t(len(text)))
}

// text returns a value as a string, or nothing if converting it throws.
func (s scope) text(value lib.TJSValue) []byte {
	const sizeOfLength = strconv.IntSize / 8
	length := s.tls.Alloc(sizeOfLength)
	defer s.tls.Free(sizeOfLength)
	text := lib.XJS_ToCStringLen2(s.tls, s.context, length, value, 0)
	if text == 0 {
		s.free(lib.XJS_GetException(s.tls, s.context))
		return nil
	}
	defer lib.XJS_FreeCString(s.tls, s.context, text)
	return append([]byte(nil), bytesAt(text, uintptr(*at[lib.Tsize_t](length)))...)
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
