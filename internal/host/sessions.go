package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// The host's limits on the injections of one plugin in one session.
const (
	maxInjections      = 32
	maxInjectionLength = 32 << 10
)

// Sessions hold conversations in memory. The zero value is ready for use.
type Sessions struct {
	mutex sync.Mutex
	byKey map[string]*session
}

// A session's fields, apart from busy, are guarded by Sessions.mutex.
type session struct {
	// busy holds a token while a turn runs, so that turns go one after the other.
	busy chan struct{}
	SessionState
	// isOpen is set once a message has come, and announced if session_start fired for it.
	isOpen, announced bool
	injections        []value
}

// A SessionState is a session at one moment.
type SessionState struct {
	Key, ID   string
	Messages  []*jsonedit.Value
	UpdatedAt time.Time
}

// edit runs a function on a session, which it creates if need be.
func (all *Sessions) edit(key string, edit func(*session)) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.byKey == nil {
		all.byKey = map[string]*session{}
	}
	if all.byKey[key] == nil {
		all.byKey[key] = &session{busy: make(chan struct{}, 1), SessionState: SessionState{Key: key, ID: newID()}}
	}
	all.byKey[key].UpdatedAt = time.Now()
	edit(all.byKey[key])
}

// Session returns a session, if it exists.
func (h *Host) Session(key string) (state SessionState, exists bool) {
	all := h.options.Sessions
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if s := all.byKey[key]; s != nil {
		state, state.Messages = s.SessionState, slices.Clone(s.Messages)
	}
	return state, state.ID != ""
}

// RecordSession creates a session as the SDK's recordInboundSession does. Its first turn then fires no session_start.
func (h *Host) RecordSession(key string) {
	h.options.Sessions.edit(key, func(s *session) { s.isOpen = true })
}

// DeleteSession forgets a session.
func (h *Host) DeleteSession(key string) {
	h.options.Sessions.mutex.Lock()
	defer h.options.Sessions.mutex.Unlock()
	delete(h.options.Sessions.byKey, key)
}

func agentOf(sessionKey string) string {
	if rest, isFull := strings.CutPrefix(sessionKey, "agent:"); isFull {
		agent, _, _ := strings.Cut(rest, ":")
		return agent
	}
	return DefaultAgent
}

func (h *Host) fireSession(ctx context.Context, hook string, state SessionState, more object) {
	ids := object{"sessionId": state.ID, "sessionKey": state.Key}
	h.Fire(ctx, Firing{Hook: hook, Event: jsonedit.From(with(ids, more)), Context: with(ids, object{"agentId": agentOf(state.Key)})})
}

// resetSession begins a new conversation under the same key. The reason is "new" or "reset".
func (h *Host) resetSession(ctx context.Context, key, reason string) {
	var old, next SessionState
	isNew := false
	h.options.Sessions.edit(key, func(s *session) {
		isNew, s.isOpen = !s.isOpen, true
		old, next = s.SessionState, SessionState{Key: key, ID: newID(), UpdatedAt: s.UpdatedAt}
		s.SessionState, s.announced, s.injections = next, true, nil
	})
	if isNew {
		h.fireSession(ctx, "session_start", next, nil)
	} else {
		h.fireSession(ctx, "session_end", old, object{"messageCount": len(old.Messages), "reason": reason, "nextSessionId": next.ID})
		h.fireSession(ctx, "session_start", next, object{"resumedFrom": old.ID})
	}
	h.Fire(ctx, Firing{
		Hook: "before_reset", Event: jsonedit.From(object{"messages": jsonedit.NewArray(old.Messages...), "reason": reason, "sessionFile": sessionFile(old)}),
		Context: object{"agentId": agentOf(key), "sessionId": old.ID, "sessionKey": key, "workspaceDir": h.WorkspaceDir},
	})
}

// sessionFile is a name, and no path: OpenClaw keeps transcripts in a database.
func sessionFile(state SessionState) string {
	return "sqlite:" + agentOf(state.Key) + ":" + state.ID
}

// endSessions fires session_end for each session that has had a session_start.
func (h *Host) endSessions(ctx context.Context) {
	all := h.options.Sessions
	all.mutex.Lock()
	var ending []SessionState
	for _, key := range slices.Sorted(maps.Keys(all.byKey)) {
		if all.byKey[key].announced {
			ending = append(ending, all.byKey[key].SessionState)
		}
	}
	all.mutex.Unlock()
	for _, state := range ending {
		h.fireSession(ctx, "session_end", state, object{"messageCount": len(state.Messages), "reason": "shutdown"})
	}
}

// enqueueInjection keeps a text for the next turn of a session that exists.
func (h *Host) enqueueInjection(plugin *registry.Loaded, given value) any {
	key, text, idempotencyKey := Trimmed(given.Get("sessionKey")), Trimmed(given.Get("text")), Trimmed(given.Get("idempotencyKey"))
	placement := cmp.Or(given.Get("placement").Text(), "prepend_context")
	if plugin.Settings.Get("hooks", "allowPromptInjection").IsFalse() {
		h.Log("warn", "next-turn injection of "+plugin.ID+" blocked by hooks.allowPromptInjection=false")
		return nil
	}
	if _, exists := h.Session(key); !exists || text == "" || len([]rune(text)) > maxInjectionLength || placement != "prepend_context" && placement != "append_context" {
		return nil
	}
	id, enqueued := cmp.Or(idempotencyKey, newID()), false
	h.options.Sessions.edit(key, func(s *session) {
		own := slices.DeleteFunc(slices.Clone(s.injections), func(other value) bool { return other.Get("pluginId").Text() != plugin.ID || isExpired(other) })
		if enqueued = len(own) < maxInjections && !slices.ContainsFunc(own, func(other value) bool { return other.Get("id").Text() == id }); enqueued {
			record := object{"id": id, "pluginId": plugin.ID, "pluginName": plugin.Name, "text": text, "placement": placement, "createdAt": now()}
			s.injections = append(s.injections, given.With(jsonedit.From(record)).Set("sessionKey", nil))
		}
	})
	if enqueued {
		h.Log("info", plugin.ID+" adds to the next turn of "+key+": "+text)
	}
	return object{"enqueued": enqueued, "id": id, "sessionKey": key}
}

func isExpired(injection value) bool {
	return injection.Get("ttlMs") != nil && now().Number() > injection.Get("createdAt").Number()+injection.Get("ttlMs").Number()
}

// newID returns a random UUID.
func newID() string {
	digits := randomHex(16)
	return digits[:8] + "-" + digits[8:12] + "-4" + digits[13:16] + "-a" + digits[17:20] + "-" + digits[20:]
}

func randomHex(bytes int) string {
	random := make([]byte, bytes)
	_, _ = rand.Read(random)
	return hex.EncodeToString(random)
}
