package simcheck

import (
	"fmt"
	"hash/fnv"

	"gonum.org/v1/gonum/stat"

	"dialogeval/internal/config"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

const pairID = "pair_id"

// Counterfactuals says whether anger rises with the level when nothing else changes.
type Counterfactuals struct {
	Groups int `json:"groups"`
	// Unmatched counts the groups that were left out because their histories differ.
	Unmatched int    `json:"unmatched"`
	Steps     []Step `json:"steps"`
}

// Paired is the signed-rank test of one step.
type Paired struct {
	Groups int `json:"groups"`
	Rose   int `json:"rose"`
	// P is one-sided, for a rise.
	P float64 `json:"p"`
}

// group is the dialogs with one pair_id.
type group struct {
	history   uint64
	unmatched bool
	scores    [levelCount][]float64
}

func (c *corpus) addProbe(source int, d store.Dialog, last int) {
	if d.Session.Meta[pairID] == "" {
		return
	}
	history := fnv.New64a()
	for _, m := range d.Messages[:last] {
		_, _ = fmt.Fprintf(history, "%s%q", m.Role, m.Text)
	}
	key := fmt.Sprint(source, " ", d.Session.Meta[pairID])
	if c.groups[key] == nil {
		c.groups[key] = &group{history: history.Sum64()}
	}
	g := c.groups[key]
	g.unmatched = g.unmatched || g.history != history.Sum64()
	if m := d.Messages[last]; measured(m) {
		g.scores[*m.TargetLevel] = append(g.scores[*m.TargetLevel], *m.AngerScore)
	}
}

// checkGroups compares the neighbours among the levels that the groups have, which may be only two.
func checkGroups(groups map[string]*group, c config.Simcheck) *Counterfactuals {
	if len(groups) == 0 {
		return nil
	}
	result := &Counterfactuals{Steps: []Step{}}
	var matched []*group
	var used [levelCount]bool
	for _, g := range groups {
		if g.unmatched {
			result.Unmatched++
			continue
		}
		matched = append(matched, g)
		for level, scores := range g.scores {
			used[level] = used[level] || len(scores) > 0
		}
	}
	result.Groups = len(matched)
	from := -1
	for _, to := range c.Levels {
		if !used[to] {
			continue
		}
		if from >= 0 {
			result.Steps = append(result.Steps, comparePaired(Step{From: from, To: to}, matched, c.MinStep))
		}
		from = to
	}
	return result
}

func comparePaired(s Step, groups []*group, minStep float64) Step {
	s.Paired = &Paired{}
	var rises []float64
	var mean summary.Mean
	for _, g := range groups {
		if lower, upper := g.scores[s.From], g.scores[s.To]; len(lower) > 0 && len(upper) > 0 {
			rise := *rounded(stat.Mean(upper, nil) - stat.Mean(lower, nil))
			rises = append(rises, rise)
			mean.Add(rise)
			if rise > 0 {
				s.Paired.Rose++
			}
		}
	}
	above, below := signedRank(rises)
	s.Paired.Groups, s.Paired.P = len(rises), above
	if len(rises) < minUnits {
		s.Verdict, s.Why = Inconclusive, fmt.Sprintf("%d of the %d groups that a test needs", len(rises), minUnits)
		return s
	}
	rise := mean.Measure(-topLevel, topLevel)
	stdErr, _ := rise.Spread()
	s.bound(rise.Exact(), stdErr, float64(len(rises)-1))
	s.decide(above <= alpha, below <= alpha, minStep)
	return s
}
