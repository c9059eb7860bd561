package channels

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/files/textfile"
)

// The host's limits on requests that wait.
const (
	MaxPairingRequests = 3
	PairingLifetime    = time.Hour
)

// codeLetters leaves out those that look alike.
const codeLetters = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

// pairingFiles is held while any store is read or written, as two hosts share one during a reload.
var pairingFiles sync.Mutex

// A Pairing is one account's paired senders and the strangers who wait, kept in the state folder.
type Pairing struct {
	file, key string
}

// A PairingRequest is a stranger's.
type PairingRequest struct {
	RequestID  string            `json:"requestId"`
	ID         string            `json:"id"`
	Code       string            `json:"code"`
	Meta       map[string]string `json:"meta,omitempty"`
	CreatedAt  time.Time         `json:"createdAt"`
	LastSeenAt time.Time         `json:"lastSeenAt"`
}

type pairingState struct {
	AllowFrom []string         `json:"allowFrom"`
	Requests  []PairingRequest `json:"requests"`
}

// PairingOf opens an account's store. An empty account is the default one.
func PairingOf(stateDir, channel, account string) Pairing {
	return Pairing{filepath.Join(stateDir, "pairing.json"), strings.ToLower(strings.TrimSpace(channel) + "/" + cmp.Or(strings.TrimSpace(account), "default"))}
}

// use gives the state without expired requests, and stores it if change returns true.
func (p Pairing) use(change func(*pairingState) bool) error {
	pairingFiles.Lock()
	defer pairingFiles.Unlock()
	all := map[string]pairingState{}
	data, err := os.ReadFile(p.file)
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read the paired senders in %s: %w", p.file, err)
	}
	state := all[p.key]
	state.AllowFrom = append([]string{}, state.AllowFrom...)
	state.Requests = slices.DeleteFunc(state.Requests, func(r PairingRequest) bool { return time.Since(r.CreatedAt) > PairingLifetime })
	if !change(&state) {
		return nil
	}
	all[p.key] = state
	if data, err = json.MarshalIndent(all, "", "  "); err != nil {
		return err
	}
	return textfile.Replace(textfile.File{Path: p.file, Content: data})
}

// AllowFrom returns the paired senders.
func (p Pairing) AllowFrom() (senders []string, err error) {
	err = p.use(func(s *pairingState) bool { senders = s.AllowFrom; return false })
	return senders, err
}

// SetAllowed adds or removes a sender. A wildcard is never stored.
func (p Pairing) SetAllowed(sender string, isAllowed bool) (changed bool, senders []string, err error) {
	err = p.use(func(s *pairingState) bool {
		changed = sender != "" && sender != "*" && slices.Contains(s.AllowFrom, sender) != isAllowed
		if changed && isAllowed {
			s.AllowFrom = append(s.AllowFrom, sender)
		} else if changed {
			s.AllowFrom = slices.DeleteFunc(s.AllowFrom, func(other string) bool { return other == sender })
		}
		senders = s.AllowFrom
		return changed
	})
	return changed, senders, err
}

// Requests returns those that wait, oldest first.
func (p Pairing) Requests() (requests []PairingRequest, err error) {
	err = p.use(func(s *pairingState) bool { requests = s.Requests; return false })
	return requests, err
}

// Request returns a sender's request, which is empty if too many are waiting.
func (p Pairing) Request(sender string, meta map[string]string) (request PairingRequest, created bool, err error) {
	err = p.use(func(s *pairingState) bool {
		now := time.Now().UTC().Truncate(time.Millisecond)
		at := slices.IndexFunc(s.Requests, func(r PairingRequest) bool { return r.ID == sender })
		if created = at < 0 && len(s.Requests) < MaxPairingRequests; created {
			at, s.Requests = len(s.Requests), append(s.Requests, PairingRequest{RequestID: rand.Text(), ID: sender, Code: newCode(), CreatedAt: now})
		}
		if at >= 0 {
			s.Requests[at].Meta, s.Requests[at].LastSeenAt = meta, now
			request = s.Requests[at]
		}
		return at >= 0
	})
	return request, created, err
}

// Dismiss removes a request.
func (p Pairing) Dismiss(requestID string) error {
	return p.use(func(s *pairingState) bool {
		s.Requests = slices.DeleteFunc(s.Requests, func(r PairingRequest) bool { return r.RequestID == requestID })
		return true
	})
}

func newCode() string {
	code := make([]byte, 8)
	_, _ = rand.Read(code)
	for i, random := range code {
		code[i] = codeLetters[int(random)%len(codeLetters)]
	}
	return string(code)
}

// Approve lets a request's sender in, under the name that the channel gives it.
func (c *Channel) Approve(ctx context.Context, store Pairing, request PairingRequest) error {
	var entry string
	if err := c.call(ctx, "pairing.ts", "approvalEntry", &entry, request); err != nil {
		return err
	}
	if _, _, err := store.SetAllowed(strings.TrimSpace(entry), true); err != nil {
		return err
	}
	return store.Dismiss(request.RequestID)
}

// NotifyApproval tells the sender, and reports whether the channel can.
func (c *Channel) NotifyApproval(ctx context.Context, account string, request PairingRequest) (supported bool, err error) {
	err = c.call(ctx, "pairing.ts", "notifyApproval", &supported, account, request)
	return supported, err
}
