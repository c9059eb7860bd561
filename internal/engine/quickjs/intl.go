package quickjs

import (
	"reflect"
	"unsafe"

	lib "modernc.org/libquickjs"
	"modernc.org/quickjs"
	"modernc.org/quickjs/intl"
)

// InstallIntl adds Intl.NumberFormat and Intl.DateTimeFormat for en-US, with the toLocale methods built on them.
// The library installs them only in a VM of its own, so one is made to stand for our runtime.
func (v *VM) InstallIntl() (err error) {
	if v.intl, err = quickjs.NewVM(); err != nil {
		return err
	}
	v.swapIntl()
	// It checks that it is entered from the frame that it knows of, and a script is waiting for this call.
	frame, known := at[lib.TJSRuntime](v.runtime).Fcurrent_stack_frame, reflect.ValueOf(v.intl).Elem().FieldByName("frame")
	swap(known, &frame)
	defer swap(known, &frame)
	return intl.Register(v.intl)
}

// swapIntl exchanges what the library's VM runs on with what it ran on before. The tests fail if its fields move.
func (v *VM) swapIntl() {
	fields := reflect.ValueOf(v.intl).Elem()
	runtime := fields.FieldByName("runtime").Elem()
	if v.intlOwn == (internals{}) {
		v.intlOwn = v.internals
	}
	swap(fields.FieldByName("cContext"), &v.intlOwn.context)
	swap(runtime.FieldByName("cRuntime"), &v.intlOwn.runtime)
	swap(runtime.FieldByName("tls"), &v.intlOwn.tls)
}

func swap[T any](field reflect.Value, other *T) {
	held := (*T)(unsafe.Pointer(field.UnsafeAddr()))
	*held, *other = *other, *held
}

func (v *VM) closeIntl() {
	if v.intl != nil {
		v.swapIntl()
		_ = v.intl.Close()
	}
}
