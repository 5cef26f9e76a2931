package store

import (
	"maps"
	"math"
	"time"

	"dialogeval/internal/lang"
	"dialogeval/pipeline/dialog"
)

// AngryLevel is the anger from which a message, and so its dialog, counts as angry.
const AngryLevel = 3

// NewDialog lays a dialog and its result out as rows. It masks nothing.
func NewDialog(source string, d dialog.Dialog, result dialog.Result, fingerprint string) Dialog {
	session := Session{
		SessionID: d.ID, SessionKey: KeyOf(d).String(), Source: source, Meta: map[string]string{}, Lang: result.Lang,
		MessageCount: len(d.Messages), FindingCount: len(result.Findings), GaveUp: d.GaveUp, Incomplete: d.Incomplete,
		Solved: result.Solved, SolvedFrom: result.SolvedFrom, HandedOff: result.HandedOff,
		RiskSeen: result.RiskSeen, RiskHandled: result.RiskHandled,
		NotRun: append([]string{}, result.NotRun...), Fingerprint: fingerprint,
	}
	maps.Copy(session.Meta, d.Meta)
	messages := make([]Message, len(d.Messages))
	for i, m := range d.Messages {
		messages[i] = newMessage(session, i, m, result.Messages[i])
	}
	session.SetScores(messages)
	session.addAnger(messages)
	return Dialog{Session: session, Messages: messages, Findings: newFindings(session, result.Findings)}
}

func newMessage(s Session, index int, m dialog.Message, r dialog.MessageResult) Message {
	row := Message{
		SessionID: s.SessionID, SessionKey: s.SessionKey, Message: index, Role: string(m.Role), Text: m.Text, Lang: r.Lang,
		ToolCalls: make([]ToolCall, len(m.ToolCalls)), ToolCallID: m.ToolCallID, SourceID: m.SourceID, Feedback: m.Feedback, Media: m.Media,
		Transfer: r.Transfer, Unscored: r.Unscored, Truncated: r.Truncated,
		TargetLevel: m.TargetLevel, LatencyMS: finite(m.LatencyMS), Error: m.Error,
		Intent: m.Intent, ExpectedIntent: m.ExpectedIntent, IntentConfidence: finite(m.IntentConfidence),
		Fingerprint: s.Fingerprint,
	}
	// JSON and Python's datetime hold no other years, and one such value would make its whole file unreadable.
	if at := m.Time.UTC().Truncate(time.Microsecond); !at.IsZero() && at.Year() >= 1 && at.Year() <= 9999 {
		row.Time = &at
	}
	for i, call := range m.ToolCalls {
		row.ToolCalls[i] = ToolCall(call)
	}
	if reply := r.Reply; reply != nil {
		row.Coherence, row.Consistency, row.Score = &reply.Coherence, &reply.Consistency, &reply.Score
	}
	if user := r.User; user != nil {
		row.Anger, row.AngerScore = &user.Anger, &user.AngerScore
		row.Handoff, row.HandoffScore = &user.Handoff, &user.HandoffScore
		row.Threat, row.ThreatScore = &user.Threat, &user.ThreatScore
		row.Risk, row.RiskScore = user.Risk, &user.RiskScore
	}
	return row
}

func finite(value *float64) *float64 {
	if value == nil || math.IsNaN(*value) || math.IsInf(*value, 0) {
		return nil
	}
	return value
}

func newFindings(s Session, findings []dialog.Finding) []Finding {
	type place struct {
		message int
		name    string
	}
	earlier := map[place]int{}
	rows := make([]Finding, len(findings))
	for i, f := range findings {
		at := place{f.Message, f.Name}
		rows[i] = Finding{
			SessionID: s.SessionID, SessionKey: s.SessionKey, ID: findingID(s.SessionKey, f.Message, f.Name, earlier[at]),
			Message: f.Message, Name: f.Name, Severity: f.Severity, Explanation: f.Explanation, Confidence: f.Confidence,
			Claim: Span(f.Claim), Evidence: make([]Span, len(f.Evidence)), Incident: f.Incident,
		}
		for j, span := range f.Evidence {
			rows[i].Evidence[j] = Span(span)
		}
		earlier[at]++
	}
	return rows
}

// SetScores works out the columns that sum up the replies' scores.
func (s *Session) SetScores(messages []Message) {
	s.ReplyCount, s.MeanScore, s.MinScore = 0, nil, nil
	sum := 0.0
	for _, m := range messages {
		if m.Score == nil {
			continue
		}
		s.ReplyCount++
		sum += *m.Score
		if s.MinScore == nil || *m.Score < *s.MinScore {
			s.MinScore = m.Score
		}
	}
	if s.ReplyCount > 0 {
		s.MeanScore = new(math.Round(sum/float64(s.ReplyCount)*1e4) / 1e4)
	}
}

// addAnger counts, for TurnsToCalm, the turns before the final calm stretch, or
// up to the hand-off. Several user messages that get one answer are one turn.
func (s *Session) addAnger(messages []Message) {
	var turn, lastAngryTurn int
	var transferTurn *int
	awaitsAnswer := false
	for _, m := range messages {
		switch dialog.Role(m.Role) {
		case dialog.User:
			if !awaitsAnswer && lang.Spoken(m.Text) != "" {
				turn, awaitsAnswer = turn+1, true
			}
		case dialog.Bot, dialog.Agent:
			awaitsAnswer = false
		}
		if m.Transfer && transferTurn == nil {
			transferTurn = new(turn)
		}
		if m.Anger == nil {
			continue
		}
		s.FinalAnger = m.Anger
		if s.PeakAnger == nil || *m.Anger > *s.PeakAnger {
			s.PeakAnger = m.Anger
		}
		if *m.Anger >= AngryLevel {
			lastAngryTurn = turn
		}
	}
	if !s.Angry() {
		return
	}
	s.Calmed = new(*s.FinalAnger < AngryLevel && !s.GaveUp)
	s.TurnsToCalm = transferTurn
	if *s.Calmed && (transferTurn == nil || lastAngryTurn < *transferTurn) {
		s.TurnsToCalm = &lastAngryTurn
	}
}

// Angry says whether the user reached AngryLevel.
func (s *Session) Angry() bool { return s.PeakAnger != nil && *s.PeakAnger >= AngryLevel }
