package rules

import "math/rand/v2"

// Shuffle puts the rules in another order.
func Shuffle(seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(rules), func(i, j int) { rules[i], rules[j] = rules[j], rules[i] })
}
