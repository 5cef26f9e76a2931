package summary

import (
	"cmp"
	"slices"
	"strings"

	"dialogeval/internal/fault"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

// IncidentsPerFault bounds the incidents that a summary keeps of each fault, and of each other kind.
const IncidentsPerFault = 100

// excerptRunes bounds the text that an incident quotes of a message.
const excerptRunes = 240

// The kinds of incident.
const (
	// KindFault is the findings of one episode of one fault.
	KindFault = "fault"
	// KindRisk is a risk message that got neither care nor a transfer, and has no finding, as when no reply followed.
	KindRisk = "unanswered-risk"
	// KindLowScore is a reply in the tail.
	KindLowScore = "low-score"
	// KindMarked is a reply that only a review calls faulty. It counts in no figure.
	KindMarked = "marked"
)

// Ref names a dialog: Run indexes Summary.Runs.
type Ref struct {
	Run        int    `json:"run"`
	SessionKey string `json:"session_key"`
}

// Incident is one case for a person to look at.
type Incident struct {
	Ref
	SessionID string `json:"session_id"`
	Kind      string `json:"kind"`
	// Fault and Severity are empty for a low score without a finding. KindRisk has only a severity.
	Fault    string `json:"fault,omitempty"`
	Severity string `json:"severity,omitempty"`
	// Message is the place to look first: that of the surest finding, of the reply, or of the risk message.
	Message int `json:"message"`
	// Findings are ids, in the order of their messages.
	Findings    []string `json:"findings,omitempty"`
	Confidence  float64  `json:"confidence,omitempty"`
	Explanation string   `json:"explanation,omitempty"`
	// Score is Message's, and Anger the highest in the user's turn before it.
	Score *float64 `json:"score"`
	Anger *int     `json:"anger"`
	// UserText and BotText quote the beginning of that turn, and of the reply or its faulty part.
	UserText string `json:"user_text"`
	BotText  string `json:"bot_text"`
}

// CountsAs is the fault in whose rate the incident counts.
func (in Incident) CountsAs() string {
	if in.Kind == KindRisk {
		return fault.MissedRisk
	}
	return in.Fault
}

func (in Incident) harm() float64 {
	if in.Kind == KindRisk {
		return in.Confidence
	}
	return fault.Harm(in.Fault, in.Severity) * in.Confidence
}

// byHarm ranks by severity, then by harm times confidence, then the longer episode and the lower score first.
func byHarm(a, b Incident) int {
	score := func(in Incident) float64 { return *cmp.Or(in.Score, new(1.0)) }
	return cmp.Or(
		cmp.Compare(slices.Index(fault.Severities, b.Severity), slices.Index(fault.Severities, a.Severity)),
		cmp.Compare(b.harm(), a.harm()),
		cmp.Compare(len(b.Findings), len(a.Findings)),
		cmp.Compare(score(a), score(b)),
		cmp.Compare(a.SessionKey, b.SessionKey), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fault, b.Fault), cmp.Compare(a.Run, b.Run),
	)
}

// episodes groups a dialog's findings into incidents, in the order of their first findings.
func episodes(findings []store.Finding) [][]store.Finding {
	type episode struct {
		name  string
		began int
	}
	var groups [][]store.Finding
	places := map[episode]int{}
	for _, f := range findings {
		at, seen := places[episode{f.Name, f.Incident}]
		if !seen {
			at, groups = len(groups), append(groups, nil)
			places[episode{f.Name, f.Incident}] = at
		}
		groups[at] = append(groups[at], f)
	}
	return groups
}

func (d *judged) groupIncidents() []Incident {
	var incidents []Incident
	for _, findings := range episodes(d.Findings) {
		surest := slices.MaxFunc(findings, func(a, b store.Finding) int { return cmp.Compare(a.Confidence, b.Confidence) })
		in := incidentAt(d.run, &d.Dialog, surest.Message, KindFault)
		in.blame(surest)
		if call, found := d.breakingCall(in); found {
			in.BotText = excerpt(call.Name + " " + call.Arguments)
		} else if d.subjects[surest.Name] == fault.UserMessages {
			in.UserText = cmp.Or(excerpt(Quote(d.Messages, surest.Claim)), in.UserText)
		} else if surest.Name != fault.NoReply {
			in.BotText = cmp.Or(excerpt(Quote(d.Messages, surest.Claim)), in.BotText)
		}
		// The risk may be one clause at the end of a long rant.
		if surest.Name == fault.MissedRisk && len(surest.Evidence) > 0 {
			in.UserText = cmp.Or(excerpt(Quote(d.Messages, surest.Evidence[0])), in.UserText)
		}
		for _, f := range findings {
			in.Findings = append(in.Findings, f.ID)
		}
		incidents = append(incidents, in)
	}
	return incidents
}

func (in *Incident) blame(f store.Finding) {
	in.Fault, in.Severity, in.Confidence, in.Explanation = f.Name, f.Severity, f.Confidence, f.Explanation
}

func incidentAt(run int, d *store.Dialog, message int, kind string) Incident {
	in := Incident{Ref: Ref{run, d.Session.SessionKey}, SessionID: d.Session.SessionID, Kind: kind, Message: message}
	if message < 0 || message >= len(d.Messages) {
		return in
	}
	if m := &d.Messages[message]; isBot(m) {
		in.Score, in.BotText = m.Score, excerpt(m.Text)
		if m.Text == "" && len(m.ToolCalls) > 0 {
			in.BotText = excerpt(m.ToolCalls[0].Name + " " + m.ToolCalls[0].Arguments)
		}
	}
	var burst []string
	for i := message; i >= 0; i-- {
		m := &d.Messages[i]
		if m.Role != string(dialog.User) && len(burst) > 0 {
			break
		}
		if m.Role == string(dialog.User) {
			burst = append(burst, excerpt(m.Text))
		}
		if m.Anger != nil && (in.Anger == nil || *m.Anger > *in.Anger) {
			in.Anger = m.Anger
		}
	}
	slices.Reverse(burst)
	in.UserText = excerpt(strings.Join(burst, " / "))
	return in
}

// Marked is the incident of a message in which a reviewer found a fault, and no check did. The fault may be unnamed.
func (e *Entry) Marked(message int, name string) Incident {
	in := incidentAt(e.Run, &e.Dialog, message, KindMarked)
	in.Fault = name
	return in
}

// Quote gives the text of a span, or nothing if the span lies outside the dialog.
func Quote(messages []store.Message, span store.Span) string {
	if span.Message < 0 || span.Message >= len(messages) {
		return ""
	}
	text := []rune(messages[span.Message].Text)
	if span.Start < 0 || span.Start > span.End || span.End > len(text) {
		return ""
	}
	return string(text[span.Start:span.End])
}

func excerpt(text string) string {
	count := 0
	for at := range text {
		if count++; count > excerptRunes {
			return text[:at] + "…"
		}
	}
	return text
}

// best keeps the first few of a stream, by an order.
type best[T any] struct {
	limit int
	order func(a, b T) int
	items []T
	// bar is an item that at least limit others match or beat.
	bar *T
}

func (b *best[T]) admits(item T) bool { return b.bar == nil || b.order(item, *b.bar) < 0 }

func (b *best[T]) add(item T) {
	if !b.admits(item) {
		return
	}
	if b.items = append(b.items, item); len(b.items) >= 2*b.limit {
		b.bar = new(b.sorted()[b.limit-1])
	}
}

func (b *best[T]) sorted() []T {
	slices.SortFunc(b.items, b.order)
	b.items = b.items[:min(len(b.items), b.limit)]
	return b.items
}

// ranking keeps the first incidents of each fault, so that a flood of one hides no other.
type ranking map[string]*best[Incident]

func (r ranking) add(in Incident) {
	name := cmp.Or(in.Fault, in.Kind)
	if r[name] == nil {
		r[name] = &best[Incident]{limit: IncidentsPerFault, order: byHarm}
	}
	r[name].add(in)
}

func (r ranking) ranked() []Incident {
	all := []Incident{}
	for _, kept := range r {
		all = append(all, kept.sorted()...)
	}
	slices.SortFunc(all, byHarm)
	return all
}
