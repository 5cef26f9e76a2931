package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"dialogeval/embed"
	"dialogeval/internal/config"
	"dialogeval/internal/lang"
	"dialogeval/pipeline"
	"dialogeval/pipeline/dialog"
)

// trial is one rule of a config, and the texts that test it.
type trial struct {
	examples, rest kind
	found          map[string]bool
}

// try scores each text, as a dialog of its own, under a config with a rule for each trial.
func try(ctx context.Context, trials []*trial, role dialog.Role, texts []string) (err error) {
	settings, byName := config.Default().Scoring, map[string]*trial{}
	settings.Rules = config.Rules{}
	for i, t := range trials {
		name := fmt.Sprint("rule-", i)
		settings.Rules[name], byName[name], t.found = config.Rule{Role: string(role), Like: t.examples.Like, Unlike: t.examples.Unlike}, t, map[string]bool{}
	}
	scorer, err := pipeline.New(pipeline.Options{Config: settings.YAML()})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, scorer.Close()) }()
	dialogs := make([]dialog.Dialog, len(texts))
	for i, text := range texts {
		dialogs[i] = said(role, text)
	}
	results, err := scorer.Score(ctx, dialogs)
	for i, result := range results {
		for _, f := range result.Findings {
			if t := byName[f.Name]; t != nil {
				t.found[texts[i]] = true
			}
		}
	}
	return err
}

func (k kind) f1(found func(text string) bool) float64 {
	var c counts
	for i, text := range slices.Concat(k.Like, k.Unlike) {
		c.add(i < len(k.Like), found(text), 1)
	}
	return c.f(1)
}

// baselineCuts are the logits from which the baseline is tried. The first is its own.
var baselineCuts = []float64{0, 0.25, 0.5, 0.75, 1, 1.25, 1.5}

// measureIntents prints the mean F1 of rules on the reported intents, beside a logistic model on the published encoder's vectors.
func measureIntents(ctx context.Context, from *sources) error {
	const draws = 5
	pools := from.pools()
	plain, err := embed.New(ctx, embed.Options{})
	if err = errors.Join(from.err, err); err != nil {
		return err
	}
	// Each set has, for the rules and then for each cut of the baseline, the F1 of every trial.
	scores := map[string][][]float64{}
	for _, p := range pools {
		texts := p.texts()
		var trials []*trial
		for salt, intent := range slices.Repeat(p.reported, draws) {
			examples, rest := p.split(texts, intent).draw(shape{8, 16}, salt)
			trials = append(trials, &trial{examples: examples, rest: rest})
		}
		if len(trials) == 0 {
			continue
		}
		vectors, err := plain.Embed(ctx, texts)
		if err = errors.Join(err, try(ctx, trials, dialog.User, texts)); err != nil {
			return err
		}
		inputs := map[string][]float64{}
		for i, text := range texts {
			inputs[text] = append(widened(vectors[i]), 1)
		}
		for _, t := range trials {
			weights, err := fitBaseline(t.examples, inputs)
			if err != nil {
				return err
			}
			row := []float64{t.rest.f1(func(text string) bool { return t.found[text] })}
			for _, cut := range baselineCuts {
				row = append(row, t.rest.f1(func(text string) bool { return floats.Dot(weights, inputs[text]) >= cut }))
			}
			scores[p.set], scores["both"] = append(scores[p.set], row), append(scores["both"], row)
		}
	}
	fmt.Println("| Intents | Rules | Logistic model | The same, at its best threshold |\n| --- | --- | --- | --- |")
	for _, set := range []string{"banking77", "multidogo", "both"} {
		means := make([]float64, 1+len(baselineCuts))
		for _, row := range scores[set] {
			floats.AddScaled(means, 1/float64(len(scores[set])), row)
		}
		fmt.Printf("| %s, %d | %.3f | %.3f | %.3f |\n", set, len(scores[set])/draws, means[0], means[1], slices.Max(means[1:]))
	}
	return plain.Close()
}

// fitBaseline is scikit-learn's LogisticRegression with C=10 and balanced classes.
func fitBaseline(examples kind, inputs map[string][]float64) ([]float64, error) {
	var points []point
	half := float64(len(examples.Like)+len(examples.Unlike)) / 2
	for _, text := range examples.Like {
		points = append(points, point{inputs[text], true, half / float64(len(examples.Like))})
	}
	for _, text := range examples.Unlike {
		points = append(points, point{inputs[text], false, half / float64(len(examples.Unlike))})
	}
	return fitLogistic(points, 0.1)
}

// measureReplies prints how rules do on the written kinds that no fitting saw, and how often they fire on public logs.
func measureReplies(ctx context.Context, from *sources) error {
	const draws = 3
	kinds, shapes := from.kinds("measure.yaml"), []shape{{2, 1}, {6, 3}}
	logs := map[string][]string{
		lang.English: slices.Concat(sample(from.replies("agents"), 1500), sample(from.replies("star"), 500)),
		lang.Chinese: slices.Concat(sample(from.replies("crosswoz"), 1000), sample(from.replies("multiwoz-zh"), 1000)),
	}
	if from.err != nil {
		return from.err
	}
	fmt.Println("| Examples | Replies | `like` + `unlike` | Cases found | Look-alikes found | Findings in 1,000 replies: mean, worst rule |\n| --- | --- | --- | --- | --- | --- |")
	for _, c := range crossings {
		var trials []*trial
		texts := logs[c.replies]
		for _, size := range shapes {
			for salt, name := range slices.Repeat(slices.Sorted(maps.Keys(kinds)), draws) {
				examples, rest := kinds[name].drawAcross(c, size, salt)
				trials, texts = append(trials, &trial{examples: examples, rest: rest}), slices.Concat(texts, rest.Like, rest.Unlike)
			}
		}
		if err := try(ctx, trials, dialog.Bot, sample(texts, len(texts))); err != nil {
			return err
		}
		for i, size := range shapes {
			var cases, lookAlikes, logged []float64
			for _, t := range trials[i*len(trials)/len(shapes):][:len(trials)/len(shapes)] {
				cases, lookAlikes, logged = append(cases, t.share(t.rest.Like)), append(lookAlikes, t.share(t.rest.Unlike)), append(logged, t.share(logs[c.replies]))
			}
			fmt.Printf("| %s | %s | %d + %d | %.0f%% | %.0f%% | %.1f, %.1f |\n", c.examples, c.replies, size.like, size.unlike,
				100*stat.Mean(cases, nil), 100*stat.Mean(lookAlikes, nil), 1000*stat.Mean(logged, nil), 1000*slices.Max(logged))
		}
	}
	return nil
}

func (t *trial) share(texts []string) (share float64) {
	for _, text := range texts {
		if t.found[text] {
			share += 1 / float64(len(texts))
		}
	}
	return share
}
