package report

import (
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"openclaw/internal/ui/terminal"
)

// A Status is how a test case ended.
type Status int

// The statuses.
const (
	Passed Status = iota
	Failed
	Skipped
)

// A Suite is a named list of test cases.
type Suite struct {
	Name  string
	Cases []Case
}

// A Case is one test. All but Name may be empty.
type Case struct {
	Name             string
	Status           Status
	Message, Details string
	File             string
	Line             int
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	File    string       `xml:"file,attr,omitempty"`
	Line    int          `xml:"line,attr,omitempty"`
	Failure *junitReason `xml:"failure"`
	Skipped *junitReason `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitReason struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// WriteJUnit writes suites as JUnit XML.
func WriteJUnit(out io.Writer, suites ...Suite) error {
	var document struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for _, suite := range suites {
		document.Suites = append(document.Suites, suite.junit())
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err == nil {
		_, err = io.WriteString(out, xml.Header+string(text)+"\n")
	}
	return err
}

func (s Suite) junit() junitSuite {
	suite := junitSuite{Name: terminal.Plain(s.Name), junitCounts: junitCounts{Tests: len(s.Cases)}}
	for _, c := range s.Cases {
		written := junitCase{Name: terminal.Plain(c.Name), Class: suite.Name, File: terminal.Plain(c.File), Line: c.Line}
		// GitLab shows only the text, and other services only the message.
		reason := &junitReason{terminal.Plain(c.Message), terminal.Plain(strings.TrimSpace(c.Message + "\n" + c.Details))}
		switch c.Status {
		case Failed:
			written.Failure = reason
			suite.Failures++
		case Skipped:
			written.Skipped = reason
			suite.Skipped++
		case Passed:
			written.Output = reason.Details
		}
		suite.Cases = append(suite.Cases, written)
	}
	return suite
}

// suite has a case for each diagnostic, and one for the verdict, as services take an empty suite for a broken run.
func (r Report) suite() Suite {
	suite := Suite{Name: r.Subject}
	for _, d := range r.Diagnostics {
		c := Case{Name: d.Code, Status: Skipped, Message: string(d.Severity) + ": " + d.Message, Details: d.Fix, Line: d.Line}
		if d.File != "" {
			c.File = r.path(d.File)
			c.Name += " at " + r.where(d)
		}
		if r.fails(d) {
			c.Status = Failed
		}
		suite.Cases = append(suite.Cases, c)
	}
	switch {
	case slices.ContainsFunc(r.Diagnostics, r.fails):
	case r.Needs != "":
		suite.Cases = append(suite.Cases, Case{Name: "valid", Status: Failed, Message: "no verdict", Details: r.Needs})
	default:
		suite.Cases = append(suite.Cases, Case{Name: "valid"})
	}
	return suite
}
