package host

import (
	"cmp"
	"crypto/rand"
	"strings"
	"time"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
)

func (h *Host) scheduleTurn(plugin *registry.Loaded, turn value) any {
	session, message, schedule := Trimmed(turn.Get("sessionKey")), Trimmed(turn.Get("message")), scheduleOf(turn)
	if plugin.Origin != discover.Bundled {
		h.Log("warn", "scheduleSessionTurn does nothing for "+plugin.ID+": OpenClaw keeps it for bundled plugins")
		return nil
	}
	if session == "" || message == "" || schedule == nil || strings.Contains(turn.Get("tag").Text(), ":") {
		return nil
	}
	job, _, _ := h.options.Cron.add(jsonedit.NewObject().
		Set("name", jsonedit.NewString(turnPrefix(plugin, turn)+cmp.Or(Trimmed(turn.Get("name")), rand.Text()))).
		Set("schedule", schedule).Set("sessionTarget", jsonedit.NewString("session:"+session)).
		Set("payload", jsonedit.NewObject().Set("kind", jsonedit.NewString("agentTurn")).Set("message", jsonedit.NewString(message))), nil)
	h.announceJob("added", job)
	return map[string]any{"id": job.Get("id"), "pluginId": plugin.ID, "sessionKey": session, "kind": "session-turn"}
}

func (h *Host) unscheduleTurns(plugin *registry.Loaded, request value) any {
	removed := 0
	for _, job := range h.options.Cron.all() {
		if Trimmed(request.Get("tag")) == "" || !strings.HasPrefix(job.Get("name").Text(), turnPrefix(plugin, request)) {
			continue
		}
		if gone, _, _ := h.options.Cron.remove(job.Get("id"), nil); gone != nil {
			removed++
			h.announceJob("removed", gone)
		}
	}
	return map[string]any{"removed": removed, "failed": 0}
}

// turnPrefix starts the name of every job with one plugin, tag and session.
func turnPrefix(plugin *registry.Loaded, turn value) string {
	prefix := "plugin:" + plugin.ID
	if tag := Trimmed(turn.Get("tag")); tag != "" {
		prefix += ":tag:" + tag
	}
	return prefix + ":" + Trimmed(turn.Get("sessionKey")) + ":"
}

func scheduleOf(turn value) value {
	at, err := time.Parse(time.RFC3339, turn.Get("at").Text())
	switch delay := turn.Get("delayMs"); {
	case Trimmed(turn.Get("cron")) != "":
		return jsonedit.NewObject().Set("kind", jsonedit.NewString("cron")).Set("expr", turn.Get("cron")).Set("tz", turn.Get("tz"))
	case delay.Kind() == jsonedit.Number && delay.Number() >= 0:
		at = time.Now().Add(time.Duration(delay.Number()) * time.Millisecond)
	case turn.Get("at").Kind() == jsonedit.Number:
		at = time.UnixMilli(int64(turn.Get("at").Number()))
	case err != nil:
		return nil
	}
	return jsonedit.NewObject().Set("kind", jsonedit.NewString("at")).Set("at", jsonedit.NewString(at.UTC().Format("2006-01-02T15:04:05.000Z")))
}
