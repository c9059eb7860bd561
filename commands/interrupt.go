package commands

import (
	"context"
	"os"
	"time"
)

const (
	// windDownTime is how long a command may take to end after Ctrl-C. A gateway may need most of it to stop its plugins.
	windDownTime = 8 * time.Second
	// echoTime is how soon a second signal is still the first: npm passes on the Ctrl-C that the terminal has sent us too.
	echoTime = 200 * time.Millisecond
)

// untilInterrupted cancels a command at the first signal. It leaves the command behind at the second, or when
// patience runs out, since some work cannot be cancelled.
func untilInterrupted(signals <-chan os.Signal, patience time.Duration, command func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- command(ctx) }()
	select {
	case err := <-done:
		return err
	case <-signals:
		cancel()
	}
	for echoesEnd, deadline := time.Now().Add(echoTime), time.After(patience); ; {
		select {
		case err := <-done:
			return err
		case <-deadline:
			return context.Canceled
		case <-signals:
			if time.Now().After(echoesEnd) {
				return context.Canceled
			}
		}
	}
}
