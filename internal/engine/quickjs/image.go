package quickjs

import (
	"fmt"
	"math"
	goruntime "runtime"

	lib "modernc.org/libquickjs"
)

// Place names the addresses that an image of this VM holds: an image fits any VM with the same place. It is empty for a
// VM that is not worth one. lasting is set if a later run of the same binary has the same places.
func (v *VM) Place() (place string, lasting bool) {
	if v.region.index >= keptRegions {
		return "", false
	}
	code := callback(malloc)
	return fmt.Sprint(v.region.base, code), goruntime.GOOS == "linux" && code <= math.MaxUint32
}

// Image returns a copy of the runtime, or nil if it holds something outside its region. No script may be running.
func (v *VM) Image() []byte {
	if v.heap.large != 0 || v.intl != nil || v.hasJobs() {
		return nil
	}
	context := at[lib.TJSContext](v.context)
	seed := context.Frandom_state
	context.Frandom_state = 0
	defer func() { context.Frandom_state = seed }()
	return append([]byte(nil), bytesAt(v.region.base, v.heap.top-v.region.base)...)
}
