package quickjs

import (
	"time"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
)

const (
	// graceTime is for the promise jobs that wait when a script is interrupted. Those that end take far less.
	graceTime = 250 * time.Millisecond
	// maxFailedJobs bounds the work of building a stack for each.
	maxFailedJobs = 1000
)

// Interrupt stops the running script with an error that it cannot catch.
func (v *VM) Interrupt() {
	v.interrupted.Store(true)
}

// Interrupted reports whether the running script has been told to stop.
func (v *VM) Interrupted() bool {
	return v.interrupted.Load()
}

// EndJobs empties the queue of promise jobs after an interrupt, since a loop of promises would go on from there.
// The jobs get a moment to finish. Those that keep coming are failed, which rejects their async functions, and if
// the script catches that too they are dropped. forget is a global function that clears the script's own queues.
func (v *VM) EndJobs(forget string) {
	if v.finishJobs() {
		return
	}
	_ = v.discard(v.callGlobal(forget))
	v.failJobs()
	if v.finishJobs() {
		return
	}
	v.dropJobs()
	_ = v.discard(v.callGlobal(forget))
}

func (v *VM) finishJobs() (finished bool) {
	v.interrupted.Store(false)
	v.deadline = time.Now().Add(graceTime)
	_ = v.runJobs()
	v.deadline = time.Time{}
	return !v.hasJobs()
}

func (v *VM) failJobs() {
	runtime := at[lib.TJSRuntime](v.runtime)
	defer lib.XJS_SetInterruptHandler(v.tls, v.runtime, runtime.Finterrupt_handler, runtime.Finterrupt_opaque)
	lib.XJS_SetInterruptHandler(v.tls, v.runtime, callback(interruptInFunction), v.context)
	for range min(v.eachJob(func(*lib.TJSJobEntry) {}), maxFailedJobs) {
		at[lib.TJSContext](v.context).Finterrupt_counter = 1
		v.runJob()
	}
}

// interruptInFunction waits until a function is running, so that the error has a line and rejects a promise.
func interruptInFunction(_ *libc.TLS, runtime, context uintptr) int32 {
	if at[lib.TJSRuntime](runtime).Fcurrent_stack_frame != 0 {
		return 1
	}
	at[lib.TJSContext](context).Finterrupt_counter = 1
	return 0
}

func (v *VM) dropJobs() {
	for range v.eachJob(func(job *lib.TJSJobEntry) { job.Fjob_func = callback(emptyJob) }) {
		v.runJob()
	}
}

func emptyJob(tls *libc.TLS, context uintptr, _ int32, _ uintptr) lib.TJSValue {
	return lib.XNewInt32(tls, context, 0)
}

func (v *VM) runJob() {
	if lib.XJS_ExecutePendingJob(v.tls, v.runtime, 0) < 0 {
		lib.XFreeValue(v.tls, v.context, lib.XJS_GetException(v.tls, v.context))
	}
}

func (v *VM) eachJob(visit func(*lib.TJSJobEntry)) (count int) {
	head := &at[lib.TJSRuntime](v.runtime).Fjob_list
	for job := at[lib.TJSJobEntry](head.Fnext); &job.Flink != head; job = at[lib.TJSJobEntry](job.Flink.Fnext) {
		visit(job)
		count++
	}
	return count
}
