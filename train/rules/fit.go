package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"gonum.org/v1/gonum/floats"

	"dialogeval/internal/atomicfile"
	"dialogeval/internal/lang"
	"dialogeval/internal/score/rule"
)

var (
	intentShapes = []shape{{1, 0}, {2, 1}, {3, 0}, {4, 4}, {8, 0}, {8, 16}, {16, 8}}
	replyShapes  = []shape{{1, 0}, {1, 1}, {2, 1}, {3, 0}, {3, 2}, {6, 3}}
)

const (
	// ordinaryPerCase is how many ordinary sentences of a bot's are taken to come with each that breaks a rule.
	ordinaryPerCase = 300
	// lookAlikesPerCase is how many only resemble it.
	lookAlikesPerCase = 3
	// From enough examples a rule on users' messages aims at the best F1. In every other, precision counts double.
	enough = 8
	// screenKeeps is the share of the matches that the screen must pass when each stands among other sentences.
	screenKeeps = 0.9
)

// episode is one rule, drawn at random, with the cases that test it. Its positives weigh 1 in all.
type episode struct {
	size   shape
	points []point
	// excused is the weight of the positives that a counter-example is nearest to.
	excused float64
	// share is the episode's weight. Rules on replies, on banking77 and on multidogo each have the same in all.
	share float64
}

// add keeps the likeliest of the negatives, and a sample of the rest.
func (e *episode) add(m *rule.Matcher, cases []rule.Sentence, positive bool, total float64) {
	const likeliest, stride = 60, 60
	var points []point
	for _, s := range cases {
		if c, weight := m.Compare(s), total/float64(len(cases)); !c.Excused {
			points = append(points, point{widened(c.Features[:]), positive, weight})
		} else if positive {
			e.excused += weight
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(b.inputs[rule.Broad], a.inputs[rule.Broad]) })
	for i, p := range points {
		if !positive && i >= likeliest {
			if p.weight *= stride; i%stride != stride/2 {
				continue
			}
		}
		e.points = append(e.points, p)
	}
}

func fit(ctx context.Context, from *sources, path string) error {
	replies, users := map[string][]string{}, map[string][]string{}
	for _, language := range lang.Languages {
		replies[language], users[language] = sample(sentencesOf(from.writtenBy("B", language)), 3000), sample(from.writtenBy("U", language), 1500)
	}
	pools, kinds := from.pools(), from.kinds("fit.yaml")
	if from.err != nil {
		return from.err
	}
	out := &output{views: map[string]safetensors.TensorView{}}
	ordinary := slices.Concat(replies[lang.English], users[lang.English])
	english, err := newSpace(ctx, false, ordinary, out)
	if err != nil {
		return err
	}
	multilingual, err := newSpace(ctx, true, slices.Concat(replies[lang.Chinese], users[lang.Chinese], sample(ordinary, len(ordinary)/3)), out)
	if err != nil {
		return err
	}
	groups := intentEpisodes(ctx, english, pools)
	groups["replies"] = replyEpisodes(ctx, map[string]*space{lang.English: english, lang.Chinese: multilingual}, kinds, replies)
	weights, err := fitWeights(groups)
	if err != nil {
		return err
	}
	screen := fitScreen(ctx, english, pools, sentencesOf(users[lang.English]), weights)
	fmt.Printf("weights %.2f\nscreen %.2f\n", weights, screen)
	out.add("weights", safetensors.F32, weights, uint64(len(weights)))
	out.add("screen", safetensors.F32, []float32{float32(screen)}, 1)
	content, err := out.bytes()
	if err = errors.Join(err, english.err, multilingual.err); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, content)
}

// fittedTexts leaves out every message of a reported intent.
func (p *pool) fittedTexts() []string {
	return slices.DeleteFunc(p.texts(), func(text string) bool { return slices.Contains(p.reported, p.intentOf[text]) })
}

func intentEpisodes(ctx context.Context, s *space, pools []*pool) map[string][]episode {
	bySet := map[string][]episode{}
	for _, p := range pools {
		texts := p.fittedTexts()
		for _, intent := range p.fitted {
			all := p.split(texts, intent)
			for _, size := range intentShapes {
				if len(all.Like) < 2*size.like {
					continue
				}
				examples, rest := all.draw(size, len(bySet[p.set]))
				m, e := s.matcher(ctx, examples, false), episode{size: size}
				e.add(m, s.encode(ctx, rest.Like), true, 1)
				e.add(m, s.encode(ctx, rest.Unlike), false, float64(len(all.Unlike))/float64(len(all.Like)))
				bySet[p.set] = append(bySet[p.set], e)
			}
		}
	}
	return bySet
}

func replyEpisodes(ctx context.Context, spaces map[string]*space, kinds map[string]kind, ordinary map[string][]string) (episodes []episode) {
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		for _, c := range crossings {
			for salt, size := range slices.Repeat(replyShapes, 2) {
				s := spaces[c.replies]
				examples, rest := kinds[name].drawAcross(c, size, salt)
				m, e := s.matcher(ctx, examples, true), episode{size: size}
				e.add(m, s.encode(ctx, rest.Like), true, 1)
				e.add(m, s.encode(ctx, rest.Unlike), false, lookAlikesPerCase)
				e.add(m, s.encode(ctx, ordinary[c.replies]), false, ordinaryPerCase)
				episodes = append(episodes, e)
			}
		}
	}
	return episodes
}

// fitWeights fits the model, and then shifts it so that a confidence of one half is the best threshold.
func fitWeights(groups map[string][]episode) ([]float32, error) {
	var episodes []episode
	var points []point
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		for _, e := range groups[name] {
			e.share = 1 / float64(len(groups[name]))
			for _, p := range e.points {
				points = append(points, point{p.inputs, p.positive, p.weight * e.share})
			}
			episodes = append(episodes, e)
		}
	}
	weights, err := fitLogistic(points, 1e-3)
	if err != nil {
		return nil, err
	}
	best := meanF(episodes, weights)
	for improved := true; improved; {
		improved = false
		for _, feature := range []int{rule.Bias, rule.FewLike, rule.FewUnlike, rule.OnReplies, rule.ReplyFewLike, rule.ReplyAddsDenial, rule.Multilingual, rule.OtherLanguage} {
			for _, step := range []float64{0.5, -0.5, 0.1, -0.1} {
				tried := slices.Clone(weights)
				tried[feature] += step
				if f := meanF(episodes, tried); f > best {
					weights, best, improved = tried, f, true
				}
			}
		}
	}
	narrowed := make([]float32, len(weights))
	for i, w := range weights {
		narrowed[i] = float32(w)
	}
	return narrowed, nil
}

func meanF(episodes []episode, weights []float64) (mean float64) {
	for _, e := range episodes {
		c, beta := counts{misses: e.excused}, 0.5
		for _, p := range e.points {
			c.add(p.positive, floats.Dot(weights, p.inputs) >= 0, p.weight)
		}
		if e.size.like >= enough {
			beta = 1
		}
		mean += e.share * c.f(beta)
	}
	return mean
}

// fitScreen buries messages that match among ordinary sentences, and sees how low the logit of the whole falls.
func fitScreen(ctx context.Context, s *space, pools []*pool, ordinary []string, weights []float32) float64 {
	var logits []float64
	for _, p := range pools {
		texts := p.fittedTexts()
		for _, intent := range p.fitted {
			examples, rest := p.split(texts, intent).draw(shape{4, 4}, 0)
			m := s.matcher(ctx, examples, false)
			var buried []string
			for i, alone := range s.encode(ctx, rest.Like) {
				if c := m.Compare(alone); c.Confidence(weights) >= 0.5 && len(buried) < 10 {
					others := sample(ordinary[:300], 1+i%(rule.ScreenedSentences-1), alone.Text)
					buried = append(buried, strings.Join(slices.Insert(others, i%2, alone.Text), "\n"))
				}
			}
			for _, whole := range s.encode(ctx, buried) {
				c := m.Compare(whole)
				logits = append(logits, c.Logit(weights))
			}
		}
	}
	slices.Sort(logits)
	return logits[int((1-screenKeeps)*float64(len(logits)))]
}
