package completions

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"openclaw/internal/jsonedit"
)

// An answer is the chunks of a stream, joined.
type answer struct {
	chunks         int
	thinking, text strings.Builder
	calls          []*toolCall
	finish         openai.FinishReason
	usage          openai.Usage
}

type toolCall struct {
	index     int
	id, name  string
	arguments strings.Builder
}

func (a *answer) add(chunk openai.ChatCompletionStreamResponse) {
	if a.chunks++; chunk.Usage != nil {
		a.usage = *chunk.Usage
	}
	if len(chunk.Choices) == 0 {
		return
	}
	choice := chunk.Choices[0]
	a.finish = cmp.Or(choice.FinishReason, a.finish)
	a.thinking.WriteString(choice.Delta.ReasoningContent)
	a.text.WriteString(choice.Delta.Content + choice.Delta.Refusal)
	for _, part := range choice.Delta.ToolCalls {
		call := a.callOf(part)
		call.id, call.name = cmp.Or(call.id, part.ID), cmp.Or(call.name, part.Function.Name)
		call.arguments.WriteString(part.Function.Arguments)
	}
}

// callOf goes by the id as well as the index, since some servers give every call the same index, or none.
func (a *answer) callOf(part openai.ToolCall) *toolCall {
	index := *cmp.Or(part.Index, new(0))
	for _, call := range slices.Backward(a.calls) {
		if call.index == index && (part.ID == "" || call.id == "" || call.id == part.ID) {
			return call
		}
	}
	a.calls = append(a.calls, &toolCall{index: index})
	return a.calls[len(a.calls)-1]
}

func (a *answer) message(model value) (value, error) {
	if a.finish == openai.FinishReasonContentFilter || a.finish == "error" {
		return nil, &Error{Message: "the provider ended the answer with " + string(a.finish)}
	}
	content, stopReason := []object{}, "stop"
	if a.thinking.Len() > 0 {
		content = append(content, object{"type": "thinking", "thinking": a.thinking.String()})
	}
	if a.text.Len() > 0 {
		content = append(content, object{"type": "text", "text": a.text.String()})
	}
	for _, call := range a.calls {
		arguments := new(jsonedit.Value)
		if arguments.UnmarshalJSON([]byte(cmp.Or(strings.TrimSpace(call.arguments.String()), "{}"))) != nil {
			return nil, &Error{Message: "the arguments that it gave for " + call.name + " are not JSON; it ended with " + string(a.finish)}
		}
		content, stopReason = append(content, object{"type": "toolCall", "id": cmp.Or(call.id, "call_"+rand.Text()), "name": call.name, "arguments": arguments}), "toolUse"
	}
	if a.finish == openai.FinishReasonLength {
		stopReason = "length"
	}
	return jsonedit.From(object{
		"role": "assistant", "content": content, "api": API, "provider": model.Get("provider"), "model": model.Get("id"),
		"usage": usage(a.usage, model.Get("cost")), "stopReason": stopReason, "timestamp": time.Now().UnixMilli(),
	}), nil
}

// usage takes prices for a million tokens.
func usage(counted openai.Usage, prices value) object {
	cached := 0
	if counted.PromptTokensDetails != nil {
		cached = counted.PromptTokensDetails.CachedTokens
	}
	all, cost, total := object{"totalTokens": counted.PromptTokens + counted.CompletionTokens}, object{}, 0.0
	for kind, tokens := range map[string]int{"input": counted.PromptTokens - cached, "output": counted.CompletionTokens, "cacheRead": cached, "cacheWrite": 0} {
		price := prices.Get(kind).Number() * float64(tokens) / 1e6
		all[kind], cost[kind], total = tokens, price, total+price
	}
	all["cost"], cost["total"] = cost, total
	return all
}
