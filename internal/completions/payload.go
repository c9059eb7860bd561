// Package completions speaks the openai-completions API. Models, conversations and answers are JSON in OpenClaw's own form.
package completions

import (
	"cmp"
	"strings"

	"openclaw/internal/jsonedit"
)

// API is the name under which OpenClaw knows this protocol.
const API = "openai-completions"

type (
	value  = *jsonedit.Value
	object = map[string]any
)

// Payload returns the body of a request. A conversation is {systemPrompt, messages, tools}, and options may have
// maxTokens, temperature, stop and responseFormat.
func Payload(model, conversation, options value) *jsonedit.Value {
	messages := []object{}
	if system := conversation.Get("systemPrompt").Text(); system != "" {
		messages = append(messages, object{"role": "system", "content": system})
	}
	for _, message := range conversation.Get("messages").Items() {
		if converted := wireMessage(message); converted != nil {
			messages = append(messages, converted)
		}
	}
	payload := jsonedit.From(object{"model": model.Get("id"), "messages": messages, "stream": true})
	if !model.Get("compat", "supportsUsageInStreaming").IsFalse() {
		payload.Set("stream_options", jsonedit.From(object{"include_usage": true}))
	}
	var tools []object
	for _, tool := range conversation.Get("tools").Items() {
		parameters := cmp.Or(tool.Get("parameters"), jsonedit.From(object{"type": "object", "properties": object{}}))
		tools = append(tools, object{"type": "function", "function": object{"name": tool.Get("name"), "description": tool.Get("description").Text(), "parameters": parameters}})
	}
	if len(tools) > 0 && !model.Get("compat", "supportsTools").IsFalse() {
		payload.Set("tools", jsonedit.From(tools)).Set("tool_choice", jsonedit.NewString("auto"))
	}
	return payload.Set(cmp.Or(model.Get("compat", "maxTokensField").Text(), "max_completion_tokens"), cmp.Or(options.Get("maxTokens"), model.Get("maxTokens"))).
		Set("temperature", options.Get("temperature")).Set("stop", options.Get("stop")).Set("response_format", options.Get("responseFormat"))
}

// wireMessage returns nil for a message that the API has no place for.
func wireMessage(message value) object {
	content := message.Get("content")
	switch role := message.Get("role").Text(); role {
	case "user", "system":
		return object{"role": role, "content": withImages(content)}
	case "toolResult":
		return object{"role": "tool", "tool_call_id": message.Get("toolCallId"), "content": Text(content)}
	case "assistant":
		var calls []object
		for _, part := range content.Items() {
			if part.Get("type").Text() == "toolCall" {
				arguments := cmp.Or(part.Get("arguments"), jsonedit.NewObject()).String()
				calls = append(calls, object{"id": part.Get("id"), "type": "function", "function": object{"name": part.Get("name"), "arguments": arguments}})
			}
		}
		switch text := Text(content); {
		case len(calls) > 0 && text == "":
			return object{"role": role, "content": nil, "tool_calls": calls}
		case len(calls) > 0:
			return object{"role": role, "content": text, "tool_calls": calls}
		case text != "":
			return object{"role": role, "content": text}
		}
	}
	return nil
}

// withImages is plain text unless the content has an image.
func withImages(content value) any {
	var parts []object
	hasImage := false
	for _, part := range content.Items() {
		switch part.Get("type").Text() {
		case "text":
			parts = append(parts, object{"type": "text", "text": part.Get("text").Text()})
		case "image":
			hasImage = true
			parts = append(parts, object{"type": "image_url", "image_url": object{"url": "data:" + part.Get("mimeType").Text() + ";base64," + part.Get("data").Text()}})
		}
	}
	if hasImage {
		return parts
	}
	return Text(content)
}

// Text returns the text of a message's content, which is a string or a list of parts.
func Text(content value) string {
	var texts []string
	for _, part := range content.Items() {
		if part.Get("type").Text() == "text" {
			texts = append(texts, part.Get("text").Text())
		}
	}
	return cmp.Or(content.Text(), strings.Join(texts, "\n"))
}
