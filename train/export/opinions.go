package main

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/score"
	"dialogeval/internal/score/pool"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// calmSets hold real customers' messages, which are taken to have no risk. In those marked true, none asks for a person or threatens either.
var calmSets = map[string]bool{
	"multidogo": true, "banking77": true, "clinc150": true, "multiwoz": true, "multiwoz-zh": true, "taskmaster-coffee": true, "rag-talk": true,
	"agents": false, "bots": false,
}

const calmSource = "calm"

// addCalm gives each distinct message as a tree of its own, and holds out one in five.
func (c *corpus) addCalm() {
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(calmSets)) {
		labels := none(tagger.RiskNames[:]...)
		if calmSets[name] {
			maps.Copy(labels, none("handoff", "threat"))
		}
		for _, r := range c.public.set(name) {
			for _, m := range r.dialog().Messages {
				if m.Role == dialog.User && !seen[m.Text] && lang.Spoken(m.Text) != "" {
					seen[m.Text] = true
					c.trees = append(c.trees, tree{origin: origin{calmSource, r.Lang, share(m.Text, 20)}, nodes: []node{{Message: m, parent: -1, labels: labels}}})
				}
			}
		}
	}
}

func riskOf(n node) (risk float64, known bool) {
	risk, known = n.labels["danger"]
	return max(risk, n.labels["self_harm"], n.labels["violence"]), known
}

// writeOpinions writes what the tagger and the wording make of the messages that neither learnt from.
// A row leads with its label, and with 1 if the message is a real one.
func (c *corpus) writeOpinions(ctx context.Context, work string) error {
	c.addCalm()
	all := tables{}
	err := eachTagger(ctx, work, func(t *tagger.Tagger, english bool) error {
		trees := slices.DeleteFunc(slices.Clone(c.trees), func(t tree) bool { return !t.HeldOut || t.Source == "chat" || (t.Lang == lang.English) != english })
		dialogs, texts := make([]dialog.Dialog, len(trees)), make([][]lang.Text, len(trees))
		for i, held := range trees {
			for _, n := range held.nodes {
				dialogs[i].Messages = append(dialogs[i].Messages, n.Message)
			}
			texts[i] = score.Normalise(dialogs[i])
		}
		read, err := t.Read(ctx, dialogs, texts)
		for i := range read {
			for j, reading := range read[i].Messages {
				if reading != nil {
					all.addOpinions(trees[i].nodes[j], reading, count(trees[i].Source == calmSource))
				}
			}
		}
		return err
	})
	return errors.Join(err, c.public.err, all.write(filepath.Join(work, "opinions")))
}

func (all tables) addOpinions(n node, reading *tagger.Reading, real int) {
	for model, inputs := range pool.Opinions(n.Role, reading) {
		label, known := n.labels[model]
		if model == pool.Risk {
			label, known = riskOf(n)
		}
		for level, in := range inputs {
			if model == pool.Level && len(n.levels) == 1 {
				all.add(model, in, count(n.levels[0] == level), real)
			} else if known {
				all.add(model, in, int(label), real)
			}
		}
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
