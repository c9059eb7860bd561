package system

import (
	"encoding/hex"
	"net/netip"
)

type address struct {
	// Version is 4 or 6, and 0 for text that is no IP address.
	Version int    `json:"version"`
	Hex     string `json:"hex"`
}

func parseAddress(text string) (address, error) {
	parsed, _ := netip.ParseAddr(text)
	bits := parsed.As16()
	return address{Version: map[int]int{32: 4, 128: 6}[parsed.BitLen()], Hex: hex.EncodeToString(bits[:])}, nil
}
