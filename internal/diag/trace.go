package diag

// A Trace is how an exception came about.
type Trace struct {
	// Stack has the innermost call first.
	Stack []Frame `json:"stack,omitempty"`
	// Causes are the error's cause and, for an AggregateError, its errors.
	Causes []Cause `json:"causes,omitempty"`
}

// A Frame is one call in the author's code, or stands for a run of calls that were folded.
type Frame struct {
	Function string `json:"function,omitempty"`
	Position
	// Folded counts the calls. They are in Package, or else are repeats or past the limit.
	Folded  int    `json:"folded,omitempty"`
	Package string `json:"package,omitempty"`
}

// A Cause is an error behind another.
type Cause struct {
	Message string `json:"message"`
	Trace
}
