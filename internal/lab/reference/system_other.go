//go:build !linux

package reference

import "errors"

var errNeedsLinux = errors.New("the real OpenClaw is only run without a network, which needs Linux")

func rerunOffline(string) (int, error) { return 0, errNeedsLinux }

func startLoopback() error { return errNeedsLinux }

func lockFolder(string) (func(), error) { return nil, errNeedsLinux }
