package commands

import (
	"context"
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestCtrlCEndsEveryCommand(t *testing.T) {
	errTidy := errors.New("ended by itself")
	for name, c := range map[string]struct {
		// needs is how long the command takes to end, and again when a second signal comes.
		needs, again time.Duration
		want         error
	}{
		"a command that listens": {time.Second, time.Hour, errTidy},
		"a command that is deaf": {time.Minute, time.Hour, context.Canceled},
		"a second Ctrl-C":        {2 * time.Second, time.Second, context.Canceled},
		"the same Ctrl-C twice":  {time.Second, time.Millisecond, errTidy},
	} {
		synctest.Test(t, func(t *testing.T) {
			signals := make(chan os.Signal, 2)
			signals <- os.Interrupt
			time.AfterFunc(c.again, func() { signals <- os.Interrupt })
			err := untilInterrupted(signals, windDownTime, func(ctx context.Context) error {
				<-ctx.Done()
				time.Sleep(c.needs)
				return errTidy
			})
			if !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
			time.Sleep(2 * time.Hour)
		})
	}
}
