package commands

import (
	"context"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/ui/tui"
)

// openChat sets up the pane that is `plugins chat` for the save that is serving.
func (d *devScreen) openChat(isPlayable bool) {
	d.chat = &conversation{isPlayable: isPlayable, view: &chatView{show: d.dashboard.Chat, hide: d.out.results.Hidden, width: d.dashboard.Width}}
	d.dashboard.Say = d.say
	d.dashboard.Chat(tui.Step{Text: tui.Text{Style: terminal.Dim, Text: d.chat.help()}})
}

func (d *devScreen) trace(event turn.Event) {
	if d.chat.trace(event); event.Problem != nil {
		d.dashboard.Chat(tui.Step{Text: d.problem(event.Problem)})
	}
}

func (d *devScreen) say(ctx context.Context, message string) {
	d.dashboard.Chat(tui.Step{})
	d.dashboard.Chat(tui.Step{Label: tui.Text{Style: terminal.Bold, Text: "you     "}, Text: d.text(terminal.Bold, message)})
	err := d.server.Use(ctx, func(h *host.Host) error {
		if len(blockedHooks(h)) > 0 {
			d.dashboard.Chat(tui.Step{Text: tui.Text{Style: terminal.Yellow, Text: "Hooks that see the conversation do not run without --allow-conversation."}})
		}
		return d.chat.say(ctx, h, message)
	})
	switch {
	case ctx.Err() != nil:
		d.dashboard.Chat(tui.Step{Text: tui.Text{Style: terminal.Dim, Text: "Stopped."}})
	case err != nil:
		d.dashboard.Chat(tui.Step{Text: d.problem(diag.From(err, "failed"))})
	}
}
