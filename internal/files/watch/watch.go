// Package watch repeats a job whenever a path that it looked at changes. It is the only importer of fsnotify.
package watch

import (
	"context"
	"fmt"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// settleTime lets an editor finish a save that takes several steps.
	settleTime = 30 * time.Millisecond
	// pollInterval covers what sends no events: installed packages, network drives, and folders past the system's limit.
	pollInterval = time.Second
)

// Run runs job, and again after each change to its inputs, until ctx ends.
func Run(ctx context.Context, job func(*Inputs)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch for changes: %w", err)
	}
	defer func() { _ = watcher.Close() }()
	for ctx.Err() == nil {
		inputs := &Inputs{seen: map[string]snapshot{}}
		job(inputs)
		follow(watcher, inputs.folders())
		waitForChange(ctx, watcher, inputs)
	}
	return nil
}

func follow(watcher *fsnotify.Watcher, folders map[string]bool) {
	for _, folder := range watcher.WatchList() {
		if !folders[folder] {
			_ = watcher.Remove(folder)
		}
	}
	for folder := range folders {
		_ = watcher.Add(folder)
	}
}

// waitForChange treats an event only as a reason to look, so unrelated files and our own output cause no run.
func waitForChange(ctx context.Context, watcher *fsnotify.Watcher, inputs *Inputs) {
	look := time.NewTimer(settleTime)
	defer look.Stop()
	for due := time.Now().Add(pollInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-watcher.Errors: //nolint:errcheck // Lost events are made up for by the next poll.
		case <-watcher.Events:
			look.Reset(min(settleTime, time.Until(due)))
		case <-look.C:
			if inputs.changed() {
				return
			}
			look.Reset(pollInterval)
			due = time.Now().Add(pollInterval + settleTime)
		}
	}
}
