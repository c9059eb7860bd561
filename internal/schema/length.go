package schema

const zeroWidthJoiner = 0x200D

// length counts characters as OpenClaw does for minLength and maxLength: a letter with its
// accents, a joined emoji and a flag are one each. This is looser than Unicode's grapheme clusters.
func length(text string) (count int) {
	points := []rune(text)
	for at := 0; at < len(points); at++ {
		count++
		first := points[at]
		for at+1 < len(points) && (isModifier(points[at+1]) || points[at+1] == zeroWidthJoiner && at+2 < len(points)) {
			if points[at+1] == zeroWidthJoiner {
				at++
			}
			at++
		}
		if isFlagHalf(first) && at+1 < len(points) && isFlagHalf(points[at+1]) {
			at++
		}
	}
	return count
}

// isModifier recognises the general combining marks and the variation selectors.
func isModifier(r rune) bool {
	for _, block := range [][2]rune{{0x300, 0x36F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}} {
		if r >= block[0] && r <= block[1] {
			return true
		}
	}
	return false
}

func isFlagHalf(r rune) bool { return r >= 0x1F1E6 && r <= 0x1F1FF }
