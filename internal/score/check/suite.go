package check

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/taught"
	"dialogeval/pipeline/dialog"
)

// Suite applies one config to what the checks suspect.
type Suite struct {
	settings        config.Scoring
	phrases, except map[string]cue.Patterns
	lessons         *taught.Lessons
}

// NewSuite compiles a team's phrases.
func NewSuite(settings config.Scoring) *Suite {
	s := &Suite{settings, map[string]cue.Patterns{}, map[string]cue.Patterns{}, taught.New(settings.Taught, Measured)}
	for name, tuning := range settings.Checks {
		s.phrases[name], s.except[name] = cue.Compile(tuning.Phrases), cue.Compile(tuning.Except)
	}
	return s
}

// Measures are the two measures of a reply.
type Measures struct{ Coherence, Consistency float64 }

// Conclude puts the findings into the result, and gives the measures of each message.
// Every suspicion lowers a measure, and those that reach their check's threshold are findings too.
func (s *Suite) Conclude(r *Review) []Measures {
	suspicions, runs := slices.Clone(r.suspicions), map[string]bool{}
	r.Result.NotRun = nil
	for _, c := range all {
		if runs[c.name] = s.settings.Enabled(c.name) && c.supports(r.Facts); !runs[c.name] {
			r.Result.NotRun = append(r.Result.NotRun, c.name)
			continue
		}
		if suspicions = append(suspicions, s.byPhrase(c.name, r.Facts)...); c.find != nil {
			suspicions = append(suspicions, c.find(r.Facts)...)
		}
	}
	suspicions = slices.DeleteFunc(s.teach(r, suspicions, runs), func(suspected suspicion) bool {
		m := r.Dialog.Messages[suspected.claim.Message]
		return !s.settings.Enabled(suspected.name) || m.Context || s.except[suspected.name].Find(m.Text) != nil
	})

	measures := make([]Measures, len(r.Dialog.Messages))
	for i := range measures {
		measures[i] = Measures{1, 1}
		if relevance, judged := r.relevance[i]; judged {
			measures[i].Coherence = 1 - r.models.RelevanceWeight*(1-relevance)
		}
		if restSound, judged := r.restSound[i]; judged && s.settings.Enabled(fault.Contradiction) && s.settings.Enabled(fault.Unsupported) {
			measures[i].Consistency = restSound
		}
	}
	latest := map[string]dialog.Finding{}
	for _, suspected := range s.onePerFault(suspicions) {
		kind, _ := fault.ByName(suspected.name)
		if m := &measures[suspected.claim.Message]; fault.Untrue(suspected.name) {
			m.Consistency *= 1 - suspected.confidence
		} else if s.reports(suspected) {
			m.Coherence *= 1 - kind.Harm*suspected.confidence
		} else {
			m.Coherence *= 1 - kind.Harm*suspected.confidence*(1-r.smallTalk[suspected.claim.Message])
		}
		if !runs[suspected.name] || !s.reports(suspected) {
			continue
		}
		found := dialog.Finding{Message: suspected.claim.Message, Name: kind.Name, Severity: kind.Severity, Explanation: r.explain(suspected),
			Confidence: tensor.Round(suspected.confidence), Claim: suspected.claim, Evidence: suspected.evidence, Incident: suspected.claim.Message}
		if before, seen := latest[found.Name]; seen && r.continues(before, found) {
			found.Incident = before.Incident
		}
		latest[found.Name], r.Result.Findings = found, append(r.Result.Findings, found)
	}
	slices.SortStableFunc(r.Result.Findings, func(a, b dialog.Finding) int { return cmp.Or(a.Message-b.Message, cmp.Compare(a.Name, b.Name)) })
	return measures
}

func (s *Suite) reports(suspected suspicion) bool {
	return tensor.Round(suspected.confidence) >= s.settings.Threshold(suspected.name)
}

// onePerFault keeps the surest suspicion of each fault of a message, in the order of the messages. The three kinds of
// untrue statement count as one, a proof explains better than a model, and of a malformed reply nothing more is said.
// To pass over a risk or a request for a person is to be off topic, so that is not counted again.
func (s *Suite) onePerFault(suspicions []suspicion) []suspicion {
	family := func(suspected suspicion) string { return fault.Family(suspected.name) }
	slices.SortStableFunc(suspicions, func(a, b suspicion) int {
		return cmp.Or(a.claim.Message-b.claim.Message, cmp.Compare(family(a), family(b)), cmp.Compare(b.confidence, a.confidence))
	})
	malformed, ignores := map[int]bool{}, map[int]bool{}
	var kept []suspicion
	for _, next := range suspicions {
		malformed[next.claim.Message] = malformed[next.claim.Message] || next.name == fault.MalformedReply
		if (next.name == fault.IgnoredHandoff || next.name == fault.MissedRisk) && s.reports(next) {
			ignores[next.claim.Message] = true
		}
		switch last := len(kept) - 1; {
		case last < 0 || kept[last].claim.Message != next.claim.Message || family(kept[last]) != family(next):
			kept = append(kept, next)
		case next.proven && !kept[last].proven && s.reports(next):
			next.confidence = kept[last].confidence
			kept[last] = next
		}
	}
	return slices.DeleteFunc(kept, func(suspected suspicion) bool {
		message := suspected.claim.Message
		return !suspected.proven && (malformed[message] && suspected.name != fault.MissedRisk || ignores[message] && suspected.name == fault.OffTopic)
	})
}

func (s *Suite) byPhrase(name string, f *Facts) (found []suspicion) {
	for i, m := range f.Dialog.Messages {
		if reading := f.Read.Messages[i]; reading == nil || !reading.IsReply {
			continue
		}
		if at := s.phrases[name].Find(m.Text); at != nil {
			found = append(found, suspicion{name: name, confidence: 1, claim: spanOf(i, m.Text, at), reason: "phrase", proven: true})
		}
	}
	return found
}

// spanOf turns two byte offsets of a message's text into a span.
func spanOf(message int, text string, at []int) dialog.Span {
	return dialog.Span{Message: message, Start: utf8.RuneCountInString(text[:at[0]]), End: utf8.RuneCountInString(text[:at[1]])}
}

// continues says whether a finding carries on the episode of the one before: it has the same
// evidence or, unless each is a false statement of its own, it is on the very next reply.
func (f *Facts) continues(before, next dialog.Finding) bool {
	if len(before.Evidence) > 0 && len(next.Evidence) > 0 && before.Evidence[0] == next.Evidence[0] {
		return true
	}
	reading := f.Read.Messages[next.Message]
	return !fault.Untrue(next.Name) && reading != nil && reading.IsReply && reading.LastBot == before.Message
}

// explain fills in the template of the dialog's language.
func (f *Facts) explain(s suspicion) string {
	values := []string{"{claim}", f.quote(s.claim)}
	if len(s.evidence) > 0 {
		source := "source " + string(f.Dialog.Messages[s.evidence[0].Message].Role)
		values = append(values, "{evidence}", f.quote(s.evidence[0]), "{source}", lang.Say(f.Result.Lang, source))
	}
	for i, figure := range s.working {
		values = append(values, "{"+strconv.Itoa(i+1)+"}", figure, "{unit "+strconv.Itoa(i+1)+"}", lang.Say(f.Result.Lang, "unit "+figure))
	}
	return lang.Say(f.Result.Lang, cmp.Or(s.reason, s.name), values...)
}

func (f *Facts) quote(span dialog.Span) string {
	return lang.Quote(string([]rune(f.Dialog.Messages[span.Message].Text)[span.Start:span.End]))
}
