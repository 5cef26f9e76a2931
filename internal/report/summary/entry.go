package summary

import (
	"cmp"
	"context"
	"slices"

	"dialogeval/internal/run/store"
)

// Entry is one dialog as a summary counted it.
type Entry struct {
	Ref
	// Dialog has every finding, the dismissed ones too.
	store.Dialog
	Probe bool
	// Incidents are all of the dialog's, with its replies in the tail that have no finding. Dismissed are those that a review took out.
	Incidents, Dismissed []Incident
	Sets                 Sets
}

// EachEntry reads the runs once more. The tail must have been cut. The visitor owns each entry.
func (s *Summary) EachEntry(ctx context.Context, visit func(*Entry) error) error {
	var scopes []*scope
	for _, run := range s.runs {
		scopes = append(scopes, newScope(s.Rules, run.Manifest.Rules))
	}
	groups := s.groupSets()
	return eachDialog(ctx, s.runs, s.options.Marks, func(run int, rows *store.Dialog) error {
		d := judge(run, scopes[run], *rows, s.options.Marks)
		e := &Entry{Ref: Ref{run, rows.Session.SessionKey}, Dialog: *rows, Probe: isProbe(&rows.Session), Incidents: d.incidents, Sets: Sets{}}
		e.Session = d.Session
		if len(d.Findings) < len(rows.Findings) || is(rows.Session.RiskSeen) {
			e.Dismissed = slices.DeleteFunc(judge(run, scopes[run], *rows, nil).incidents, e.holds)
		}
		s.addScores(e)
		if !e.Probe {
			e.Sets.addRates(d)
			e.Sets.addLevels(d)
			s.addCohorts(e.Sets, d)
			groups.addTo(e.Sets, d.Session.Meta)
		}
		return visit(e)
	})
}

// holds says whether any part of an incident stands.
func (e *Entry) holds(found Incident) bool {
	return slices.ContainsFunc(e.Incidents, func(in Incident) bool {
		if len(in.Findings) == 0 {
			return in.Kind == found.Kind && in.Message == found.Message
		}
		return slices.Contains(found.Findings, in.Findings[0])
	})
}

// ByHarm is the order of Summary.Incidents: the most harmful first, and replies without a finding last.
func ByHarm(a, b Incident) int { return byHarm(a, b) }

// addScores counts each reply where the pictures of the scores do.
func (s *Summary) addScores(e *Entry) {
	for i := range e.Messages {
		m := &e.Messages[i]
		if m.Score == nil {
			continue
		}
		e.Sets.Add(SetName("score", placeOf(s.Scores.Bins, *m.Score)), i)
		if m.Coherence != nil && m.Consistency != nil {
			e.Sets.Add(SetName("grid", gridEdge(*m.Coherence)/ticks(GridStep), gridEdge(*m.Consistency)/ticks(GridStep)), i)
		}
		if s.tailEnd == nil || worstFirst(tailEntry{sessionKey: e.SessionKey, score: int32(ticks(*m.Score)), message: int32(i), run: int32(e.Run)}, *s.tailEnd) > 0 {
			continue
		}
		row := s.tailRow(e.Run, &e.Dialog, i)
		lane := cmp.Or(row.Incident.Fault, KindLowScore)
		e.Sets.Add(SetName("tail", lane), i)
		e.Sets.Add(SetName("tail", lane, placeOf(s.Tail.Bins, *m.Score)), i)
		if row.Unexplained {
			e.Incidents = append(e.Incidents, row.Incident)
		} else if !e.Probe && !slices.ContainsFunc(e.Findings, func(f store.Finding) bool { return f.Message == i }) {
			e.Dismissed = append(e.Dismissed, row.Incident)
		}
	}
}

func placeOf(bins []Bin, score float64) int {
	first := ticks(bins[0].From)
	return min(len(bins)-1, (ticks(score)-first)/(ticks(bins[0].To)-first))
}
