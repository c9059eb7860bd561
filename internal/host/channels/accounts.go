// Package channels keeps the accounts of channel plugins running, and holds who may write to them.
package channels

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// The host's policy for an account that ends by itself.
const (
	firstRestartDelay = 5 * time.Second
	maxRestartDelay   = 5 * time.Minute
	maxRestarts       = 10
	// stableRun is how long an account must have run for its earlier crashes to be forgotten.
	stableRun = 5 * time.Minute
)

// Options connect the accounts to their host.
type Options struct {
	Report func(*diag.Diagnostic)
	Log    func(level, text string)
	// FirstRestartDelay is the host's if zero.
	FirstRestartDelay time.Duration
}

// Accounts are those of all registered channels. They may be used from many goroutines.
type Accounts struct {
	options  Options
	lifetime context.Context
	Channels []*Channel
}

// A Channel is a registered channel, and the accounts of it that were asked to start.
type Channel struct {
	ID           string
	registration *registry.Registration
	all          *Accounts
	mutex        sync.Mutex
	accounts     map[string]*account
}

// A Description is what a channel says of itself under the current config.
type Description struct {
	Label            string
	AccountIDs       []string
	DefaultAccountID string
	// Starts is false for a channel that only sends.
	Starts bool
}

type account struct {
	channel *Channel
	id      string
	// changing is held while the account starts or stops.
	changing sync.Mutex
	// cancel ends the current run's callback, and the restart that it may be waiting for.
	cancel context.CancelFunc

	mutex sync.Mutex
	state accountState
}

type accountState struct {
	running, restartPending, stoppedByHand bool
	// failed is set from an end that nobody asked for until the next start.
	failed   bool
	restarts int
}

// New starts nothing. No account restarts once lifetime has ended.
func New(lifetime context.Context, running *registry.Running, options Options) *Accounts {
	options.FirstRestartDelay = cmp.Or(options.FirstRestartDelay, firstRestartDelay)
	all := &Accounts{options: options, lifetime: lifetime}
	for _, registration := range running.Of("registerChannel") {
		all.Channels = append(all.Channels, &Channel{ID: registration.Names[0], registration: registration, all: all, accounts: map[string]*account{}})
	}
	return all
}

// Find returns nil for a channel that nobody registered.
func (all *Accounts) Find(id string) *Channel {
	if at := slices.IndexFunc(all.Channels, func(c *Channel) bool { return c.ID == id }); at >= 0 {
		return all.Channels[at]
	}
	return nil
}

// Failing returns the channels with an account that should be running and is not.
func (all *Accounts) Failing() []string {
	failing := []string{}
	for _, c := range all.Channels {
		if slices.ContainsFunc(c.known(), func(a *account) bool { return a.update(nil).failed }) {
			failing = append(failing, c.ID)
		}
	}
	return failing
}

// StopAll stops every account, side by side.
func (all *Accounts) StopAll(ctx context.Context) {
	var stopping sync.WaitGroup
	for _, c := range all.Channels {
		stopping.Go(func() { c.StopAll(ctx) })
	}
	stopping.Wait()
}

// call runs a function of the host script's channels folder for this channel, and decodes its result.
func (c *Channel) call(ctx context.Context, file, function string, result any, args ...any) error {
	returned, err := c.registration.Invoke(ctx, engine.Invocation{Function: engine.Ref{Module: "channels/" + file}.At(function), Args: append([]any{c.ID}, args...)})
	if err != nil || returned.Value == nil {
		return err
	}
	return json.Unmarshal([]byte(returned.Value.String()), result)
}

// Describe asks the channel.
func (c *Channel) Describe(ctx context.Context) (described Description, err error) {
	err = c.call(ctx, "accounts.ts", "describe", &described)
	return described, err
}

func (c *Channel) account(id string) *account {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.accounts[id] == nil {
		c.accounts[id] = &account{channel: c, id: id, cancel: func() {}}
	}
	return c.accounts[id]
}

func (c *Channel) known() []*account {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Collect(maps.Values(c.accounts))
}

// StartAll starts the accounts that the config lists, but for those that were stopped by hand. Failures go to Report.
func (c *Channel) StartAll(ctx context.Context) {
	described, err := c.Describe(ctx)
	if err != nil {
		c.account("default").reportStart(err)
	}
	for _, id := range described.AccountIDs {
		if a := c.account(id); described.Starts && !a.update(nil).stoppedByHand {
			_, _ = c.Start(ctx, id)
		}
	}
}

// StopAll stops the channel's accounts, side by side.
func (c *Channel) StopAll(ctx context.Context) {
	var stopping sync.WaitGroup
	for _, a := range c.known() {
		stopping.Go(func() { a.stop(ctx) })
	}
	stopping.Wait()
}

// Start starts one account unless it is running, and says why if the channel had it skipped.
func (c *Channel) Start(ctx context.Context, id string) (skipped string, err error) {
	a := c.account(id)
	a.changing.Lock()
	defer a.changing.Unlock()
	if a.update(func(s *accountState) { s.stoppedByHand, s.restarts = false, 0 }).running {
		return "", nil
	}
	return a.start(ctx)
}

// Stop stops one account until Start.
func (c *Channel) Stop(ctx context.Context, id string) {
	a := c.account(id)
	a.update(func(s *accountState) { s.stoppedByHand = true })
	a.stop(ctx)
}

// Status is what the account has said of itself, with what the host adds.
func (c *Channel) Status(ctx context.Context, id string) (*jsonedit.Value, error) {
	var status jsonedit.Value
	err := c.call(ctx, "accounts.ts", "status", &status, id)
	state := c.account(id).update(nil)
	return status.With(jsonedit.From(map[string]any{"running": state.running, "restartPending": state.restartPending, "reconnectAttempts": state.restarts})), err
}

func (a *account) String() string { return "the account " + a.id + " of " + a.channel.ID }

// update returns the state after a change, which may be nil.
func (a *account) update(change func(*accountState)) accountState {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if change != nil {
		change(&a.state)
	}
	return a.state
}

func (a *account) start(ctx context.Context) (skipped string, err error) {
	a.cancel()
	run, cancel := context.WithCancel(a.channel.all.lifetime)
	a.cancel = cancel
	a.update(func(s *accountState) { s.running, s.restartPending, s.failed = true, false, false })
	began := time.Now()
	ended := engine.Listener(func(args []*jsonedit.Value) {
		go a.recover(run, args[0].Get("error").Text(), args[0].Get("terminal").IsTrue(), time.Since(began))
	})
	returned, err := a.channel.registration.Invoke(ctx, engine.Invocation{
		Function: engine.Ref{Module: "channels/accounts.ts"}.At("start"), Args: []any{a.channel.ID, a.id, ended}, Scope: run,
	})
	switch {
	case err != nil:
		a.reportStart(err)
		return "", err
	case returned.Value.Text() != "":
		a.update(func(s *accountState) { s.running = false })
		a.channel.all.options.Log("info", fmt.Sprintf("%s was not started: it is %s", a, returned.Value.Text()))
	default:
		a.channel.all.options.Log("info", fmt.Sprintf("started %s", a))
	}
	return returned.Value.Text(), nil
}

func (a *account) reportStart(err error) {
	a.update(func(s *accountState) { s.running, s.failed = false, true })
	problem := *diag.From(err, "plugin-threw")
	problem.Message = fmt.Sprintf("%s failed to start: %s", a, problem.Message)
	a.channel.all.options.Report(&problem)
}

// recover starts an account again after it has ended by itself, unless run ends first.
func (a *account) recover(run context.Context, failure string, isTerminal bool, ranFor time.Duration) {
	delay, restarts := a.noteEnd(run, failure, isTerminal, ranFor)
	if !restarts {
		return
	}
	select {
	case <-run.Done():
	case <-time.After(delay):
		a.changing.Lock()
		defer a.changing.Unlock()
		if run.Err() == nil {
			_, _ = a.start(a.channel.all.lifetime)
		}
	}
}

func (a *account) noteEnd(run context.Context, failure string, isTerminal bool, ranFor time.Duration) (delay time.Duration, restarts bool) {
	a.changing.Lock()
	defer a.changing.Unlock()
	if run.Err() != nil {
		return 0, false
	}
	state := a.update(func(s *accountState) {
		if ranFor >= stableRun {
			s.restarts = 0
		}
		s.running, s.failed, s.restartPending = false, true, !isTerminal && s.restarts < maxRestarts
		if s.restartPending {
			s.restarts++
		}
	})
	options, cause := a.channel.all.options, cmp.Or(failure, "startAccount returned")
	var problem *diag.Diagnostic
	switch {
	case isTerminal:
		problem = diag.Errorf("account-ended", "%s has ended and is not restarted: %s", a, cmp.Or(failure, "it reported a terminal disconnect"))
	case !state.restartPending:
		problem = diag.Errorf("account-ended", "%s keeps crashing, and is given up after %d restarts: %s", a, maxRestarts, cause)
	default:
		delay = min(options.FirstRestartDelay<<(state.restarts-1), maxRestartDelay)
		problem = diag.Warningf("account-crashed", "%s has ended: %s; restart %d of %d is in %s", a, cause, state.restarts, maxRestarts, delay)
	}
	if failure == "" && !isTerminal {
		problem = problem.WithFix("Keep the promise of startAccount pending until ctx.abortSignal aborts.")
	}
	options.Report(problem.At(a.channel.registration.Position()))
	return delay, state.restartPending
}

func (a *account) stop(ctx context.Context) {
	a.changing.Lock()
	defer a.changing.Unlock()
	a.cancel()
	a.update(func(s *accountState) { *s = accountState{stoppedByHand: s.stoppedByHand} })
	if a.channel.registration.Plugin.Session.Err() != nil {
		return
	}
	inTime := true
	if err := a.channel.call(ctx, "accounts.ts", "stop", &inTime, a.id); err != nil {
		problem := diag.From(err, "plugin-threw")
		problem.Message = fmt.Sprintf("%s failed to stop: %s", a, problem.Message)
		a.channel.all.options.Report(problem)
	} else if !inTime {
		a.channel.all.options.Report(diag.Warningf("time-limit", "%s did not stop within 5s", a).
			At(a.channel.registration.Position()).WithFix("Settle the promise of startAccount when ctx.abortSignal aborts."))
	}
}
