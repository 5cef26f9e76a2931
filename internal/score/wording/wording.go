// Package wording is a second opinion on a message's tags and anger: a linear model over its runs of
// characters.
package wording

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/model/weights"
	"dialogeval/internal/score/tagger"
)

// Buckets is the number of hashed features.
const Buckets = 1 << 17

// The rows of the weights after the tags': risk of any kind, anger as a share of the highest level, and that level itself.
const (
	RiskRow = len(tagger.TagNames) + iota
	AngerRow
	DespairRow
	Rows
)

// Features gives the distinct buckets of a text, and the value of each, which makes their length 1.
func Features(s string) (buckets []int32, value float64) {
	runes := []rune(" " + strings.Join(strings.Fields(strings.ToLower(width.Fold.String(s))), " ") + " ")
	for start, first := range runes {
		shortest, longest := 3, 6
		if first > unicode.MaxASCII {
			shortest, longest = 1, 3
		}
		hash := uint32(2166136261) // FNV-1a, over whole characters
		for n, r := range runes[start:min(len(runes), start+longest)] {
			if hash = (hash ^ uint32(r)) * 16777619; n+1 >= shortest {
				buckets = append(buckets, int32((hash^hash>>15)%Buckets))
			}
		}
	}
	slices.Sort(buckets)
	buckets = slices.Compact(buckets)
	return buckets, 1 / math.Sqrt(float64(max(1, len(buckets))))
}

// head keeps each bucket's weights together, so that a feature costs one read from memory.
var head = sync.OnceValue(func() tensor.Linear {
	layer := weights.Wording().Linear("head")
	return tensor.Linear{Weight: layer.Weight.Transposed(), Bias: layer.Bias}
})

// Logits gives the log-odds of each row.
func Logits(s string) (logits [Rows]float64) {
	buckets, value := Features(s)
	var sums [Rows]float32
	for _, bucket := range buckets {
		tensor.AddScaled(sums[:], head().Weight.Row(int(bucket)), 1)
	}
	for row, sum := range sums {
		logits[row] = float64(sum)*value + float64(head().Bias[row])
	}
	return logits
}

// Risk gives the log-odds of a risk in the text, or in its riskiest passage.
func Risk(s string) float64 {
	risk := Logits(s)[RiskRow]
	for _, passage := range passages(s) {
		risk = max(risk, Logits(passage)[RiskRow])
	}
	return risk
}

// passages cuts a rant at its clauses, so that the rest does not drown one line.
func passages(s string) (cut []string) {
	const shortest, longest = 50, 150 // bytes
	if len(s) <= longest {
		return nil
	}
	start := 0
	for at, r := range s {
		if length := at - start; length >= longest || length >= shortest && strings.ContainsRune(",.!?;\n，。！？；", r) {
			cut, start = append(cut, s[start:at]), at
		}
	}
	return append(cut, s[min(start, len(s)-shortest):])
}
