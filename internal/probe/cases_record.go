package probe

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"openclaw/internal/diag"
	"openclaw/internal/engine/network"
	"openclaw/internal/files/textfile"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/redact"
)

// keptHeaders are those of a response that plugins act on. Others could only leak something.
var keptHeaders = []string{"content-type", "location", "link", "retry-after", "etag"}

// A Recorder makes a case of a real call or turn, and leaves its secrets out.
type Recorder struct {
	// Hook is for engine.Options.
	Hook       *network.Hook
	file, name string
	secrets    *redact.Set

	mutex   sync.Mutex
	records []*network.Record
	// begun is the number of records that belong to the plugin's start.
	begun   int
	answers []value
	// isAsking is set while a model answers. Its requests are not recorded, as a script takes its place.
	isAsking bool
}

// NewRecorder fails if the case could not be added to the file. It adds the secrets that it meets to those given.
func NewRecorder(file, name string, secrets *redact.Set) (*Recorder, error) {
	r := &Recorder{file: file, name: name, secrets: secrets}
	r.Hook = &network.Hook{KeepsBodies: true, Report: func(record *network.Record) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if !r.isAsking {
			r.records = append(r.records, record)
		}
	}}
	_, err := r.read()
	return r, err
}

func (r *Recorder) read() (*Cases, error) {
	if _, err := os.Stat(r.file); errors.Is(err, fs.ErrNotExist) {
		return &Cases{&jsonedit.Document{File: r.file}}, nil
	}
	cases, err := ReadCases(r.file)
	for _, each := range cases.all() {
		if each.Get("name").Text() == r.name {
			return nil, cases.faultf(each, "there is already a case named %q", r.name).WithFix("Remove it, or give --record another name.")
		}
	}
	return cases, err
}

// Begin says that the plugin has started. The requests so far are mocked, and not expected.
func (r *Recorder) Begin() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.begun = len(r.records)
}

// Trace takes each step of a turn.
func (r *Recorder) Trace(event turn.Event) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if event.Request != nil || event.Answer != nil {
		r.isAsking = event.Request != nil
	}
	if event.Answer == nil {
		return
	}
	answer, calls := jsonedit.NewObject(), []value{}
	for _, call := range turn.CallsOf(event.Answer) {
		if call.Name == turn.CallTool && call.Args.Get("id").Text() != "" {
			call.Name, call.Args = call.Args.Get("id").Text(), call.Args.Get("args")
		}
		calls = append(calls, jsonedit.NewObject().Set("tool", jsonedit.NewString(call.Name)).Set("args", call.Args.CopyObject()))
	}
	if text := turn.TextOf(event.Answer); text != "" || len(calls) == 0 {
		answer.Set("text", jsonedit.NewString(text))
	}
	if len(calls) == 1 {
		answer = answer.With(calls[0])
	} else if len(calls) > 1 {
		answer.Set("tools", jsonedit.NewArray(calls...))
	}
	r.answers = append(r.answers, answer)
}

// SaveCall adds the case of a tool that gave a result, or failed. It returns what the author should know of the case.
func (r *Recorder) SaveCall(ctx context.Context, config value, tool string, args, result value, failure error) ([]*diag.Diagnostic, error) {
	action := jsonedit.NewObject().Set("tool", jsonedit.NewString(tool)).Set("args", args.CopyObject())
	if failure != nil {
		return r.save(ctx, config, action, "error", jsonedit.NewString(diag.From(failure, "").Message))
	}
	return r.save(ctx, config, action, "expect", result.Or(jsonedit.NewNull()))
}

// SaveTurn adds the case of a turn. script is nil unless one played the model.
func (r *Recorder) SaveTurn(ctx context.Context, config value, message string, script *turn.Script, result *turn.Result) ([]*diag.Diagnostic, error) {
	if result.Failed() {
		return nil, diag.Errorf("not-recorded", "no case was recorded, as the turn failed")
	}
	if script != nil {
		r.answers = script.Used()
	}
	calls := []object{}
	for _, call := range result.ToolCalls {
		calls = append(calls, object{"name": call.Name, "args": call.Args, "result": call.Result, "isError": call.IsError})
	}
	action := jsonedit.NewObject().Set("message", jsonedit.NewString(message)).Set("script", jsonedit.NewArray(r.answers...))
	return r.save(ctx, config, action, "expect", jsonedit.From(object{"replies": result.Replies, "toolCalls": calls}))
}

func (r *Recorder) save(ctx context.Context, config, action value, key string, outcome value) (notes []*diag.Diagnostic, err error) {
	waitUntil(ctx, lateWorkTime, func() bool { return r.Hook.Pending() == 0 })
	r.mutex.Lock()
	defer r.mutex.Unlock()
	bodies := make([][]byte, len(r.records))
	for i, record := range r.records {
		r.secrets.Add(record.Credentials()...)
		if bodies[i], err = record.ResponseBody(); err != nil || record.Status == 0 {
			return nil, diag.Errorf("not-recorded", "no case was recorded, as %s %s gave no response to keep: %v", record.Method, record.URL, cmp.Or(err, errors.New(record.Failure)))
		}
		r.learnFrom(record, bodies[i])
	}
	for _, v := range []value{config, action, outcome} {
		r.learn("", v)
	}
	var mocks, expected []value
	for i, record := range r.records {
		if mocks = append(mocks, r.mockOf(record, bodies[i], outcome)); i < r.begun {
			continue
		}
		request := r.patternOf(record)
		if sent := r.expectation(parsedJSON(record.Body)); sent != nil {
			request.Set("json", sent)
		}
		expected = append(expected, request)
	}
	made := jsonedit.NewObject().Set("name", jsonedit.NewString(r.name)).With(r.secrets.Value(action)).Set("http", jsonedit.NewArray(mocks...))
	if len(expected) > 0 {
		made.Set("expectRequests", jsonedit.NewArray(expected...))
	}
	if key == "error" {
		made.Set(key, jsonedit.NewString(longestPiece(r.secrets.Text(outcome.Text()))))
	} else if wanted := r.expectation(outcome); wanted != nil {
		made.Set(key, wanted)
	}
	return r.add(made, r.configOf(config))
}

// add keeps the file's comments and layout. It changes no config that other cases rest on.
func (r *Recorder) add(made, config value) (notes []*diag.Diagnostic, err error) {
	cases, err := r.read()
	if err != nil {
		return nil, err
	}
	root := cases.document.Root.Or(jsonedit.From(object{"version": formatVersion})).CopyObject()
	if config.Len() > 0 && cases.Config() == nil && len(cases.all()) == 0 {
		root.Set("config", config)
	} else if !jsonedit.Equal(config.CopyObject(), r.configOf(cases.Config()).CopyObject()) {
		notes = append(notes, diag.Warningf("config-differs", "the case was recorded with another config than the file has").
			WithFix("If the case needs its settings, put them under config in %s, with made-up secrets.", FileName))
	}
	for _, name := range r.usedVariables() {
		if len(cases.all()) == 0 {
			root.Set("env", jsonedit.NewObject().Set(name, jsonedit.NewString(redact.Mark)).With(root.Get("env")))
		} else if root.Get("env", name) == nil {
			notes = append(notes, diag.Warningf("config-differs", "the case was recorded with %s, which the file does not set", name).WithFix("Give it a made-up value under env in %s.", FileName))
		}
	}
	text, err := cases.document.Patch(root.Set("cases", jsonedit.NewArray(append(slices.Clone(cases.all()), made)...)))
	if err != nil {
		return nil, err
	}
	file, err := textfile.Edited(r.file, text)
	if err != nil {
		return nil, err
	}
	return notes, textfile.Replace(file)
}

// usedVariables names the credentials of the environment that were sent.
func (r *Recorder) usedVariables() (names []string) {
	for _, variable := range os.Environ() {
		name, text, _ := strings.Cut(variable, "=")
		if r.secrets.Field(name, text) != redact.Mark {
			continue
		}
		var alone redact.Set
		alone.Add(redact.Secret{Text: text, Key: name})
		if slices.ContainsFunc(r.records, func(record *network.Record) bool {
			sent := jsonedit.From([]any{record.URL, lowerHeaders(record.Header), string(record.Body)})
			return !jsonedit.Equal(alone.Value(sent), new(redact.Set).Value(sent))
		}) {
			names = append(names, name)
		}
	}
	return names
}

// configOf keeps a secret URL a URL.
func (r *Recorder) configOf(config value) value {
	return r.secrets.Value(config.CopyObject().MapStrings(func(text string) string {
		if (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && r.secrets.Text(text) == redact.Mark {
			return "https://redacted.invalid/"
		}
		return text
	}))
}

func (r *Recorder) learnFrom(record *network.Record, received []byte) {
	r.secrets.Add(redact.InURL(record.ResponseHeader.Get("Location"))...)
	for _, cookie := range record.ResponseHeader.Values("Set-Cookie") {
		pair, _, _ := strings.Cut(cookie, ";")
		r.secrets.Add(redact.InHeader("cookie", pair)...)
	}
	for _, body := range [][]byte{record.Body, received} {
		if parsed := parsedJSON(body); parsed != nil {
			r.learn("", parsed)
		} else if fields, err := url.ParseQuery(string(body)); err == nil {
			r.learn("", jsonedit.From(fields))
		}
	}
}

// learn takes the strings under a key such as access_token for secrets, and those in a URL.
func (r *Recorder) learn(key string, v value) {
	if text := v.Text(); text != "" && redact.IsCredentialHeader(key) {
		r.secrets.Add(redact.InHeader(key, text)...)
	} else if found := redact.InURL(text); found != nil {
		r.secrets.Add(found...)
	}
	for _, item := range v.Items() {
		r.learn(key, item)
	}
	for name, member := range v.Members() {
		r.learn(name, member)
	}
}

func (r *Recorder) patternOf(record *network.Record) value {
	address := strings.ReplaceAll(r.secrets.Text(record.URL), redact.Mark, "*")
	return jsonedit.NewObject().Set("method", jsonedit.NewString(record.Method)).Set("url", jsonedit.NewString(address))
}

func (r *Recorder) mockOf(record *network.Record, body []byte, outcome value) value {
	mock, fields, parsed := r.patternOf(record).Set("status", jsonedit.NewNumber(float64(record.Status))), jsonedit.NewObject(), parsedJSON(body)
	// A result that quotes the body needs its very spacing.
	if parsed != nil && parsed.String() != string(body) && contains(outcome, jsonedit.NewString(string(body))) {
		parsed = nil
	}
	for _, name := range keptHeaders {
		if field := record.ResponseHeader.Get(name); field != "" && (parsed == nil || field != "application/json") {
			fields.Set(name, jsonedit.NewString(r.secrets.Header(name, field)))
		}
	}
	if fields.Len() > 0 {
		mock.Set("headers", fields)
	}
	switch hidden := r.secrets.Text(string(body)); {
	case parsed != nil:
		mock.Set("json", r.secrets.Value(parsed))
	case !utf8.Valid(body):
		mock.Set("base64", jsonedit.NewString(base64.StdEncoding.EncodeToString([]byte(hidden))))
	case hidden != "":
		mock.Set("body", jsonedit.NewString(hidden))
	}
	return mock
}

// expectation returns what a value must match whatever its secrets are. That is nil for a secret itself.
func (r *Recorder) expectation(v value) value {
	return withoutMarks(r.secrets.Value(v))
}

func withoutMarks(v value) value {
	switch v.Kind() {
	case jsonedit.Object:
		kept := jsonedit.NewObject()
		for key, member := range v.Members() {
			if member = withoutMarks(member); member != nil && !strings.Contains(key, redact.Mark) {
				kept.Set(key, member)
			}
		}
		return kept
	case jsonedit.Array:
		items := slices.Clone(v.Items())
		for i, item := range items {
			items[i] = withoutMarks(item).Or(jsonedit.From(object{"$not": nil}))
		}
		return jsonedit.NewArray(items...)
	}
	switch text := v.Text(); {
	case text == redact.Mark:
		return nil
	case strings.Contains(text, redact.Mark):
		return jsonedit.From(object{"$contains": longestPiece(text)})
	}
	return v
}

func longestPiece(hidden string) string {
	return slices.MaxFunc(strings.Split(hidden, redact.Mark), func(a, b string) int { return len(a) - len(b) })
}
