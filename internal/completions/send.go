package completions

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"openclaw/internal/jsonedit"
)

// maxAnswerBytes bounds the stream of one answer, and maxErrorBytes what is shown of a refusal.
const maxAnswerBytes, maxErrorBytes = 64 << 20, 2000

// A Request is one call of a model.
type Request struct {
	// Model has id, provider, baseUrl and, if known, cost.
	Model, Payload value
	APIKey         string
	Headers        map[string]string
	// Transport is the default one if nil.
	Transport http.RoundTripper
	// Progress, if set, is called as each part of the answer arrives.
	Progress func()
}

// An Error is a call that gave no whole answer.
type Error struct {
	// Status is that of a refusal by HTTP, or else 0.
	Status  int
	Message string
	// RetryAfter is the pause that the server asked for, or 0.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// Send streams an answer, and returns it as an assistant message. The error is an *Error, unless ctx has ended.
func Send(ctx context.Context, request Request) (*jsonedit.Value, error) {
	base, err := url.Parse(request.Model.Get("baseUrl").Text())
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, &Error{Message: "its baseUrl is no http or https address"}
	}
	config := openai.DefaultConfig(request.APIKey)
	// A server may send any number of comments to keep the stream open.
	config.BaseURL, config.HTTPClient, config.EmptyMessagesLimit = base.String(), asWritten(request), math.MaxUint32
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{})
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), refusal(base.Host, err))
	}
	defer func() { _ = stream.Close() }()
	var whole answer
	for {
		chunk, err := stream.Recv()
		if err == nil {
			if whole.add(chunk); request.Progress != nil {
				request.Progress()
			}
			continue
		}
		reported, isReported := errors.AsType[*openai.APIError](err)
		_, isTooLong := errors.AsType[*http.MaxBytesError](err)
		switch {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case isReported:
			return nil, &Error{Message: base.Host + " failed while it answered: " + reported.Message}
		case isTooLong:
			return nil, &Error{Message: fmt.Sprintf("the answer of %s passed the limit of %d MiB", base.Host, maxAnswerBytes>>20)}
		case whole.finish != "":
			return whole.message(request.Model)
		case whole.chunks == 0 && !strings.Contains(stream.Header().Get("Content-Type"), "event-stream"):
			return nil, &Error{Message: fmt.Sprintf("%s answered with %q, and not with a stream of events", base.Host, stream.Header().Get("Content-Type"))}
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return nil, &Error{Message: "the stream from " + base.Host + " was cut before the answer was complete"}
		default:
			return nil, &Error{Message: fmt.Sprintf("the stream from %s broke before the answer was complete: %v", base.Host, err)}
		}
	}
}

// asWritten sends our own body and headers. The library's request type has no room for what a plugin may add.
type asWritten Request

func (r asWritten) Do(prepared *http.Request) (*http.Response, error) {
	request, err := http.NewRequestWithContext(prepared.Context(), prepared.Method, prepared.URL.String(), strings.NewReader(r.Payload.String()))
	if err != nil {
		return nil, err
	}
	request.Header = prepared.Header
	for name, text := range r.Headers {
		request.Header.Set(name, text)
	}
	// A redirect would take the headers, and so a credential, to another server.
	client := http.Client{Transport: r.Transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.Body = http.MaxBytesReader(nil, response.Body, maxAnswerBytes); response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	// The library would take a redirect for an answer, and leaves the body of a refusal open.
	defer func() { _ = response.Body.Close() }()
	return nil, refused(response)
}

func refused(response *http.Response) *Error {
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes))
	reason, parsed := strings.TrimSpace(string(body)), new(jsonedit.Value)
	if parsed.UnmarshalJSON(body) == nil {
		reason = cmp.Or(parsed.Get("error", "message").Text(), parsed.Get("error").Text(), reason)
	}
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
	return &Error{
		Status: response.StatusCode, Message: cmp.Or(reason, http.StatusText(response.StatusCode)),
		RetryAfter: time.Duration(seconds) * time.Second,
	}
}

func refusal(host string, err error) error {
	if known, is := errors.AsType[*Error](err); is {
		return known
	}
	// The whole URL may hold a credential.
	if inURL, is := errors.AsType[*url.Error](err); is {
		err = inURL.Err
	}
	return &Error{Message: fmt.Sprintf("cannot reach %s: %v", host, err)}
}
