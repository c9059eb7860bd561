package probe

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/engine/network"
	"openclaw/internal/jsonedit"
	"openclaw/internal/weburl"
)

// A requestLog holds the mocks of one case, and the requests that were made during it.
type requestLog struct {
	cases *Cases
	// lists are the case's mocks and then the file's. With none, requests reach the network.
	lists []value

	mutex   sync.Mutex
	records []*network.Record
	// uses counts the answers of a series of mocks, by its first.
	uses map[value]int
}

// newRequestLog takes a case, or nil.
func (c *Cases) newRequestLog(each value) *requestLog {
	return &requestLog{cases: c, uses: map[value]int{}, lists: slices.DeleteFunc([]value{each.Get("http"), c.get("http")}, func(list value) bool { return list == nil })}
}

// hookOn hands each request to the current log.
func hookOn(current func() *requestLog) *network.Hook {
	return &network.Hook{
		KeepsBodies: true,
		Mocks: func() network.Responder {
			if log := current(); len(log.lists) > 0 {
				return log.answer
			}
			return nil
		},
		Report: func(record *network.Record) { current().add(record) },
	}
}

func (l *requestLog) add(record *network.Record) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.records = append(l.records, record)
}

func (l *requestLog) all() []*network.Record {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.records
}

// answer takes the first of the mocks that name the most query parameters. Those with the same method and URL answer
// one after the other, and the last of them repeats.
func (l *requestLog) answer(r *network.Request) *network.Response {
	for _, list := range l.lists {
		series := slices.DeleteFunc(slices.Clone(list.Items()), func(mock value) bool { return !covers(mock, r) })
		if len(series) == 0 {
			continue
		}
		first := slices.MaxFunc(series, func(a, b value) int { return parameterCount(a) - parameterCount(b) })
		series = slices.DeleteFunc(series, func(mock value) bool { return titleOf(mock) != titleOf(first) })
		l.mutex.Lock()
		turn := min(l.uses[first], len(series)-1)
		l.uses[first]++
		l.mutex.Unlock()
		return responseOf(series[turn])
	}
	return nil
}

func responseOf(mock value) *network.Response {
	response := &network.Response{Status: cmp.Or(int(mock.Get("status").Number()), http.StatusOK), Header: http.Header{}}
	switch {
	case mock.Get("json") != nil:
		response.Body = []byte(mock.Get("json").String())
		response.Header.Set("Content-Type", "application/json")
	case mock.Get("body") != nil:
		response.Body = []byte(mock.Get("body").Text())
		response.Header.Set("Content-Type", "text/plain; charset=utf-8")
	default:
		response.Body, _ = base64.StdEncoding.DecodeString(mock.Get("base64").Text())
	}
	for name, field := range mock.Get("headers").Members() {
		response.Header.Set(name, field.Text())
	}
	return response
}

// titleOf names a mock or an expected request.
func titleOf(pattern value) string {
	return strings.TrimSpace(strings.ToUpper(pattern.Get("method").Text()) + " " + pattern.Get("url").Text())
}

func parameterCount(pattern value) int {
	_, query := splitURL(pattern.Get("url").Text())
	return len(query)
}

// splitURL spells the part before the query as fetch would.
func splitURL(address string) (base string, query url.Values) {
	if parsed := weburl.Parse(address, nil); parsed != nil && (parsed.Pathname != "/" || !strings.HasSuffix(parsed.Host, "*")) {
		address = parsed.Protocol + "//" + parsed.Host + parsed.Pathname + parsed.Search
	}
	base, text, _ := strings.Cut(address, "?")
	query = url.Values{}
	for parameter := range strings.SplitSeq(text, "&") {
		if name, given, _ := strings.Cut(parameter, "="); parameter != "" && parameter != "*" {
			query.Add(unescaped(name), unescaped(given))
		}
	}
	return base, query
}

func unescaped(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

func fits(pattern, text string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == text
	}
	found, _ := regexp.MatchString(`(?s)^`+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+`$`, text)
	return found
}

func coversURL(pattern value, address string) bool {
	wantedBase, wantedQuery := splitURL(pattern.Get("url").Text())
	base, query := splitURL(address)
	for name, wanted := range wantedQuery {
		if !slices.EqualFunc(wanted, query[name], fits) {
			return false
		}
	}
	return strings.HasPrefix(base, "http") && fits(wantedBase, base)
}

// covers reports whether a request has the method and URL of a mock or an expected request.
func covers(pattern value, r *network.Request) bool {
	return strings.EqualFold(cmp.Or(pattern.Get("method").Text(), r.Method), r.Method) && coversURL(pattern, r.URL)
}

// likeness grows with what a request has in common with a pattern: first its URL, and then its method.
func likeness(pattern value, r *network.Request) int {
	a, b := pattern.Get("url").Text(), r.URL
	head, tail, shorter := 0, 0, min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	if coversURL(pattern, b) {
		head, tail = math.MaxInt32/4, 0
	}
	if strings.EqualFold(cmp.Or(pattern.Get("method").Text(), r.Method), r.Method) {
		return 2*(head+tail) + 1
	}
	return 2 * (head + tail)
}

// unanswered describes the first request that no mock answered, or returns "".
func (l *requestLog) unanswered() string {
	records := l.all()
	at := slices.IndexFunc(records, func(r *network.Record) bool { return r.Mocked && r.Status == 0 })
	if at < 0 {
		return ""
	}
	r := &records[at].Request
	fault := "no mock answers " + r.Method + " " + r.URL
	var mocks []value
	for _, list := range l.lists {
		mocks = append(mocks, list.Items()...)
	}
	if len(mocks) == 0 {
		return fault + "\nThe http list is empty."
	}
	nearest := slices.MaxFunc(mocks, func(a, b value) int { return likeness(a, r) - likeness(b, r) })
	return fmt.Sprintf("%s\nThe nearest mock is %s, on line %d.", fault, titleOf(nearest), l.cases.document.Position(nearest).Line)
}

// checkRequests gives each expected request one of its own among those that were made.
func (c *caseRun) checkRequests() string {
	expected, records := c.given.Get("expectRequests"), c.requests.all()
	if expected == nil {
		return ""
	}
	if expected.Len() == 0 && len(records) > 0 {
		c.failf("no request was expected, and the plugin made %s %s", records[0].Method, records[0].URL)
	}
	takenBy := map[*network.Record]value{}
	// assign may move an earlier expectation to another request that suits it.
	var assign func(wanted value, tried map[*network.Record]bool) bool
	assign = func(wanted value, tried map[*network.Record]bool) bool {
		for _, r := range records {
			if !tried[r] && matches(withLowerHeaders(wanted), described(r, wanted)) {
				if tried[r] = true; takenBy[r] == nil || assign(takenBy[r], tried) {
					takenBy[r] = wanted
					return true
				}
			}
		}
		return false
	}
	for _, wanted := range expected.Items() {
		if assign(wanted, map[*network.Record]bool{}) {
			continue
		}
		free := slices.DeleteFunc(slices.Clone(records), func(r *network.Record) bool { return takenBy[r] != nil })
		if len(free) == 0 {
			c.failf("the plugin did not request %s; it made %d of the %d expected requests", titleOf(wanted), len(records), expected.Len())
		}
		nearest := slices.MaxFunc(free, func(a, b *network.Record) int { return likeness(wanted, &a.Request) - likeness(wanted, &b.Request) })
		got := described(nearest, wanted)
		panic(verdict{
			status: Fail, diff: diffOf(withLowerHeaders(wanted), got),
			message: "the plugin did not request " + titleOf(wanted) + " as expected; in the nearest request, " + difference("the result", withLowerHeaders(wanted), got),
		})
	}
	return "it made the expected requests"
}

// described returns a request in the form of an expected one, whose method and URL it takes where they fit.
func described(r *network.Record, wanted value) value {
	got := jsonedit.From(object{"method": r.Method, "url": r.URL, "headers": lowerHeaders(r.Header), "body": string(r.Body), "json": parsedJSON(r.Body)})
	if strings.EqualFold(wanted.Get("method").Text(), r.Method) {
		got.Set("method", wanted.Get("method"))
	}
	if coversURL(wanted, r.URL) {
		got.Set("url", wanted.Get("url"))
	}
	return got
}

// parsedJSON returns nil for what is not JSON.
func parsedJSON(data []byte) value {
	parsed := new(jsonedit.Value)
	if parsed.UnmarshalJSON(data) != nil {
		return nil
	}
	return parsed
}

func lowerHeaders(header http.Header) map[string]string {
	lower := map[string]string{}
	for name, values := range header {
		lower[strings.ToLower(name)] = strings.Join(values, ", ")
	}
	return lower
}

func withLowerHeaders(wanted value) value {
	if wanted.Get("headers") == nil {
		return wanted
	}
	lower := jsonedit.NewObject()
	for name, field := range wanted.Get("headers").Members() {
		lower.Set(strings.ToLower(name), field)
	}
	return wanted.CopyObject().Set("headers", lower)
}
