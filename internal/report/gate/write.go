package gate

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
)

// Headline is the verdict in one line.
func (v Verdict) Headline() string {
	failed, checked := v.Count(Fail), display.Count(v.Count(Fail)+v.Count(Pass), "check")
	if failed > 0 {
		return fmt.Sprintf("Gate failed: %d of %s", failed, checked)
	}
	return "Gate passed: " + checked
}

// suites splits the checks into runs of one suite.
func (v Verdict) suites() [][]Check {
	var suites [][]Check
	for i, c := range v.Checks {
		if i == 0 || c.Suite != v.Checks[i-1].Suite {
			suites = append(suites, nil)
		}
		suites[len(suites)-1] = append(suites[len(suites)-1], c)
	}
	return suites
}

func table(checks []Check) [][]string {
	rows := [][]string{{"result", "metric", "value", "cases", "95% interval", "limit"}}
	for _, c := range checks {
		rows = append(rows, []string{string(c.Status), c.Name, c.Value, c.Cases, c.Interval, c.Limit})
	}
	if checks[0].Suite == RegressionSuite && !slices.ContainsFunc(checks, func(c Check) bool { return c.Cases != "" }) {
		rows[0][1], rows[0][2] = "case", "fault"
		for i, row := range rows {
			rows[i] = slices.Delete(row, 3, 5)
		}
	}
	return rows
}

func withReasons(checks []Check) []Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c Check) bool { return c.Reason == "" })
}

func (c *Check) line() string { return fmt.Sprintf("%s %s: %s", c.Status, c.Name, c.Reason) }

// Text is the verdict for a terminal.
func (v Verdict) Text() string {
	var out strings.Builder
	for _, checks := range v.suites() {
		out.WriteString(display.Line(checks[0].Suite) + "\n" + display.Table("  ", table(checks)))
		for _, c := range withReasons(checks) {
			out.WriteString("  - " + c.line() + "\n")
		}
		out.WriteString("\n")
	}
	for _, note := range v.Notes {
		out.WriteString(note + "\n\n")
	}
	return out.String() + v.Headline() + "\n"
}

// Markdown is the verdict for a job's summary or a pull request. It quotes no message.
func (v Verdict) Markdown() string {
	var out strings.Builder
	out.WriteString("## " + v.Headline() + "\n")
	for _, checks := range v.suites() {
		out.WriteString("\n### " + display.Markdown(checks[0].Suite) + "\n\n" + display.MarkdownTable(table(checks)))
		for i, c := range withReasons(checks) {
			if i == 0 {
				out.WriteString("\n")
			}
			out.WriteString("- " + display.Markdown(c.line()) + "\n")
			if f := c.failing; f.count > 0 {
				out.WriteString("  - " + display.Count(f.count, "dialog") + ": " + display.Markdown(strings.Join(f.names(), ", ")) + "\n")
			}
		}
	}
	for _, note := range v.Notes {
		out.WriteString("\n" + display.Markdown(note) + "\n")
	}
	for _, warning := range v.Warnings {
		out.WriteString("\nWarning: " + display.Markdown(warning.Text) + "\n")
	}
	return out.String()
}

// calmInContext puts the three figures that only mean something together side by side, if any is checked.
func calmInContext(s *summary.Summary, checks []Check) []string {
	if s.Metrics[summary.EmotionConvergence].Value == nil || !slices.ContainsFunc(checks, func(c Check) bool { return c.Name == summary.EmotionConvergence }) {
		return nil
	}
	var parts []string
	for _, name := range []string{summary.EmotionConvergence, summary.TaskCompletion, summary.Placebo} {
		m := s.Metrics[name]
		parts = append(parts, fmt.Sprintf("%s %s (%s)", name, summary.Share.Value(m), m.Basis()))
	}
	return []string{"A user who goes quiet only looks calmed, so read together: " + strings.Join(parts, ", ") + "."}
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitMessage `xml:"failure"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit is the verdict as a JUnit XML report, with one test case for each check.
func (v Verdict) JUnit() string {
	report := junitReport{junitCounts: junitCounts{Name: "dialogeval", Tests: len(v.Checks), Failures: v.Count(Fail)}}
	for _, checks := range v.suites() {
		part := Verdict{Checks: checks}
		suite := junitSuite{junitCounts: junitCounts{Name: checks[0].Suite, Tests: len(checks), Failures: part.Count(Fail)}, Skipped: part.Count(Skipped)}
		for _, c := range checks {
			figures := slices.DeleteFunc([]string{c.Value, c.Cases, c.Interval, c.Limit}, func(s string) bool { return s == "" })
			test := junitCase{Class: c.Suite, Name: c.Name, Output: strings.Join(figures, "; ")}
			message := &junitMessage{c.Reason, c.Reason}
			if f := c.failing; f.count > 0 {
				message.Text += "\n\n" + display.Count(f.count, "dialog") + ":\n" + strings.Join(f.names(), "\n")
			}
			switch c.Status {
			case Fail:
				test.Failure = message
			case Skipped:
				test.Skipped = message
			}
			suite.Cases = append(suite.Cases, test)
		}
		report.Suites = append(report.Suites, suite)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		panic(err) // plain data always marshals
	}
	return xml.Header + string(text) + "\n"
}

// Broken is the verdict of a gate that could not read its runs, so that CI shows that and not an earlier pass.
func Broken(err error) Verdict {
	return Verdict{Checks: []Check{{Suite: "dialogeval", Name: "run", Status: Fail, Reason: display.Line(err.Error())}}}
}
