// Package export hands a run's results to other tools: a spreadsheet, Langfuse, and `simulate`. It loads no model.
package export

import (
	"cmp"
	"fmt"
	"slices"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const user = string(dialog.User)

// Source is what is exported.
type Source struct {
	// Summary has had its tail cut, or else no reply counts as a case by its score alone.
	Summary *summary.Summary
	Runs    []*store.Run
	Marks   review.Set
}

// reviewed is an incident, a reply of the tail, or a reply that only a mark calls faulty.
type reviewed struct {
	summary.Incident
	mark review.Mark
	// first is the message of its first finding, where Message is that of the surest.
	first int
}

// id is the same in every run of the dialog.
func (c reviewed) id() string {
	const keyPrefix = 8
	return fmt.Sprintf("%s-%s-%d", cmp.Or(c.CountsAs(), c.Kind), c.SessionKey[:min(keyPrefix, len(c.SessionKey))], c.first)
}

// casesOf lists a dialog's cases by their messages, the dismissed ones too.
func (s Source) casesOf(e *summary.Entry) (cases []reviewed) {
	for _, in := range slices.Concat(e.Incidents, e.Dismissed) {
		c := reviewed{Incident: in, first: in.Message}
		if len(in.Findings) == 0 {
			c.mark = s.Marks.Reply(e.SessionKey, in.Message)
		}
		for _, f := range e.Findings {
			if !slices.Contains(in.Findings, f.ID) {
				continue
			}
			if c.first = min(c.first, f.Message); c.mark.Verdict != review.Real && s.Marks.Finding(f.ID).FindingID != "" {
				c.mark = s.Marks.Finding(f.ID)
			}
		}
		cases = append(cases, c)
	}
	for at := range e.Messages {
		for _, mark := range append(s.Marks.Missed(e.SessionKey, at), s.Marks.Reply(e.SessionKey, at)) {
			known := func(c reviewed) bool { return c.Message == at && c.Fault == mark.Name }
			if mark.Verdict == review.Real && !slices.ContainsFunc(cases, known) {
				cases = append(cases, reviewed{e.Marked(at, mark.Name), mark, at})
			}
		}
	}
	slices.SortStableFunc(cases, func(a, b reviewed) int { return a.Message - b.Message })
	return slices.DeleteFunc(cases, func(c reviewed) bool { return c.first < 0 || c.Message >= len(e.Messages) })
}

// sourceID is that of a message or else, as for a tool call that a log gave none, of the next in its turn that has one.
func sourceID(messages []store.Message, at int) string {
	for _, m := range messages[at:] {
		if m.Message > at && m.Role == user {
			break
		}
		if m.SourceID != "" {
			return m.SourceID
		}
	}
	return ""
}
