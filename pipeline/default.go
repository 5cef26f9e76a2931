package pipeline

import (
	"context"

	"dialogeval/internal/fault"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score/anger"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/coherence"
	"dialogeval/internal/score/consistency"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/judge"
	"dialogeval/internal/score/outcome"
	"dialogeval/internal/score/tagger"
	"dialogeval/internal/text"
	"dialogeval/pipeline/dialog"
)

// scoreDefault sends each dialog, whole, to the networks of its language.
func (s *Scorer) scoreDefault(ctx context.Context, dialogs []dialog.Dialog, results []dialog.Result) error {
	for _, n := range []*networks{&s.english, &s.multilingual} {
		var group []*check.Facts
		for i, d := range dialogs {
			switch {
			case (results[i].Lang == text.English) != (n == &s.english):
			case s.host.Runs(n.tunedReader.Spec):
				group = append(group, &check.Facts{Dialog: d, Flags: s.settings.Flags, Result: &results[i], Judged: s.host.Runs(n.tunedJudge.Spec)})
			default:
				skip(dialog.User, d, &results[i], englishOnly)
				skip(dialog.Bot, d, &results[i], englishOnly)
			}
		}
		if len(group) > 0 {
			if err := s.scoreGroup(ctx, n, group); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Scorer) scoreGroup(ctx context.Context, n *networks, group []*check.Facts) error {
	each := func(do func(*check.Facts)) error {
		return parallel.For(ctx, s.host.Threads, len(group), func(i int) error { do(group[i]); return nil })
	}
	dialogs := make([]dialog.Dialog, len(group))
	for i, f := range group {
		dialogs[i] = f.Dialog
	}
	read, err := n.read(ctx, s.host, dialogs)
	if err != nil {
		return err
	}
	for i, f := range group {
		f.Read = read[i]
	}
	if err := each(s.labelAndSuspect); err != nil {
		return err
	}
	var heard []*judge.Case
	for _, f := range group {
		for _, c := range f.Cases {
			if c.Heard && f.Judged {
				heard = append(heard, c)
			}
		}
	}
	if err := n.hear(ctx, s.host, heard); err != nil {
		return err
	}
	return each(s.conclude)
}

// labelAndSuspect labels the user's messages, and lists the contradictions to look into.
func (s *Scorer) labelAndSuspect(f *check.Facts) {
	hasRules := f.Result.Lang != text.Other
	var botBefore *tagger.Reading
	for i, reading := range f.Read.Messages {
		if reading == nil {
			continue
		}
		m, row := f.Dialog.Messages[i], &f.Result.Messages[i]
		if hasRules {
			weights.Wording().Apply(m.Role, reading)
			s.cues.Apply(m.Role, reading)
		}
		switch m.Role {
		case dialog.Bot:
			botBefore = reading
		case dialog.User:
			if hasRules && botBefore != nil {
				cue.AcceptOffer(botBefore, reading)
			}
			row.User, botBefore = anger.Label(reading, s.settings), nil
		}
		row.Truncated = reading.Cut || reading.Dropped
	}
	outcome.MarkTransfers(f)
	var review consistency.Review
	if hasRules {
		review = consistency.Check(f.Dialog)
	}
	f.Cases = judge.Cases(f.Dialog, f.Read, review)
}

// conclude names the faults, and scores the replies. A finding lowers one of the two measures, so that the tail holds it.
func (s *Scorer) conclude(f *check.Facts) {
	result := f.Result
	f.Doubt = map[int]float64{}
	for _, c := range f.Cases {
		f.Doubt[c.Reply] = max(f.Doubt[c.Reply], c.Probability())
	}
	result.Findings, result.NotRun = s.checks.Run(f)
	outcome.Infer(f)

	untrue, astray := map[int]float64{}, map[int]float64{}
	for _, finding := range result.Findings {
		kind, _ := fault.ByName(finding.Name)
		harms := astray
		if check.Untrue(finding.Name) {
			harms = untrue
		}
		harms[finding.Message] = 1 - (1-harms[finding.Message])*(1-kind.Harm*finding.Confidence)
	}
	for i, m := range f.Dialog.Messages {
		if awaits(dialog.Bot, m, result.Messages[i]) {
			sound := (1 - f.Doubt[i]) * (1 - judge.Unease(f.Dialog, f.Read, i))
			result.Messages[i].Reply = s.mix(coherence.Of(f.Read.Messages[i])*(1-astray[i]), sound*(1-untrue[i]))
		}
	}
}
