package engine

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
)

// maxFindings keeps a loop of side effects from burying the result.
const maxFindings = 100

// Grade says how far a result can be trusted.
type Grade string

// The grades.
const (
	// Verified means that Node ran the installed SDK and every import, as the host does.
	Verified Grade = "verified"
	// Observed means that everything that ran was real.
	Observed Grade = "observed"
	// Approximate means that a stand-in was called or read.
	Approximate Grade = "approximate"
)

// Evidence says what a result rests on.
type Evidence struct {
	Engine string `json:"engine"`
	// SDK is "installed" or "built-in".
	SDK        string   `json:"sdk"`
	SDKVersion string   `json:"sdkVersion"`
	Grade      Grade    `json:"grade"`
	StandIns   []string `json:"standIns"`
}

// With returns the evidence for a result that rests on both sessions.
func (e Evidence) With(other Evidence) Evidence {
	if other.Grade == Approximate {
		e.Grade, e.StandIns = Approximate, slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.StandIns, other.StandIns))))
	}
	return e
}

// A finding is something that the host script noticed while the plugin went on.
type finding struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
	Stack   string `json:"stack"`
	// Thrown is the name of the exception that the finding is about, if any.
	Thrown string `json:"thrown"`
	// Exception is the error that nothing handled, if the finding is about one.
	Exception *thrown `json:"exception"`
	// StandIn names what the plugin used without getting the real thing.
	StandIn string `json:"standIn"`
}

type findings struct {
	list     []finding
	standIns []string
}

func (s *Session) findingHandlers() bridge.Handlers {
	return bridge.Handlers{"finding": bridge.Handle(func(f finding) (any, error) {
		isKnown := slices.Contains(s.findings.standIns, f.StandIn)
		if f.StandIn != "" && !isKnown {
			s.findings.standIns = append(s.findings.standIns, f.StandIn)
		}
		if s.live != nil {
			if !isKnown {
				s.live.report(s.warning(f))
			}
			return nil, nil
		}
		repeated := slices.ContainsFunc(s.findings.list, func(other finding) bool { return other.Message == f.Message })
		if !repeated && len(s.findings.list) < maxFindings {
			s.findings.list = append(s.findings.list, f)
		}
		return nil, nil
	})}
}

// Warnings lists what the plugin tried that loading does not allow, and what it did not really get, in order.
func (s *Session) Warnings() []*diag.Diagnostic {
	if s.Abandoned() {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var warnings []*diag.Diagnostic
	for _, f := range s.findings.list {
		warnings = append(warnings, s.warning(f))
	}
	return warnings
}

func (s *Session) warning(f finding) *diag.Diagnostic {
	warning := diag.Warningf(f.Code, "%s", f.Message).At(s.locate(f.Stack))
	warning.Fix, warning.Thrown = f.Fix, f.Thrown
	if f.Exception != nil {
		warning.Trace = s.traceOf(f.Exception)
	}
	return suggestNode(warning)
}

// Evidence describes the session so far.
func (s *Session) Evidence() Evidence {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	evidence := Evidence{Engine: string(s.options.Engine), Grade: Observed, StandIns: []string{}}
	evidence.SDK, evidence.SDKVersion = s.loader.SDK()
	if s.options.Engine == Node && evidence.SDK == "installed" {
		evidence.Grade = Verified
	}
	if !s.Abandoned() && len(s.findings.standIns) > 0 {
		evidence.Grade, evidence.StandIns = Approximate, slices.Sorted(slices.Values(s.findings.standIns))
	}
	return evidence
}
