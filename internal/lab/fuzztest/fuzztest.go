// Package fuzztest turns a fuzz target into a property test that an ordinary run of go test repeats exactly.
package fuzztest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const mutants = 600

var token = regexp.MustCompile(`(?s)\w+|.`)

// Seed adds the samples, and mutants of them, to a target that takes so many strings.
func Seed(f *testing.F, arguments int, samples ...string) {
	random := rand.New(rand.NewPCG(1, 2))
	for at := range len(samples) + mutants {
		texts := make([]any, arguments)
		for i := range texts {
			if texts[i] = samples[(at+i*random.IntN(len(samples)))%len(samples)]; at >= len(samples) {
				texts[i] = mutate(random, texts[i].(string), samples[random.IntN(len(samples))])
			}
		}
		f.Add(texts...)
	}
}

// mutate swaps runs of whole tokens for the donor's, which leaves far more texts valid than changing bytes does.
func mutate(random *rand.Rand, text, donor string) string {
	tokens, others := token.FindAllString(text, -1), token.FindAllString(donor, -1)
	run := func(length int) (from, to int) {
		from = random.IntN(length + 1)
		return from, min(length, from+random.IntN(4))
	}
	for range random.IntN(3) {
		from, to := run(len(tokens))
		start, end := run(len(others))
		tokens = slices.Replace(tokens, from, to, others[start:end]...)
	}
	return strings.Join(tokens, "")
}
