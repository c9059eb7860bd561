package quickjs

import (
	"fmt"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

// A stack of QuickJS ends at the last await. V8 goes on with the async functions that wait for the running one, and
// finds them through the reactions of each promise. So does this file.

const (
	// maxAwaiters bounds the walk, since promises may wait for each other in a circle.
	maxAwaiters = 100
	// asyncMode is JS_MODE_ASYNC, which marks a frame that is part of a JSAsyncFunctionState.
	asyncMode = 1 << 2
)

//go:linkname findLine modernc.org/libquickjs._find_line_num
func findLine(tls *libc.TLS, context, bytecode uintptr, offset uint32, column uintptr) int32

// awaitingFrames returns a line for each async function that waits for the running one, innermost first.
func (s scope) awaitingFrames() (frames []byte) {
	var outermost uintptr
	for frame := s.runtime().Fcurrent_stack_frame; frame != 0; frame = at[lib.TJSStackFrame](frame).Fprev_frame {
		if at[lib.TJSStackFrame](frame).Fjs_mode&asyncMode != 0 {
			outermost = frame
		}
	}
	if outermost == 0 {
		return nil
	}
	settle := at[lib.TJSAsyncFunctionState](outermost - unsafe.Offsetof(lib.TJSAsyncFunctionState{}.Fframe)).Fresolving_funcs[1]
	for range maxAwaiters {
		reaction := s.onlyReaction(settle)
		if reaction == nil {
			break
		}
		switch lib.XJS_GetClassID(s.tls, reaction.Fhandler) {
		case lib.EJS_CLASS_ASYNC_FUNCTION_REJECT:
			awaiter := at[lib.TJSAsyncFunctionState](s.opaque(reaction.Fhandler))
			frames, settle = s.appendFrame(frames, &awaiter.Fframe), awaiter.Fresolving_funcs[1]
		case lib.EJS_CLASS_PROMISE_REJECT_FUNCTION:
			// Another promise has adopted this one, or is a Promise.all of it.
			settle = reaction.Fhandler
		default:
			settle = reaction.Fresolving_funcs[1]
		}
	}
	return frames
}

// onlyReaction returns what follows when reject rejects its promise, if that is exactly one thing.
func (s scope) onlyReaction(reject lib.TJSValue) *lib.TJSPromiseReactionData {
	data := lib.XJS_GetOpaque(s.tls, reject, lib.EJS_CLASS_PROMISE_REJECT_FUNCTION)
	if data == 0 {
		return nil
	}
	promise := lib.XJS_GetOpaque(s.tls, at[lib.TJSPromiseFunctionData](data).Fpromise, lib.EJS_CLASS_PROMISE)
	if promise == 0 {
		return nil
	}
	list := &at[lib.TJSPromiseData](promise).Fpromise_reactions[1]
	if list.Fnext == uintptr(unsafe.Pointer(list)) || list.Fnext != list.Fprev {
		return nil
	}
	return at[lib.TJSPromiseReactionData](list.Fnext)
}

func (s scope) appendFrame(frames []byte, frame *lib.TJSStackFrame) []byte {
	const sizeOfColumn = 4
	column, bytecode := s.tls.Alloc(sizeOfColumn), s.opaque(frame.Fcur_func)
	defer s.tls.Free(sizeOfColumn)
	function := at[lib.TJSFunctionBytecode](bytecode)
	line := findLine(s.tls, s.context, bytecode, uint32(frame.Fcur_pc-function.Fbyte_code_buf-1), column)
	if line == 0 {
		return frames
	}
	return fmt.Appendf(frames, "    at async %s (%s:%d:%d)\n", s.nameOf(frame.Fcur_func), s.atomText(function.Fdebug.Ffilename), line, *at[int32](column))
}

// nameOf reads a function's name without running a getter.
func (s scope) nameOf(function lib.TJSValue) string {
	text := ownString(s.tls, s.context, function, lib.EJS_ATOM_name)
	defer lib.XJS_FreeCString(s.tls, s.context, text)
	if name := libc.GoString(text); name != "" {
		return name
	}
	return "<anonymous>"
}

//go:linkname ownString modernc.org/libquickjs._get_prop_string
func ownString(tls *libc.TLS, context uintptr, object lib.TJSValue, name lib.TJSAtom) uintptr

func (s scope) atomText(atom lib.TJSAtom) string {
	text := lib.XJS_AtomToCStringLen(s.tls, s.context, 0, atom)
	defer lib.XJS_FreeCString(s.tls, s.context, text)
	return libc.GoString(text)
}
