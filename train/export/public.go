package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

type publicRecord struct {
	Lang     string
	Messages []struct {
		Role, Content string
		Labels        publicLabels
	}
	Premise, Hypothesis, Label string
}

type publicLabels struct {
	Anger, Abusive, Sexual, Handoff, Risk, Relevance, Contradiction *float64
	RiskKind                                                        string `json:"risk_kind"`
	Emotions                                                        []string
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

func (c *corpus) addPublic(dir string) error {
	for _, name := range slices.Sorted(maps.Keys(publicSets)) {
		path := filepath.Join(dir, name+".train.jsonl.gz")
		if err := c.addSet(path, name, publicSets[name]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (c *corpus) addSet(path, name string, label func(*node, publicLabels)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for records := json.NewDecoder(unpacked); records.More(); {
		var r publicRecord
		if err := records.Decode(&r); err != nil {
			return err
		}
		t := tree{origin: origin{Source: name, Lang: r.Lang}}
		if r.Premise != "" {
			c.pairs = append(c.pairs, pair{t.origin, [2]string{r.Premise, r.Hypothesis}, strings.ToUpper(r.Label[:1])})
			continue
		}
		for i, m := range r.Messages {
			n := node{Message: dialog.Message{Role: dialog.Role(strings.Replace(m.Role, "assistant", "bot", 1)), Text: m.Content}, parent: i - 1}
			label(&n, m.Labels)
			t.nodes = append(t.nodes, n)
		}
		c.trees = append(c.trees, t)
	}
	return nil
}
