package rule

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"dialogeval/internal/lang"
	"dialogeval/internal/model/tensor"
)

// Sentence is a sentence, or a whole message, as rules compare it.
type Sentence struct {
	Text string
	// Vector is whitened, so that what all service talk has in common counts for little. Its length is 1.
	Vector                []float32
	denies, asks, chinese bool
}

// NewSentence takes a text in normal form, and the tagger's vector of it.
func NewSentence(text string, meaning []float32, whitening tensor.Dense) Sentence {
	tokens := lang.Tokens(text)
	return Sentence{text, tensor.Unit(whitening.Apply(meaning)), lang.Denies(tokens), lang.Sentence{Tokens: tokens}.Asks(),
		slices.ContainsFunc(tokens, func(t lang.Token) bool { return t.Class == lang.Han })}
}

// The features of a sentence under a rule.
const (
	// Broad and Narrow are kernel regressions that give 1 at the examples and 0 at the counter-examples and far from both.
	Broad = iota
	Narrow
	// Nearest is the cosine with the nearest example, and Tightness that of the examples with one another.
	Nearest
	Tightness
	FewLike
	FewUnlike
	// The sentence differs from the examples by a negation, by being a question, or by its language.
	AddsDenial
	LacksDenial
	OtherMood
	OtherLanguage
	// A bot's sentences are more alike than users' requests, and a negation or a question more often turns their sense.
	OnReplies
	ReplyFewLike
	ReplyAddsDenial
	ReplyOtherMood
	Multilingual
	Bias
	FeatureCount
)

// Features are the inputs of the logistic model that train/rules fits.
type Features [FeatureCount]float32

// The noise that each regression allows its examples.
const broadNoise, narrowNoise = 1, 0.3

// Matcher is one rule's examples under one encoder.
type Matcher struct {
	examples []Sentence
	// likes counts the first of the examples. The rest are counter-examples.
	likes           int
	broad, narrow   []float64
	denying, asking float32
	fixed           Features
}

// NewMatcher needs one example or more.
func NewMatcher(like, unlike []Sentence, onReplies, multilingual bool) *Matcher {
	m := &Matcher{examples: slices.Concat(like, unlike), likes: len(like)}
	cosines := mat.NewSymDense(len(m.examples), nil)
	for i, a := range m.examples {
		for j, b := range m.examples[:i+1] {
			cosine := tensor.Dot(a.Vector, b.Vector)
			cosines.SetSym(i, j, float64(cosine))
			if j < i && i < m.likes {
				m.fixed[Tightness] += cosine / float32(m.likes*(m.likes-1)/2)
			}
		}
	}
	for _, example := range like {
		m.denying += bit(example.denies) / float32(m.likes)
		m.asking += bit(example.asks) / float32(m.likes)
	}
	m.broad, m.narrow = m.regress(cosines, 1, broadNoise), m.regress(cosines, 2, narrowNoise)
	m.fixed[FewLike], m.fixed[FewUnlike] = 1/float32(len(like)), 1/float32(1+len(unlike))
	m.fixed[OnReplies], m.fixed[Multilingual], m.fixed[Bias] = bit(onReplies), bit(multilingual), 1
	return m
}

// regress gives each example's weight under the kernel that is a power of the cosine.
func (m *Matcher) regress(cosines *mat.SymDense, power, noise float64) []float64 {
	n := len(m.examples)
	kernel, targets := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i := range n {
		for j := range i {
			kernel.SetSym(i, j, math.Pow(cosines.At(i, j), power))
		}
		kernel.SetSym(i, i, 1+noise)
		targets.SetVec(i, float64(bit(i < m.likes)))
	}
	var factors mat.Cholesky
	if !factors.Factorize(kernel) || factors.SolveVecTo(targets, targets) != nil {
		panic("rule: a kernel with noise on its diagonal is not positive definite")
	}
	// The solver's last digits depend on where its data lie in memory.
	weights := targets.RawVector().Data
	for i, w := range weights {
		weights[i] = math.Round(w*1e6) / 1e6
	}
	return weights
}

// Comparison is how a sentence stands to a rule's examples.
type Comparison struct {
	Features
	// Example is the nearest of those that break the rule.
	Example *Sentence
	// Excused is true if a counter-example is nearer still, and Quoted if the sentence is the example itself.
	Excused, Quoted bool
}

// Compare is safe for concurrent use.
func (m *Matcher) Compare(s Sentence) Comparison {
	c := Comparison{Features: m.fixed}
	var broad, narrow float64
	for i := range m.examples {
		cosine := tensor.Dot(s.Vector, m.examples[i].Vector)
		broad += m.broad[i] * float64(cosine)
		narrow += m.narrow[i] * float64(cosine*cosine)
		if nearer := i == 0 || cosine > c.Features[Nearest]; nearer && i < m.likes {
			c.Features[Nearest], c.Example = cosine, &m.examples[i]
		} else if nearer {
			c.Excused = true
		}
	}
	c.Quoted = s.Text == c.Example.Text
	c.Features[Broad], c.Features[Narrow] = float32(broad), float32(narrow)
	c.Features[AddsDenial], c.Features[LacksDenial] = bit(s.denies)*(1-m.denying), bit(!s.denies)*m.denying
	c.Features[OtherMood] = max(bit(s.asks)-m.asking, m.asking-bit(s.asks))
	c.Features[OtherLanguage] = bit(s.chinese != c.Example.chinese)
	onReplies := c.Features[OnReplies]
	c.Features[ReplyFewLike] = onReplies * c.Features[FewLike]
	c.Features[ReplyAddsDenial], c.Features[ReplyOtherMood] = onReplies*c.Features[AddsDenial], onReplies*c.Features[OtherMood]
	return c
}

// Logit is the model's opinion alone.
func (f *Features) Logit(weights []float32) float64 { return float64(tensor.Dot(f[:], weights)) }

// Confidence is that of the model, apart from the two cases in which a team can count on the answer.
func (c *Comparison) Confidence(weights []float32) float64 {
	switch {
	case c.Quoted:
		return 1
	case c.Excused:
		return 0
	}
	return tensor.Round(tensor.Sigmoid(c.Logit(weights)))
}

func bit(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
