package simcheck

import (
	"cmp"
	"hash/crc32"
	"math"
	"slices"

	"dialogeval/internal/rank"
	"dialogeval/internal/run/store"
)

const (
	// styleDialogs bounds the dialogs of one side that the classifier reads.
	styleDialogs = 2000
	folds        = 5
	longestGram  = 3
)

// Classifier says how well character n-grams tell two sets of messages apart: 0.5 is not at all.
// They also tell two real corpora apart, by topic alone, so it is never a check.
type Classifier struct {
	AUC *float64 `json:"auc"`
	// RealAgainstReal is the same for the first real run against the others or, with one, for its two halves.
	RealAgainstReal *float64 `json:"real_against_real_auc"`
	RealSplit       string   `json:"real_split"`
}

// styleText is the user's side of one dialog.
type styleText struct {
	source, position int
	// fold follows from the first message, so that dialogs with one opening are never on both sides of a split.
	fold     int
	messages []string
}

func (c *corpus) addTexts(source int, d store.Dialog, positions []int) {
	c.texts.offer(d.Session.SessionKey, styleDialogs, func() styleText {
		t := styleText{source: source, position: c.dialogs}
		for _, i := range positions {
			if typed := unmasked(d.Messages[i].Text); typed != "" {
				t.messages = append(t.messages, typed)
			}
		}
		t.fold = int(crc32.ChecksumIEEE([]byte(d.Messages[positions[0]].Text)) % folds)
		return t
	})
}

func classify(simulated, actual []styleText) *Classifier {
	c := &Classifier{AUC: separate(simulated, actual), RealSplit: "runs"}
	slices.SortFunc(actual, func(a, b styleText) int { return cmp.Compare(a.position, b.position) })
	split := slices.IndexFunc(actual, func(t styleText) bool { return t.source != actual[0].source })
	if split < 0 {
		split, c.RealSplit = len(actual)/2, "halves"
	}
	c.RealAgainstReal = separate(actual[:split], actual[split:])
	return c
}

// separate is the cross-validated AUC of naive Bayes, or nil if a side has too few messages.
func separate(first, second []styleText) *float64 {
	var sum, pairs float64
	tested := [2]int{}
	for fold := range folds {
		var models [2]gramCounts
		var held [2][]string
		for side, texts := range [][]styleText{first, second} {
			models[side].counts = map[string]float64{}
			for _, t := range texts {
				if t.fold == fold {
					held[side] = append(held[side], t.messages...)
				} else {
					models[side].learn(t.messages)
				}
			}
		}
		if len(held[0]) == 0 || len(held[1]) == 0 || models[0].total == 0 || models[1].total == 0 {
			continue
		}
		var scores [2][]float64
		for side, messages := range held {
			tested[side] += len(messages)
			for _, message := range messages {
				scores[side] = append(scores[side], logOdds(models, message))
			}
		}
		weight := float64(len(held[0]) * len(held[1]))
		sum, pairs = sum+weight*rank.AUC(scores[0], scores[1]), pairs+weight
	}
	if min(tested[0], tested[1]) < minMessages {
		return nil
	}
	return rounded(sum / pairs)
}

type gramCounts struct {
	counts map[string]float64
	total  float64
}

func (g *gramCounts) learn(messages []string) {
	for _, message := range messages {
		for _, gram := range grams(message) {
			g.counts[gram]++
			g.total++
		}
	}
}

// logOdds is a mean over the grams, and smooths each side in proportion to its size, so that neither length nor size decides.
func logOdds(models [2]gramCounts, message string) float64 {
	floor, all, sum := 1/(models[0].total+models[1].total), grams(message), 0.0
	for _, gram := range all {
		sum += math.Log((models[0].counts[gram]/models[0].total + floor) / (models[1].counts[gram]/models[1].total + floor))
	}
	return sum / float64(len(all))
}

func grams(message string) (all []string) {
	const longestMessage = 300
	runes := []rune("\n" + message + "\n")
	runes = runes[:min(len(runes), longestMessage)]
	for i := range runes {
		for n := 1; n <= longestGram && i+n <= len(runes); n++ {
			all = append(all, string(runes[i:i+n]))
		}
	}
	return all
}
