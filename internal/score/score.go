// Package score runs the stages of the default method, up to the facts that the checks read.
package score

import (
	"context"

	"dialogeval/internal/config"
	"dialogeval/internal/lang"
	"dialogeval/internal/parallel"
	"dialogeval/internal/score/anger"
	"dialogeval/internal/score/check"
	"dialogeval/internal/score/cue"
	"dialogeval/internal/score/fitted"
	"dialogeval/internal/score/link"
	"dialogeval/internal/score/outcome"
	"dialogeval/internal/score/pool"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// Stages serve a run and its training alike.
type Stages struct {
	Settings config.Scoring
	Cues     *cue.Set
	// Models is a function, so that a run that scores nothing parses nothing.
	Models  func() *fitted.Set
	Threads int
}

// Normalise gives the sentences of each message that a person or a bot wrote.
func Normalise(d dialog.Dialog) []lang.Text {
	texts := make([]lang.Text, len(d.Messages))
	for i, m := range d.Messages {
		if m.Role != dialog.Tool && m.Role != dialog.System && lang.Spoken(m.Text) != "" {
			texts[i] = lang.Read(m.Text)
		}
	}
	return texts
}

// Read normalises, encodes and links the dialogs, and labels their users' messages in the results.
// It calls use with the facts of each, from several goroutines at once.
func (s Stages) Read(ctx context.Context, t *tagger.Tagger, dialogs []dialog.Dialog, results []*dialog.Result, use func(int, *check.Facts)) error {
	texts := make([][]lang.Text, len(dialogs))
	if err := parallel.For(ctx, s.Threads, len(dialogs), func(d int) error { texts[d] = Normalise(dialogs[d]); return nil }); err != nil {
		return err
	}
	read, err := t.Read(ctx, dialogs, texts)
	if err != nil {
		return err
	}
	return parallel.For(ctx, s.Threads, len(dialogs), func(d int) error {
		f := &check.Facts{Dialog: dialogs[d], Texts: texts[d], Read: read[d], Linked: link.Read(dialogs[d], texts[d]), Result: results[d]}
		f.Linked.CallsLogged = s.Settings.CallsLogged
		s.label(f)
		outcome.MarkTransfers(f)
		use(d, f)
		return nil
	})
}

func (s Stages) label(f *check.Facts) {
	hasWords := f.Result.Lang != lang.Other
	var botBefore *tagger.Reading
	for i, reading := range f.Read.Messages {
		role, row := f.Dialog.Messages[i].Role, &f.Result.Messages[i]
		if reading == nil {
			continue
		}
		if hasWords && (role == dialog.User || role == dialog.Bot) {
			reading = pool.Apply(s.Models(), role, *reading)
			s.Cues.Apply(role, reading)
		}
		switch f.Read.Messages[i] = reading; role {
		case dialog.Bot:
			botBefore = reading
		case dialog.User:
			if hasWords && botBefore != nil {
				cue.AcceptOffer(botBefore, reading)
			}
			row.User, botBefore = anger.Label(reading, s.Settings), nil
		}
		row.Truncated = reading.Cut || reading.Dropped
	}
}
