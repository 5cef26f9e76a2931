package learn

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
	"dialogeval/internal/model/tensor"
	"dialogeval/internal/report/summary"
)

// Agreement is how one set's labels compare with the results.
type Agreement struct {
	Name    string   `json:"name"`
	Dialogs int      `json:"dialogs"`
	Figures []Figure `json:"figures"`
	Notes   []string `json:"notes"`
}

// Figure is one statistic of one label.
type Figure struct {
	Label     string `json:"label"`
	Statistic string `json:"statistic"`
	// Value is nil when the labels cannot give one.
	Value *float64 `json:"value"`
	// Count is the number of labels behind the value. For a share it is the denominator.
	Count int `json:"count"`
	// Interval is a share's 95% interval.
	Interval *[2]float64 `json:"interval,omitempty"`
}

// Evaluate scores the sets under the settings, and compares each with its labels.
func Evaluate(ctx context.Context, score Score, settings config.Scoring, sets []Set) ([]Agreement, error) {
	all, err := scoreSets(ctx, score, settings, sets)
	if err != nil {
		return nil, err
	}
	agreements := make([]Agreement, len(sets))
	for i, set := range sets {
		own := all[:len(set.Examples)]
		all = all[len(own):]
		a := Agreement{Name: set.Name, Dialogs: len(own), Figures: []Figure{}, Notes: append([]string{}, set.Notes...)}
		messages := judgedMessages(own)
		a.addRatings(messages)
		a.addScores(messages, set.Reviewed)
		a.addFaults(settings.Faults(), messages, set.Reviewed)
		a.addUser(messages)
		a.addOutcomes(own)
		a.noteUnscored(messages)
		agreements[i] = a
	}
	return agreements, nil
}

func (a *Agreement) add(label, statistic string, value float64, count int) {
	figure := Figure{Label: label, Statistic: statistic, Count: count}
	if !math.IsNaN(value) && !math.IsInf(value, 0) {
		figure.Value = new(tensor.Round(value))
	}
	a.Figures = append(a.Figures, figure)
}

func (a *Agreement) addPairs(label, statistic string, p pairs, measure func(pairs) float64) {
	if len(p.truth) > 0 {
		a.add(label, statistic, measure(p), len(p.truth))
	}
}

func (a *Agreement) addShare(label, statistic string, part, whole int) {
	a.add(label, statistic, float64(part)/float64(whole), whole)
	if rate := summary.Rate(part, whole); rate.Low != nil {
		a.Figures[len(a.Figures)-1].Interval = &[2]float64{*rate.Low, *rate.High}
	}
}

func (a *Agreement) addConfusion(label string, c confusion) {
	if c.total() > 0 {
		a.addShare(label, "precision", c.hits, c.hits+c.falseAlarms)
		a.addShare(label, "recall", c.hits, c.hits+c.misses)
		a.add(label, "F1", float64(2*c.hits)/float64(2*c.hits+c.falseAlarms+c.misses), c.total())
	}
}

func (a *Agreement) addRatings(messages []judged) {
	rated := map[string]*pairs{}
	for _, m := range messages {
		for label, rating := range map[string]*float64{"relevance": m.Relevance, "quality": m.Quality} {
			if rating == nil || m.Reply == nil {
				continue
			}
			if m.Source != "" {
				label += " (" + m.Source + ")"
			}
			rated[label] = cmp.Or(rated[label], &pairs{})
			rated[label].add(*rating, m.Reply.Coherence)
		}
	}
	for _, label := range slices.Sorted(maps.Keys(rated)) {
		a.addPairs(label, "Spearman with coherence", *rated[label], pairs.spearman)
	}
}

// tailShare is the part of the labelled replies whose precision is reported.
const tailShare = 0.05

func (a *Agreement) addScores(messages []judged, reviewed bool) {
	var contradiction, unsupported, faulty pairs
	var alarms confusion
	var replies []judged
	for _, m := range messages {
		if m.Reply != nil && m.Contradiction != nil {
			contradiction.add(bit(*m.Contradiction), -m.Reply.Consistency)
		}
		if m.Reply != nil && m.Unsupported != nil {
			unsupported.add(bit(*m.Unsupported), -m.Reply.Consistency)
		}
		if m.Reply != nil && m.Faulty != nil {
			faulty.add(bit(*m.Faulty), -m.Reply.Score)
			alarms.add(*m.Faulty, len(m.found) > 0)
			replies = append(replies, m)
		}
	}
	a.addPairs("contradiction", "AUC of consistency", contradiction, pairs.auc)
	a.addPairs("unsupported", "AUC of consistency", unsupported, pairs.auc)
	a.addPairs("any fault", "AUC of score", faulty, pairs.auc)
	if len(replies) == 0 {
		return
	} else if reviewed {
		a.addShare("any fault", "marked replies that are faulty", alarms.hits+alarms.misses, alarms.total())
		return
	}
	// Faultless replies come first in a tie, so that a tie never flatters the product.
	slices.SortFunc(replies, func(x, y judged) int {
		return cmp.Or(cmp.Compare(x.Reply.Score, y.Reply.Score), cmp.Compare(bit(*x.Faulty), bit(*y.Faulty)))
	})
	var tail confusion
	for _, m := range replies[:int(math.Ceil(float64(len(replies))*tailShare))] {
		tail.add(*m.Faulty, true)
	}
	a.addShare("any fault", "precision of the lowest 5%", tail.hits, tail.total())
	a.addShare("any fault", "false-alarm rate", alarms.falseAlarms, alarms.falseAlarms+alarms.quiet)
	a.addShare("any fault", "precision", alarms.hits, alarms.hits+alarms.falseAlarms)
	a.addShare("any fault", "recall", alarms.hits, alarms.hits+alarms.misses)
}

func (a *Agreement) addFaults(kinds fault.List, messages []judged, reviewed bool) {
	a.noteUnknownRules(kinds, messages)
	for _, name := range kinds.Names() {
		var c confusion
		notRun := 0
		for _, m := range messages {
			_, found := m.found[name]
			if has, known := m.fault(name); known {
				c.add(has, found)
			} else if has {
				notRun++
			}
		}
		switch {
		case reviewed && c.total() > 0:
			a.addShare(name, "precision", c.hits, c.hits+c.falseAlarms)
			a.addShare(name, "real cases still found", c.hits, c.hits+c.misses)
		case c.total() > c.quiet:
			a.addConfusion(name, c)
		}
		if notRun > 0 {
			a.Notes = append(a.Notes, fmt.Sprintf("cases of %s left out because its check did not run: %d", name, notRun))
		}
	}
}

func (a *Agreement) noteUnknownRules(kinds fault.List, messages []judged) {
	unknown := map[string]int{}
	for _, m := range messages {
		for name := range m.Faults {
			if kinds.Index(name) < 0 {
				unknown[name]++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		a.Notes = append(a.Notes, fmt.Sprintf("cases of %s left out because no --config has that rule: %d", name, unknown[name]))
	}
}

func (a *Agreement) addUser(messages []judged) {
	var level, levelScore, anger pairs
	raised := make([]confusion, len(flags))
	exact := 0
	for _, m := range messages {
		if m.User == nil {
			continue
		}
		if m.Level != nil {
			level.add(float64(*m.Level), float64(m.User.Anger))
			levelScore.add(float64(*m.Level), m.User.AngerScore)
			exact += int(bit(*m.Level == m.User.Anger))
		}
		if m.Anger != nil {
			anger.add(*m.Anger, m.User.AngerScore)
		}
		for i, f := range flags {
			if truth := f.label(m.Labels); truth != nil {
				got, _ := f.read(m.User)
				raised[i].add(*truth, got)
			}
		}
	}
	a.addPairs("level", "quadratic kappa", level, pairs.kappa)
	a.addPairs("level", "Spearman with anger_score", levelScore, pairs.spearman)
	if len(level.truth) > 0 {
		a.addShare("level", "same level", exact, len(level.truth))
	}
	a.addPairs("anger", "Pearson with anger_score", anger, pairs.pearson)
	for i, f := range flags {
		a.addConfusion(f.name, raised[i])
	}
}

func (a *Agreement) addOutcomes(all []scored) {
	var solved, handedOff confusion
	for _, s := range all {
		if s.Solved != nil && s.result.Solved != nil {
			solved.add(*s.Solved, *s.result.Solved)
		}
		if s.HandedOff != nil && s.result.HandedOff != nil {
			handedOff.add(*s.HandedOff, *s.result.HandedOff)
		}
	}
	a.addConfusion("solved", solved)
	a.addConfusion("handed_off", handedOff)
}

func (a *Agreement) noteUnscored(messages []judged) {
	reasons := map[string]int{}
	for _, m := range messages {
		if m.onUser() && m.User == nil || m.onReply() && m.Reply == nil && len(m.found) == 0 && (m.User == nil || !m.onRule()) {
			reasons[cmp.Or(m.Unscored, "the label does not fit the message's role, or it has no text")]++
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(reasons)) {
		a.Notes = append(a.Notes, fmt.Sprintf("labelled messages with no score (%s): %d", reason, reasons[reason]))
	}
}
