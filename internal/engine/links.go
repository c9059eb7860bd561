package engine

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
)

// A linkPlan is the work on modules that a plugin's runtimes repeat, and that its own code has no part in:
// each item is a question that the host script asks about the SDK, a package or itself.
type linkPlan map[linkStep]bool

type linkStep struct {
	Action linkAction
	// File is the module, or the importer of Specifier.
	File      string
	Specifier string       `json:",omitempty"`
	Kind      resolve.Kind `json:",omitempty"`
}

type linkAction string

const (
	describeStep linkAction = "describe"
	compileStep  linkAction = "compile"
	resolveStep  linkAction = "resolve"
)

// knownPlans holds the latest plan under each key, and under "" or "live" the steps of the host script alone.
var knownPlans struct {
	sync.Mutex
	byKey map[string]*storedPlan
}

// A storedPlan is a plan as JSON, with its steps in order, so that equal plans have equal text.
type storedPlan struct{ text string }

func (p linkPlan) stored() *storedPlan {
	steps := slices.SortedFunc(maps.Keys(p), func(a, b linkStep) int {
		return strings.Compare(a.File+"\x00"+string(a.Action)+a.Specifier+"\x00"+string(a.Kind), b.File+"\x00"+string(b.Action)+b.Specifier+"\x00"+string(b.Kind))
	})
	text, _ := json.Marshal(steps)
	return &storedPlan{string(text)}
}

func (p *storedPlan) steps() (steps []linkStep) {
	if p != nil {
		_ = json.Unmarshal([]byte(p.text), &steps)
	}
	return steps
}

// noteLink adds a step that the runtime had to ask for, if any runtime of the plugin would get the same answer.
func (s *Session) noteLink(step linkStep, resolved string) {
	if s.newLinks != nil && s.isShared(step, resolved) {
		s.newLinks[step] = true
	}
}

func (s *Session) isShared(step linkStep, resolved string) bool {
	if step.Action != resolveStep {
		return s.loader.IsShared(step.File)
	}
	// The host script borrows its packages from the plugin.
	isBorrowed := strings.HasPrefix(step.File, bundle.HostPrefix) && filepath.IsAbs(resolved)
	return s.loader.IsShared(step.File) && s.loader.IsShared(resolved) && !isBorrowed && !filepath.IsAbs(withoutFileScheme(step.Specifier))
}

func (s *Session) planKeys() (own, general string) {
	if s.live != nil {
		general = "live"
	}
	return general + " " + s.options.Root + " " + s.loader.Setting(), general
}

// currentPlan returns what the plugin's earlier runtimes asked for, in this run or an earlier one.
func (s *Session) currentPlan() *storedPlan {
	own, general := s.planKeys()
	knownPlans.Lock()
	defer knownPlans.Unlock()
	if knownPlans.byKey == nil {
		knownPlans.byKey = map[string]*storedPlan{}
	}
	if knownPlans.byKey[own] == nil {
		text, found := s.loader.Cache().Get(s.loader.Cache().Key("links", own))
		if !found {
			return knownPlans.byKey[general]
		}
		knownPlans.byKey[own] = &storedPlan{string(text)}
	}
	return knownPlans.byKey[own]
}

// extendPlan adds what this runtime had to ask for to the plan of the next.
func (s *Session) extendPlan() {
	if len(s.newLinks) == 0 {
		return
	}
	own, general := s.planKeys()
	knownPlans.Lock()
	defer knownPlans.Unlock()
	plan, ofHost := s.newLinks, linkPlan{}
	for _, step := range slices.Concat(s.plan.steps(), knownPlans.byKey[own].steps()) {
		plan[step] = true
	}
	maps.DeleteFunc(plan, func(step linkStep, _ bool) bool { return s.deadLinks[step] })
	for _, step := range slices.Concat(knownPlans.byKey[general].steps(), slices.Collect(maps.Keys(plan))) {
		if strings.HasPrefix(step.File, bundle.HostPrefix) {
			ofHost[step] = true
		}
	}
	knownPlans.byKey[own], knownPlans.byKey[general] = plan.stored(), ofHost.stored()
	s.loader.Cache().Put(s.loader.Cache().Key("links", own), []byte(knownPlans.byKey[own].text))
}
