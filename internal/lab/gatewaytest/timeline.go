package gatewaytest

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// A Step is what a plugin can observe of one step of a scenario. The host's own wording is left out.
type Step struct {
	Name string `json:"name"`
	// Status is HTTP's, or whether a gateway method succeeded.
	Status any    `json:"status"`
	Order  string `json:"order"`
	// FromDiscoveryCopy lists the hooks that the plugin's second copy served.
	FromDiscoveryCopy string `json:"fromDiscoveryCopy"`
	// Model has the marks in each request to the model, and Delivered the text of each reply.
	Model     []string `json:"model"`
	Delivered []string `json:"delivered"`
}

var (
	markPattern = regexp.MustCompile(`MARK_[A-Z0-9_]+`)
	// orderedNote matches the notes whose place in the order is compared.
	orderedNote = regexp.MustCompile(`^(tool\.execute|account\.)`)
)

// A timeline is a file of JSON lines, to which the plugins and the mock append.
type timeline string

func (t timeline) add(entry object) {
	line, _ := json.Marshal(entry)
	if file, err := os.OpenFile(string(t), os.O_APPEND|os.O_WRONLY, 0); err == nil {
		_, _ = file.Write(append(line, '\n'))
		_ = file.Close()
	}
}

// from returns the whole lines after an offset, and the offset after them.
func (t timeline) from(offset int) (entries []*jsonedit.Value, end int) {
	data, _ := os.ReadFile(string(t))
	for line := range strings.Lines(string(data[offset:])) {
		if entry := new(jsonedit.Value); strings.HasSuffix(line, "\n") && entry.UnmarshalJSON([]byte(line)) == nil {
			entries, offset = append(entries, entry), offset+len(line)
		}
	}
	return entries, offset
}

// reduce keeps a delivered text only if the scenario has it, since any other is the host's own notice.
func reduce(entries []*jsonedit.Value, scenario string) Step {
	step := Step{Model: []string{}, Delivered: []string{}}
	var order, discovered []string
	for _, entry := range entries {
		switch kind, hook := entry.Get("kind").Text(), entry.Get("hook").Text(); kind {
		case "hook":
			if strings.HasPrefix(entry.Get("mode").Text(), "discovery") {
				discovered = append(discovered, hook)
			}
			if role := entry.Get("event", "message", "role").Text(); role != "" {
				hook += "(" + role + ")"
			}
			if !strings.HasPrefix(hook, "cron_") {
				order = append(order, hook)
			}
		case "note":
			if note := entry.Get("note").Text(); orderedNote.MatchString(note) {
				order = append(order, "["+note+"]")
			}
		case "model":
			order, step.Model = append(order, "[model]"), append(step.Model, marksOf(entry.Get("body", "messages")))
		case "delivered":
			order, step.Delivered = append(order, "[delivered]"), append(step.Delivered, deliveredText(entry.Get("body"), scenario))
		}
	}
	slices.Sort(discovered)
	step.Order, step.FromDiscoveryCopy = strings.Join(order, " "), strings.Join(slices.Compact(discovered), " ")
	return step
}

func marksOf(messages *jsonedit.Value) string {
	var marks []string
	for _, message := range messages.Items() {
		for _, mark := range markPattern.FindAllString(textOf(message.Get("content")), -1) {
			marks = append(marks, message.Get("role").Text()+":"+mark)
		}
	}
	return strings.Join(marks, " ")
}

func textOf(content *jsonedit.Value) string {
	parts := []string{content.Text()}
	for _, part := range content.Items() {
		parts = append(parts, part.Get("text").Text())
	}
	return strings.Join(parts, "")
}

func deliveredText(body *jsonedit.Value, scenario string) string {
	text := textOf(body.Get("payload", "text").Or(body.Get("text")).Or(body.Get("message", "content")))
	if strings.Contains(scenario, text) || strings.HasPrefix(text, "command got") {
		return text
	}
	return strings.Join(append([]string{"<notice>"}, markPattern.FindAllString(text, -1)...), " ")
}
