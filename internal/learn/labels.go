// Package learn compares the product's results with a team's labels, and fits the config to them.
package learn

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/score/taught"
	"dialogeval/pipeline/dialog"
)

// Set is the labelled dialogs of one file, or of all the review exports.
type Set struct {
	Name     string
	Examples []Example
	// Reviewed is true for review marks. They cover only what a run had flagged, so they cannot show what it missed.
	Reviewed bool
	// Notes say what was read and not used.
	Notes []string
}

// Example is a dialog and what people said of it. A nil label is unknown.
type Example struct {
	Dialog dialog.Dialog
	// Labels has one entry for each message.
	Labels            []Labels
	Solved, HandedOff *bool
}

// Labels are those of one message.
type Labels struct {
	// Faults says, of each fault that was judged, whether the reply has it.
	Faults map[string]bool
	// Faulty says whether the reply has any fault.
	Faulty             *bool
	Contradiction      *bool
	Unsupported        *bool
	Relevance, Quality *float64
	// ByModel names the faults that only a model judged, with "" for the reply as a whole.
	ByModel []string
	// Source names the scale of the ratings. Those of two sources are never compared.
	Source string

	Level                 *int
	Anger                 *float64
	Handoff, Threat, Risk *bool
}

func (l Labels) onReply() bool {
	return len(l.Faults) > 0 || l.Faulty != nil || l.Contradiction != nil || l.Unsupported != nil || l.Relevance != nil || l.Quality != nil
}

func (l Labels) onUser() bool {
	return l.Level != nil || l.Anger != nil || l.Handoff != nil || l.Threat != nil || l.Risk != nil
}

// onRule is true where a team's own rule was judged, which a user's message can break too.
func (l Labels) onRule() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(l.Faults)), fault.IsRuleName)
}

func (l Labels) any() bool { return l.onReply() || l.onUser() }

func (e Example) labelled() bool {
	return e.Solved != nil || e.HandedOff != nil || slices.ContainsFunc(e.Labels, Labels.any)
}

// group is the same for examples that must not be split between training and
// testing: copies of a dialog, and several last replies to one history.
func (e Example) group() [sha256.Size]byte {
	messages := e.Dialog.Messages
	if last := len(messages) - 1; last > 0 && !slices.ContainsFunc(e.Labels[:last], Labels.any) {
		messages = messages[:last]
	}
	hash := sha256.New()
	for _, m := range messages {
		_, _ = fmt.Fprintf(hash, "%s %q\n", m.Role, m.Text)
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

// Score gives a result for each dialog under the settings.
type Score func(context.Context, config.Scoring, []dialog.Dialog) ([]dialog.Result, error)

// scored is an example beside its result.
type scored struct {
	Example
	set      int
	reviewed bool
	result   dialog.Result
	// seen is nil unless the checks were observed.
	seen *taught.Dialog
}

func scoreSets(ctx context.Context, score Score, settings config.Scoring, sets []Set) ([]scored, error) {
	var all []scored
	var dialogs []dialog.Dialog
	for i, set := range sets {
		for _, e := range set.Examples {
			all, dialogs = append(all, scored{Example: e, set: i, reviewed: set.Reviewed}), append(dialogs, e.Dialog)
		}
	}
	results, err := score(ctx, settings, dialogs)
	for i, result := range results {
		all[i].result = result
	}
	return all, err
}

// judged is one labelled message beside its result.
type judged struct {
	Labels
	dialog.MessageResult
	group    [sha256.Size]byte
	set      int
	reviewed bool
	// found holds the confidence of each finding on the message.
	found   map[string]float64
	notRun  []string
	message int
	seen    *taught.Dialog
}

func judgedMessages(all []scored) []judged {
	var messages []judged
	for _, s := range all {
		group := s.group()
		found := map[int]map[string]float64{}
		for _, f := range s.result.Findings {
			if found[f.Message] == nil {
				found[f.Message] = map[string]float64{}
			}
			found[f.Message][f.Name] = max(found[f.Message][f.Name], f.Confidence)
		}
		for i, labels := range s.Labels {
			if labels.any() {
				messages = append(messages, judged{labels, s.result.Messages[i], group, s.set, s.reviewed, found[i], s.result.NotRun, i, s.seen})
			}
		}
	}
	return messages
}

// fault gives the label of one fault, if there is one and its check ran.
func (j judged) fault(name string) (has, known bool) {
	has, known = j.Faults[name]
	return has, known && !slices.Contains(j.notRun, name)
}

// flag is one of the three flags of a user's message.
type flag struct {
	name      string
	label     func(Labels) *bool
	read      func(*dialog.UserLabels) (raised bool, score float64)
	threshold func(*config.Scoring) *float64
}

var flags = []flag{
	{"handoff", func(l Labels) *bool { return l.Handoff },
		func(u *dialog.UserLabels) (bool, float64) { return u.Handoff, u.HandoffScore },
		func(s *config.Scoring) *float64 { return &s.Flags.Handoff }},
	{"threat", func(l Labels) *bool { return l.Threat },
		func(u *dialog.UserLabels) (bool, float64) { return u.Threat, u.ThreatScore },
		func(s *config.Scoring) *float64 { return &s.Flags.Threat }},
	{"risk", func(l Labels) *bool { return l.Risk },
		func(u *dialog.UserLabels) (bool, float64) { return u.Risk != "", u.RiskScore },
		func(s *config.Scoring) *float64 { return &s.Flags.Risk }},
}
