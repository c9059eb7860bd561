package web

import (
	"strings"
	"time"
)

type zoneRequest struct {
	// Name is what the script has set TZ to, if anything.
	Name *string
	// Instant is in milliseconds.
	Instant int64
}

// A zonePeriod is a stretch of time with one offset. All numbers are in milliseconds, and a missing bound is open.
type zonePeriod struct {
	Abbreviation string `json:"abbreviation"`
	Offset       int    `json:"offset"`
	From         *int64 `json:"from"`
	Until        *int64 `json:"until"`
}

// zones are those that one session has loaded.
type zones map[string]*time.Location

func (z zones) named(name *string) *time.Location {
	if name == nil {
		return time.Local
	}
	if z[*name] == nil {
		loaded, err := time.LoadLocation(strings.TrimPrefix(*name, ":"))
		if err != nil {
			loaded = time.UTC
		}
		z[*name] = loaded
	}
	return z[*name]
}

func (z zones) period(request zoneRequest) zonePeriod {
	instant := time.UnixMilli(request.Instant).In(z.named(request.Name))
	abbreviation, seconds := instant.Zone()
	bound := func(at time.Time) *int64 {
		if at.IsZero() {
			return nil
		}
		return new(at.UnixMilli())
	}
	from, until := instant.ZoneBounds()
	return zonePeriod{abbreviation, seconds * 1000, bound(from), bound(until)}
}
