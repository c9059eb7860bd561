package engine

import (
	"fmt"
)

// mapFrames rewrites the frames of a stack to the places in the source, for the plugin to read.
// A frame in one of esbuild's helpers has no such place, and becomes empty.
func (s *Session) mapFrames(frames []string) ([]string, error) {
	for i, text := range frames {
		f, ok := s.parseFrame(text, nil)
		if !ok || f.module.Native {
			continue
		}
		frames[i] = ""
		if position := f.module.Position(f.line, f.column); position.Line > 0 {
			file := framePattern().FindStringSubmatchIndex(text)[4]
			frames[i] = fmt.Sprintf("%s%s:%d:%d", text[:file], position.File, position.Line, position.Column)
			if text[file-1] == '(' {
				frames[i] += ")"
			}
		}
	}
	return frames, nil
}
