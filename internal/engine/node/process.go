package node

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	maxLine = 128 << 20
	// drainTime is how long output is awaited once Node has ended, since a daemon may have kept the pipe.
	drainTime = time.Second
)

// Options say what to run.
type Options struct {
	Program string
	Flags   []string
	// Env is the whole environment.
	Env map[string]string
	// Script is CommonJS.
	Script string
	// Marker is what the script writes before a message, to tell it from what is merely printed.
	Marker string
}

// A Line is what the process wrote up to a line break. Either part may be empty.
type Line struct {
	Printed, Message string
}

// A Process is Node and everything that it starts. It reads messages from stdin and writes them to stderr, the
// only streams besides stdout that a child inherits on every system.
type Process struct {
	// Lines is closed when the process has ended.
	Lines <-chan Line

	command *exec.Cmd
	family  *family
	script  string
	input   io.Writer
	output  *os.File
	ended   chan struct{}
}

// Start runs the script.
func Start(options Options) (*Process, error) {
	script, err := os.CreateTemp("", "openclaw-host-*.cjs")
	if err != nil {
		return nil, err
	}
	p := &Process{script: script.Name(), ended: make(chan struct{})}
	_, err = script.WriteString(options.Script)
	if err = errors.Join(err, script.Close()); err == nil {
		err = p.start(options)
	}
	if err != nil {
		_ = os.Remove(p.script)
		return nil, err
	}
	return p, nil
}

func (p *Process) start(options Options) error {
	output, written, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = written.Close() }()
	p.command = exec.Command(options.Program, append(options.Flags, p.script)...)
	p.command.Env = []string{}
	for name, value := range options.Env {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	// One pipe keeps what is printed in order with the messages.
	p.output, p.command.Stdout, p.command.Stderr = output, written, written
	if p.input, err = p.command.StdinPipe(); err == nil {
		p.family, err = startFamily(p.command)
	}
	if err != nil {
		_ = output.Close()
		return err
	}
	lines := make(chan Line)
	p.Lines = lines
	go p.read(lines, options.Marker)
	go func() {
		_ = p.command.Wait()
		p.family.kill()
		_ = output.SetReadDeadline(time.Now().Add(drainTime))
		close(p.ended)
	}()
	return nil
}

func (p *Process) read(lines chan<- Line, marker string) {
	defer close(lines)
	scanner := bufio.NewScanner(p.output)
	scanner.Buffer(nil, maxLine)
	for scanner.Scan() {
		printed, message, isMessage := strings.Cut(scanner.Text(), marker)
		if !isMessage {
			printed += "\n"
		}
		lines <- Line{printed, message}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		_ = p.command.Process.Kill()
	}
	<-p.ended
}

// Send writes a message of one line. That the process has ended shows in Lines.
func (p *Process) Send(message string) {
	_, _ = io.WriteString(p.input, message+"\n")
}

// Ending says how the process ended, once Lines is closed.
func (p *Process) Ending() string {
	return p.command.ProcessState.String()
}

// Close ends the process and all that it started, and drops what has not been read.
func (p *Process) Close() {
	_ = p.command.Process.Kill()
	<-p.ended
	_ = p.output.Close()
	for range p.Lines {
	}
	_ = os.Remove(p.script)
}
