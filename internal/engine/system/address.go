package system

import "net/netip"

// ipVersion returns 4 or 6 for an IP address, and 0 for any other text.
func ipVersion(text string) (int, error) {
	switch address, _ := netip.ParseAddr(text); {
	case address.Is4():
		return 4, nil
	case address.Is6():
		return 6, nil
	}
	return 0, nil
}
