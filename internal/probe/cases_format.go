package probe

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// A form is what a value of the cases file may be. The reader and the schema for editors both follow it.
type form struct {
	// kind is Null for any value.
	kind jsonedit.Kind
	// noun names an object in messages, and keys are all that it may have. The first of a case's keys tells its kind.
	noun string
	keys []key
	// each is the form of an array's items, or of the members of an object with no keys.
	each *form
	// choices are the forms of which an object takes one.
	choices []form
	words   []string
	// least and most bound a whole number, if most is set.
	least, most int
	// exclusive are keys that cannot go together.
	exclusive []string
	// pattern is what a string must match, and wants says so in words.
	pattern, wants string
}

type key struct {
	name     string
	form     form
	about    string
	required bool
}

func kindOf(kind jsonedit.Kind) form { return form{kind: kind} }

func listOf(item form) form { return form{kind: jsonedit.Array, each: &item} }

func oneOf(words ...string) form { return form{kind: jsonedit.String, words: words} }

func matching(pattern, wants string) form {
	return form{kind: jsonedit.String, pattern: pattern, wants: wants}
}

func objectOf(noun string, keys ...key) form {
	return form{kind: jsonedit.Object, noun: noun, keys: keys}
}

func (f form) withOnlyOne(keys ...string) form {
	f.exclusive = keys
	return f
}

func optional(name string, f form, about string) key { return key{name, f, about, false} }

func required(name string, f form, about string) key { return key{name, f, about, true} }

var (
	anything = kindOf(jsonedit.Null)
	aString  = kindOf(jsonedit.String)
	aBool    = kindOf(jsonedit.Bool)
	anObject = kindOf(jsonedit.Object)
	aMethod  = matching(`^[A-Za-z-]+$`, "an HTTP method, such as POST")
	aURL     = matching(`^(https?://|\*)`, "a URL that starts with http://, https:// or *")
	texts    = form{kind: jsonedit.Object, each: &aString}
)

func statusFrom(least int) form { return form{kind: jsonedit.Number, least: least, most: 599} }

const aboutURL = "The URL, in which * stands for any text. The request may have more query parameters."

func mocksForm() form {
	return listOf(objectOf("a mock",
		required("url", aURL, aboutURL),
		optional("method", aMethod, "The method. Without it, any."),
		optional("status", statusFrom(200), "The status of the response. The default is 200."),
		optional("headers", texts, "The headers of the response."),
		optional("json", anything, "The body of the response, as JSON."),
		optional("body", aString, "The body of the response, as text."),
		optional("base64", matching(`^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$`, "base64"), "The body of the response, in base64."),
	).withOnlyOne("json", "body", "base64"))
}

func caseForm(noun string, keys ...key) form {
	return objectOf(noun, append(keys,
		optional("name", aString, "The name under which the case is shown and filtered."),
		optional("http", mocksForm(), "Answers to the plugin's requests, which come before the file's. A request that none answers fails the case."),
		optional("expectRequests", listOf(objectOf("an expected request",
			required("url", aURL, aboutURL),
			optional("method", aMethod, "The method. Without it, any."),
			optional("headers", anObject, "Headers that the request must have."),
			optional("json", anything, "What the body must match, as JSON."),
			optional("body", anything, "What the body must match, as text."),
		)), "Requests that the plugin must have made, in any order. An empty list allows none."),
	)...)
}

func turnKeys(first key, expect ...key) []key {
	call := []key{
		required("tool", matching(`.`, "the name of a tool"), "The tool that the model calls."),
		optional("args", anObject, "Its arguments."),
		optional("byName", aBool, "Call it directly, even if Tool Search has deferred it."),
	}
	answer := objectOf("an answer", slices.Concat([]key{optional(call[0].name, call[0].form, call[0].about)}, call[1:], []key{
		optional("text", aString, "What the model says."),
		optional("tools", listOf(objectOf("a call", call...)), "Several calls at once."),
		optional("status", statusFrom(400), "The HTTP status with which the model fails."),
		optional("error", aString, "The message of that failure."),
	})...)
	return []key{
		first,
		optional("script", listOf(answer), "The model's answers in order. Without it, the model repeats the message."),
		optional("model", matching(`^[^/]+/.`, "provider/model"), "A provider/model of the plugin that answers in place of a script."),
		optional("continue", aBool, "Go on with the conversation of the cases before, and do not begin a new one."),
		optional("expect", objectOf("expect", append(expect,
			optional("replies", anything, "The texts that were delivered."),
			optional("toolCalls", anything, "The calls of the plugin's tools: name, args, result and isError."),
			optional("hooks", anything, "The handlers that ran: name, pluginId and answer."),
			optional("requests", anything, "What the model received: system, messages and tools."),
			optional("diagnostics", anything, "The problems. Without this key, an error among them fails the case."),
		)...), "What must have happened."),
	}
}

func routeKeys() []key {
	request := objectOf("a request",
		required("path", matching(`^/`, "a path that starts with /"), "The path, with its query."),
		optional("method", aMethod, "The default is POST with a body, and else GET."),
		optional("headers", texts, "The headers. With sign, {signature} and {timestamp} are filled in."),
		optional("body", anything, "Text, or a value that is sent as compact JSON."),
		optional("sign", objectOf("sign",
			required("secret", aString, "The key of the HMAC."),
			optional("text", aString, "What is signed, with {body} and {timestamp} filled in. The default is {body}."),
			optional("algorithm", oneOf("sha256", "sha1", "sha512"), "The default is sha256."),
			optional("encoding", oneOf("hex", "base64"), "The default is hex."),
		), "Signs the request as a webhook's sender does."),
	)
	return append(turnKeys(required("request", request, "A request to one of the plugin's routes."),
		optional("status", anything, "The status of the response."),
		optional("headers", anObject, "Headers that the response must have."),
		optional("body", anything, "The body of the response, as text or as JSON."),
	), optional("maySkip", aBool, "Let the run pass if this case is skipped for want of the openclaw package."))
}

func fileForm() form {
	cases := form{kind: jsonedit.Object, noun: "a case", choices: []form{
		caseForm("a hook's case",
			required("hook", aString, "The hook to fire."),
			optional("event", anObject, "Members of the event, over those of a sample."),
			optional("context", anObject, "Members of the context, over those of a sample."),
			optional("expect", anything, "What the merged result must match."),
		),
		caseForm("a tool's case",
			required("tool", aString, "The tool to call."),
			optional("args", anObject, "Its arguments."),
			optional("expect", anything, "What the result must match."),
			optional("error", aString, "A piece of the message with which the tool must fail."),
		).withOnlyOne("expect", "error"),
		caseForm("a turn's case", turnKeys(required("message", matching(`\S`, "a text that is not empty"), "What the owner says."))...).withOnlyOne("script", "model"),
		caseForm("a route's case", routeKeys()...).withOnlyOne("script", "model"),
	}}
	return objectOf("the file",
		optional("$schema", aString, "Where an editor finds this schema."),
		optional("version", kindOf(jsonedit.Number), "The format of the file, which is 1."),
		optional("config", anObject, "The plugin's config, unless --plugin-config is given."),
		optional("env", texts, "Environment variables that the plugin sees, such as a made-up API key."),
		optional("http", mocksForm(), "Answers to the plugin's requests, in every case and probe. No request then reaches the network."),
		optional("inputs", objectOf("inputs",
			optional("workerProfile", anObject, "A profile that a worker provider accepts."),
			optional("badWorkerProfile", anObject, "A profile that it refuses."),
			optional("embedding", anObject, "Options of an embedding provider's create."),
			optional("requesters", kindOf(jsonedit.Array), "Two senders that an MCP resolver knows."),
			optional("channels", anObject, "The channels section of OpenClaw's config. Its accounts are started for a route's case."),
			optional("channelTarget", aString, "Where a real message and poll are sent."),
			optional("buttonPayload", aString, "The payload of a press."),
			optional("nodeParams", anObject, "Parameters by node command."),
			optional("prompt", aString, "What a provider is asked."),
		), "What the probes cannot make up."),
		optional("cases", listOf(cases), "Your own cases, which run in order in one runtime."),
	)
}

// FileSchema returns the JSON Schema of the cases file.
func FileSchema() *jsonedit.Value {
	return jsonedit.NewObject().Set("$schema", jsonedit.NewString("http://json-schema.org/draft-07/schema#")).Set("title", jsonedit.NewString(FileName)).With(fileForm().schema())
}

func (f form) schema() value {
	schema := jsonedit.NewObject()
	set := func(name string, applies bool, member any) {
		if applies {
			schema.Set(name, jsonedit.From(member))
		}
	}
	if f.most > 0 {
		return jsonedit.From(object{"type": "integer", "minimum": f.least, "maximum": f.most})
	}
	set("type", f.kind != jsonedit.Null, f.kind.String())
	set("enum", f.words != nil, f.words)
	set("pattern", f.pattern != "", f.pattern)
	if f.each != nil {
		set(map[bool]string{true: "items", false: "additionalProperties"}[f.kind == jsonedit.Array], true, f.each.schema())
	}
	var choices []value
	for _, choice := range f.choices {
		choices = append(choices, choice.schema())
	}
	set("anyOf", choices != nil, choices)
	properties, needed, pairs := jsonedit.NewObject(), []string{}, []object{}
	for _, k := range f.keys {
		if properties.Set(k.name, jsonedit.From(object{"description": k.about}).With(k.form.schema())); k.required {
			needed = append(needed, k.name)
		}
	}
	for i, first := range f.exclusive {
		for _, second := range f.exclusive[i+1:] {
			pairs = append(pairs, object{"required": []string{first, second}})
		}
	}
	set("properties", f.keys != nil, properties)
	set("required", len(needed) > 0, needed)
	set("additionalProperties", f.keys != nil, false)
	set("not", len(pairs) > 0, object{"anyOf": pairs})
	return schema
}
