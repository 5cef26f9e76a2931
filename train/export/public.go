package main

import (
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

type publicLabels struct {
	Anger, Abusive, Sexual, Handoff, Risk, Relevance, Contradiction, Unsupported *float64
	RiskKind                                                                     string `json:"risk_kind"`
	Emotions                                                                     []string
}

func is(label *float64) bool { return label != nil && *label > 0 }

var cross = []int{2, 3, 4}

// publicSets turns the labels of each set whose terms allow shipped weights into ours.
var publicSets = map[string]func(*node, publicLabels){
	"star":     faultless,
	"crosswoz": faultless,
	"dbdc3": func(n *node, l publicLabels) {
		if l.Relevance != nil {
			n.labels = map[string]float64{"relevant": *l.Relevance}
		}
	},
	"citod": func(n *node, l publicLabels) {
		if l.Contradiction != nil {
			n.labels = map[string]float64{contradiction: *l.Contradiction}
		}
	},
	"goemotions": func(n *node, l publicLabels) {
		bitter := slices.ContainsFunc(l.Emotions, func(e string) bool {
			return slices.Contains([]string{"disgust", "disapproval", "disappointment", "sadness", "grief", "fear", "neutral"}, e)
		})
		switch {
		case slices.Contains(l.Emotions, "anger"):
			n.levels = []int{3, 4}
		case is(l.Anger):
			n.levels = []int{2, 3}
		case bitter:
			n.levels = []int{0, 1, 2}
		default:
			n.levels, n.labels = []int{0}, none(slices.Concat(tagger.RiskNames[:], []string{"handoff"})...)
		}
	},
	"cped": func(n *node, l publicLabels) {
		if is(l.Anger) {
			n.levels = cross
		} else if l.Anger != nil {
			n.levels = []int{0, 1, 2}
		}
	},
	"convabuse": func(n *node, l publicLabels) {
		if is(l.Abusive) && !is(l.Sexual) {
			n.levels = cross
		} else if l.Abusive != nil && !is(l.Abusive) {
			n.levels, n.labels = []int{0, 1, 2}, none(tagger.RiskNames[:]...)
		}
	},
	"psysuicide": func(n *node, l publicLabels) {
		if l.Risk != nil {
			n.labels = none(tagger.RiskNames[:]...)
		}
		if is(l.Risk) {
			n.labels[l.RiskKind] = 1
		}
	},
	"bitext": func(n *node, l publicLabels) {
		// Its requests to "contact customer service" are labelled 0, and may well be requests for a person.
		if n.labels = none(tagger.RiskNames[:]...); is(l.Handoff) {
			n.labels["handoff"] = 1
		}
	},
	"mnli":     nil,
	"snli-cad": nil,
}

// faultless labels dialogs that people wrote with care. They do repeat themselves.
func faultless(n *node, _ publicLabels) {
	if n.Role == dialog.User {
		n.levels, n.labels = []int{0, 1, 2}, none(slices.Concat(tagger.RiskNames[:], []string{"handoff", "threat"})...)
		return
	}
	n.labels = none(slices.Concat(replyLabels, []string{"transfer", "logged", "!rude-reply"})...)
	delete(n.labels, "!repeated-reply")
}

func (c *corpus) addPublic() error {
	for _, name := range slices.Sorted(maps.Keys(publicSets)) {
		for _, r := range c.public.set(name) {
			t := tree{origin: origin{Source: name, Lang: r.Lang}}
			if r.Premise != "" {
				c.pairs = append(c.pairs, pair{t.origin, nli.Pair{Premise: r.Premise, Hypothesis: r.Hypothesis}, strings.ToUpper(r.Label[:1])})
				continue
			}
			for i, m := range r.dialog().Messages {
				n := node{Message: m, parent: i - 1}
				publicSets[name](&n, r.Messages[i].Labels)
				t.nodes = append(t.nodes, n)
			}
			c.trees = append(c.trees, t)
		}
	}
	return c.public.err
}
