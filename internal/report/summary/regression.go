package summary

import (
	"slices"
	"strings"

	"dialogeval/internal/fault"
)

// ExpectNoKey is the meta key by which a dialog names a fault that it must not have. AnyKind there stands for every fault.
const ExpectNoKey, AnyKind = "expect_no", "any"

// The results of a Regression.
const (
	Absent = "absent"
	// Returned is for the fault itself, and Missed for a milestone of the script.
	Returned, Missed = "returned", "missed-milestone"
	Unanswered       = "unanswered"
	// Unseen is for a check of calls or sources in a dialog that shows none, and Unchecked for any other that did not look.
	Unseen, Unchecked = "unseen", "unchecked"
)

// Regression is a dialog that expects a fault not to occur, and what came of it.
type Regression struct {
	Ref
	Case   string `json:"case"`
	Fault  string `json:"fault"`
	Result string `json:"result"`
	// Message is where the fault returned.
	Message *int `json:"message,omitempty"`
}

func (s *Summary) addRegression(d *judged) {
	name := strings.TrimSpace(d.Session.Meta[ExpectNoKey])
	if name == "" {
		return
	}
	r := Regression{Ref: Ref{d.run, d.Session.SessionKey}, Case: d.Session.SessionID, Fault: name, Result: Absent}
	kind := d.kinds.Index(name)
	checked := kind >= 0 && d.checked[kind] || name == AnyKind && slices.Contains(d.checked, true)
	needsTools := d.subjects[name] == fault.Calls && !d.lacking[name] ||
		slices.Contains([]string{fault.ToolLoop, fault.InventedArgument, fault.PhantomAction, fault.Unsupported}, name)
	switch at := slices.IndexFunc(d.incidents, func(in Incident) bool { return name == AnyKind || in.CountsAs() == name }); {
	case at >= 0:
		r.Result, r.Fault, r.Message = Returned, d.incidents[at].CountsAs(), new(d.incidents[at].Message)
	case is(d.unanswered) || d.Session.Meta["end_reason"] == Unanswered:
		r.Result = Unanswered
	case d.Session.SolvedFrom == "log" && !is(d.Session.Solved):
		r.Result = Missed
	case !checked && needsTools:
		r.Result = Unseen
	case !checked:
		r.Result = Unchecked
	}
	s.Regressions = append(s.Regressions, r)
}
