// Package wording is a second opinion on a message's tags and anger: a linear model over its runs of
// characters. The reader knows paraphrases and blurs single words; this errs the other way.
package wording

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"dialogeval/internal/model/tensor"
	"dialogeval/internal/score/tagger"
	"dialogeval/pipeline/dialog"
)

// Buckets is the number of hashed features.
const Buckets = 1 << 17

// The rows of the weights after the tags': risk of any kind, and anger as a share of the highest level.
const (
	RiskRow = len(tagger.TagNames) + iota
	AngerRow
	Rows
)

// rarity is added to the log-odds, since both models learn from rare tags to be shy:
// their best threshold lies near 0.35, not 0.5. Threats, rudeness and risk, which prefers recall, get more.
const rarity, greatRarity = 0.6, 1.0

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

// Head keeps each bucket's weights together, so that a feature costs one read from memory.
type Head struct {
	byBucket tensor.Matrix
	bias     []float32
}

// NewHead takes a layer with Rows rows of weights.
func NewHead(layer tensor.Linear) Head { return Head{layer.Weight.Transposed(), layer.Bias} }

func (h Head) logits(s string) (logits [Rows]float64) {
	buckets, value := Features(s)
	var sums [Rows]float32
	for _, bucket := range buckets {
		tensor.AddScaled(sums[:], h.byBucket.Row(int(bucket)), 1)
	}
	for row, sum := range sums {
		logits[row] = float64(sum)*value + float64(h.bias[row])
	}
	return logits
}

// Apply averages the head's log-odds with the reader's.
func (h Head) Apply(role dialog.Role, reading *tagger.Reading) {
	pool := func(p *float64, logit, lift float64) { *p = tensor.Sigmoid((tensor.Logit(*p)+logit)/2 + lift) }
	logits := h.logits(reading.Text)
	for tag := range tagger.Tag(len(reading.Tags)) {
		lift := rarity
		if tag == tagger.Threat || tag == tagger.Rude {
			lift = greatRarity
		}
		if tag.Speaker() == role {
			pool(&reading.Tags[tag], logits[tag], lift)
		}
	}
	if role != dialog.User {
		return
	}
	lean(reading.Levels, (tagger.Levels-1)*tensor.Sigmoid(logits[AngerRow]))
	risk := logits[RiskRow]
	for _, passage := range passages(reading.Text) {
		risk = max(risk, h.logits(passage)[RiskRow])
	}
	for kind := range reading.Risks {
		pool(&reading.Risks[kind], risk, greatRarity)
	}
}

// lean shifts the reader's probabilities of the levels towards one, the more the less sure the reader is.
func lean(levels []float64, towards float64) {
	const trust, spread = 0.75, 1.5
	total := 0.0
	for level, p := range levels {
		distance := (float64(level) - towards) / spread
		levels[level] = math.Pow(p, trust) * math.Exp(-distance*distance/2)
		total += levels[level]
	}
	for level := range levels {
		levels[level] /= total
	}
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
