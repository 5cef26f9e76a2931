// Package opinion asks a chat model what it makes of a few cases of a run, and turns its answers into marks.
package opinion

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/run/store"
)

// Pick is why a case was chosen.
type Pick string

// The picks.
const (
	Incident Pick = "incidents"
	Tail     Pick = "tail"
	Sample   Pick = "random sample"
)

// Picks lists them in the order in which they are shown.
var Picks = []Pick{Incident, Tail, Sample}

// turns is the order in which the picks get calls, over and over. A higher cap so only adds cases.
var turns = []Pick{Incident, Incident, Tail, Incident, Sample, Incident, Tail, Incident, Incident, Tail}

// The sample is one reply in repliesPerSample, and at least leastSample.
const repliesPerSample, leastSample = 100, 5

// Case is one message to judge, with every finding on it. It takes one call.
type Case struct {
	Pick    Pick
	Dialog  store.Dialog
	Message int
}

type place struct {
	sessionKey string
	message    int
}

func (c Case) place() place { return place{c.Dialog.Session.SessionKey, c.Message} }

func (c Case) findings() []store.Finding {
	return slices.DeleteFunc(slices.Clone(c.Dialog.Findings), func(f store.Finding) bool { return f.Message != c.Message })
}

// answered says whether the marks leave nothing to ask.
func (c Case) answered(marks review.Set) bool {
	findings, key := c.findings(), c.Dialog.Session.SessionKey
	if len(findings) == 0 {
		return marks.Reply(key, c.Message).SessionKey != "" || len(marks.Missed(key, c.Message)) > 0
	}
	return !slices.ContainsFunc(findings, func(f store.Finding) bool { return marks.Finding(f.ID).FindingID == "" })
}

// Plan chooses at most limit cases, the same ones each time, and none that the settled marks answer.
func Plan(ctx context.Context, runs []*store.Run, settled review.Set, limit int) ([]Case, error) {
	s, err := summary.Compute(ctx, runs, summary.Options{})
	if err != nil {
		return nil, err
	}
	if err := s.CutTail(ctx, os.TempDir(), func(store.Message) error { return nil }); err != nil {
		return nil, err
	}
	queues, err := topCases(ctx, s)
	if err != nil {
		return nil, err
	}
	if queues[Sample], err = sample(ctx, runs, min(limit, max(leastSample, s.Counts.Replies/repliesPerSample))); err != nil {
		return nil, err
	}
	taken := map[place]bool{}
	for _, pick := range Picks {
		queues[pick] = slices.DeleteFunc(queues[pick], func(c Case) bool {
			seen := taken[c.place()]
			taken[c.place()] = true
			return seen || c.answered(settled)
		})
	}
	var cases []Case
	limit = min(limit, len(queues[Incident])+len(queues[Tail])+len(queues[Sample]))
	for turn := 0; len(cases) < limit; turn++ {
		if pick := turns[turn%len(turns)]; len(queues[pick]) > 0 {
			cases, queues[pick] = append(cases, queues[pick][0]), queues[pick][1:]
		}
	}
	return cases, nil
}

// topCases are the page's. The faults take turns, so that a flood of one hides no other,
// and each incident's surest finding comes before the further findings of any.
// A risk message that got no reply has no finding to judge, and is left to a person.
func topCases(ctx context.Context, s *summary.Summary) (map[Pick][]Case, error) {
	refs := make([]summary.Ref, len(s.Incidents))
	for i, in := range s.Incidents {
		refs[i] = in.Ref
	}
	dialogs, err := s.Dialogs(ctx, refs)
	if err != nil {
		return nil, err
	}
	queues := map[Pick][]Case{}
	var further []Case
	for _, in := range inTurns(s.Incidents) {
		switch d := dialogs[in.Ref]; in.Kind {
		case summary.KindLowScore:
			queues[Tail] = append(queues[Tail], Case{Tail, d, in.Message})
		case summary.KindFault:
			queues[Incident] = append(queues[Incident], Case{Incident, d, in.Message})
			for _, f := range d.Findings {
				if slices.Contains(in.Findings, f.ID) {
					further = append(further, Case{Incident, d, f.Message})
				}
			}
		}
	}
	queues[Incident] = append(queues[Incident], further...)
	return queues, nil
}

func inTurns(incidents []summary.Incident) []summary.Incident {
	var rounds [][]summary.Incident
	taken := map[string]int{}
	for _, in := range incidents {
		if taken[in.Fault] == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[taken[in.Fault]] = append(rounds[taken[in.Fault]], in)
		taken[in.Fault]++
	}
	return slices.Concat(rounds...)
}

// sample draws among the replies with no finding by a hash of their place, so that a resumed review draws alike.
func sample(ctx context.Context, runs []*store.Run, size int) ([]Case, error) {
	type lot struct {
		number string
		Case
	}
	var drawn []lot
	for _, run := range runs {
		for d, err := range run.Dialogs() {
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			for i, m := range d.Messages {
				if m.Score == nil || slices.ContainsFunc(d.Findings, func(f store.Finding) bool { return f.Message == i }) {
					continue
				}
				sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", d.Session.SessionKey, i))
				at, _ := slices.BinarySearchFunc(drawn, string(sum[:]), func(l lot, number string) int { return cmp.Compare(l.number, number) })
				if at < size {
					drawn = slices.Insert(drawn[:min(len(drawn), size-1)], at, lot{string(sum[:]), Case{Sample, d, i}})
				}
			}
		}
	}
	cases := make([]Case, len(drawn))
	for i, l := range drawn {
		cases[i] = l.Case
	}
	return cases, nil
}
