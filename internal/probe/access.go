package probe

// An access is what a stage's plugins may touch.
type access int

const (
	// isolated allows no network, no other program, and no change outside a scratch folder.
	isolated access = iota
	// realAccess is for what the author has written or asked for.
	realAccess
)

func (r *runner) accessFor(p *probe) access {
	if p.spends && r.Providers || p.sends && r.Cases.input("channelTarget") != nil {
		return realAccess
	}
	return isolated
}
