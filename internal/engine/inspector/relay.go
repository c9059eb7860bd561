package inspector

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Besides the protocol's commands, a process takes these two. See the host script's child/supervisor.ts.
const (
	runCommand    = "run"
	detachCommand = "detach"
)

// serverError is the protocol's code for a command that cannot be carried out.
const serverError = -32000

// A relay passes messages between the debugger and the processes.
type relay struct {
	lifetime context.Context
	isTaken  atomic.Bool

	mutex     sync.Mutex
	debugger  Socket
	processes []*process
	// started counts the processes, and sent the commands to them.
	started, sent int
	// backlog is what the next process is sent: all settings so far, and the commands that found no process.
	backlog []*command
	// pauses are shown one at a time, oldest first.
	pauses     []pause
	lastPaused time.Time
	// hasContext is set once the debugger knows of a main context, which stands for that of every process.
	hasContext           bool
	isWaiting, owesPause bool
}

type process struct {
	number  int
	socket  Socket
	pending map[json.Number]*command
	// breakpoints are those that were set in this process alone.
	breakpoints map[string]bool
}

type command struct {
	message
	isSetting bool
	// awaited counts the processes that have yet to reply.
	awaited    int
	reply      *message
	isAnswered bool
}

type pause struct {
	process *process
	event   message
}

// TakeFirstPause reports, once, that the debugger wants to pause at the plugin's first statement.
func (r *relay) TakeFirstPause() (owed bool) {
	r.locked(func() { owed, r.owesPause = r.owesPause, false })
	return owed
}

// PausedSince reports whether any process has been paused since a moment.
func (r *relay) PausedSince(moment time.Time) (paused bool) {
	r.locked(func() { paused = len(r.pauses) > 0 || r.lastPaused.After(moment) })
	return paused
}

func (r *relay) locked(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
}

// each takes a socket's messages until it closes.
func (r *relay) each(socket Socket, take func(message)) {
	for {
		text, err := socket.Read(r.lifetime)
		if err != nil {
			return
		}
		if m, err := decode(text); err == nil {
			r.locked(func() { take(m) })
		}
	}
}

// write ignores a failure, which also ends the socket's reader.
func (r *relay) write(socket Socket, m message) {
	if text, err := json.Marshal(m); err == nil && socket != nil {
		_ = socket.Write(r.lifetime, text)
	}
}

func (r *relay) serveDebugger(socket Socket) {
	r.locked(func() { r.debugger = socket })
	r.each(socket, r.takeCommand)
	r.locked(func() {
		r.debugger, r.backlog, r.pauses, r.hasContext = nil, nil, nil, false
		for _, p := range r.processes {
			clear(p.pending)
			r.write(p.socket, message{Method: detachCommand})
		}
	})
}

func (r *relay) takeCommand(m message) {
	number := untag(m.Params)
	delete(m.Params, "uniqueContextId")
	c := &command{message: m, isSetting: number == 0 && isSetting(m.Method)}
	switch {
	case m.Method == "Runtime.runIfWaitingForDebugger":
		r.isWaiting = false
		for _, p := range r.processes {
			r.write(p.socket, message{Method: runCommand})
		}
		fallthrough
	case strings.HasPrefix(m.Method, "NodeWorker.") || strings.HasPrefix(m.Method, "NodeRuntime."):
		// These would show our own thread, and keep a process from ending.
		r.write(r.debugger, message{ID: m.ID, Result: object{}})
	case number != 0:
		if at := slices.IndexFunc(r.processes, func(p *process) bool { return p.number == number }); at >= 0 {
			r.send(r.processes[at], c)
		}
		r.answerIfDone(c)
	case c.isSetting || len(r.processes) == 0:
		r.backlog = append(r.backlog, c)
		fallthrough
	case m.Method == "Debugger.pause":
		for _, p := range r.processes {
			r.send(p, c)
		}
	case len(r.pauses) > 0:
		r.send(r.pauses[0].process, c)
	default:
		r.send(r.processes[len(r.processes)-1], c)
	}
}

func (r *relay) send(p *process, c *command) {
	r.sent++
	id := json.Number(strconv.Itoa(r.sent))
	p.pending[id] = c
	c.awaited++
	r.write(p.socket, message{ID: id, Method: c.Method, Params: c.Params})
}

// answerIfDone leaves a setting that no process has lived to answer to the next.
func (r *relay) answerIfDone(c *command) {
	if c.awaited > 0 || c.isAnswered || c.reply == nil && c.isSetting {
		return
	}
	reply := message{Error: object{"code": serverError, "message": "That copy of the plugin has ended."}}
	if c.reply != nil {
		reply = *c.reply
	}
	reply.ID, c.isAnswered = c.ID, true
	r.write(r.debugger, reply)
}

func (r *relay) serveProcess(socket Socket) {
	p := &process{socket: socket, pending: map[json.Number]*command{}, breakpoints: map[string]bool{}}
	r.locked(func() {
		r.started++
		p.number, r.processes = r.started, append(r.processes, p)
		for _, c := range r.backlog {
			r.send(p, c)
		}
		r.backlog = slices.DeleteFunc(r.backlog, func(c *command) bool { return !c.isSetting })
		if !r.isWaiting {
			r.write(socket, message{Method: runCommand})
		}
	})
	r.each(socket, func(m message) {
		if m.Method == "" {
			r.takeReply(p, m)
		} else {
			r.takeEvent(p, m)
		}
	})
	r.locked(func() {
		r.processes = slices.DeleteFunc(r.processes, func(other *process) bool { return other == p })
		for _, c := range p.pending {
			c.awaited--
			r.answerIfDone(c)
		}
		r.resumed(p)
	})
}

// tag marks the ids in a part of a message as the process's own. A breakpoint that is a setting has one id everywhere.
func (p *process) tag(part object) {
	replaceIDs(part, "", func(key, id string) string {
		if (key == "breakpointId" || key == "hitBreakpoints") && !p.breakpoints[id] {
			return id
		}
		return tagged(p.number, id)
	})
}

func (r *relay) takeReply(p *process, m message) {
	c := p.pending[m.ID]
	if c == nil {
		return
	}
	delete(p.pending, m.ID)
	if id, isBreakpoint := m.Result["breakpointId"].(string); isBreakpoint && !c.isSetting {
		p.breakpoints[id] = true
	}
	p.tag(m.Result)
	if c.reply == nil || c.reply.Result == nil {
		c.reply = &m
	} else if more, hasLocations := m.Result["locations"].([]any); hasLocations {
		known, _ := c.reply.Result["locations"].([]any)
		c.reply.Result["locations"] = append(known, more...)
	}
	c.awaited--
	r.answerIfDone(c)
}

func (r *relay) takeEvent(p *process, m message) {
	if r.debugger == nil {
		return
	}
	p.tag(m.Params)
	switch m.Method {
	case "Debugger.paused":
		if r.pauses = append(r.pauses, pause{p, m}); len(r.pauses) > 1 {
			return
		}
	case "Debugger.resumed":
		r.resumed(p)
		return
	case "Runtime.executionContextCreated":
		if r.hasContext {
			return
		}
		r.hasContext = true
	}
	r.write(r.debugger, m)
}

// resumed shows the next pause, if the process was the one that the debugger saw paused.
func (r *relay) resumed(p *process) {
	at := slices.IndexFunc(r.pauses, func(each pause) bool { return each.process == p })
	if at < 0 {
		return
	}
	r.pauses, r.lastPaused = slices.Delete(r.pauses, at, at+1), time.Now()
	if at == 0 {
		r.write(r.debugger, message{Method: "Debugger.resumed", Params: object{}})
		if len(r.pauses) > 0 {
			r.write(r.debugger, r.pauses[0].event)
		}
	}
}
