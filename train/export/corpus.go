package main

import (
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/model"
	"dialogeval/internal/model/tokenizer"
	"dialogeval/internal/score/tagger"
	"dialogeval/nli"
	"dialogeval/pipeline/dialog"
)

// corpus is all that the models learn from.
type corpus struct {
	trees  []tree
	pairs  []pair
	public *library
	// labels is the folder of the labels on public and on written logs.
	labels string
}

// origin says where an example is from. The fitting draws a set share of each batch from each source.
type origin struct {
	Source string `json:"source"`
	Lang   string `json:"lang"`
	// HeldOut examples can be kept from the fitting, to measure it.
	HeldOut bool `json:"held_out"`
}

// tree is a dialog with other replies branching off it.
type tree struct {
	origin
	solved *bool
	nodes  []node
}

type node struct {
	dialog.Message
	// parent is the index of the message before, or -1.
	parent      int
	alternative bool
	// levels are the anger levels that the labels allow; none means unknown.
	levels []int
	// labels are by the names in the tagger package; an absent one is unknown.
	labels map[string]float64
	// evidence is the index of the message that proves a tie.
	evidence map[string]int
}

// input is nil for a message that the tagger skips.
func (n node) input() *tagger.Input { return tagger.Prepare(n.Message, lang.Read(n.Text)) }

// path gives the indexes of a node's history and of itself, in order.
func (t tree) path(i int) []int {
	var path []int
	for ; i >= 0; i = t.nodes[i].parent {
		path = append(path, i)
	}
	slices.Reverse(path)
	return path
}

// dialogTo gives the messages on a node's path.
func (t tree) dialogTo(i int) (messages []dialog.Message) {
	for _, index := range t.path(i) {
		messages = append(messages, t.nodes[index].Message)
	}
	return messages
}

// pair is an example of NLI. Its allowed classes are a part of "CEN".
type pair struct {
	origin
	texts   nli.Pair
	allowed string
}

// pairTokens is the longest example of a verifier or a reranker.
const pairTokens = 160

type exampleSource func(model.Spec, *tokenizer.Tokenizer) []any

func (c *corpus) taggerExamples(wanted func(lang string) bool) exampleSource {
	type message struct {
		*tagger.Input
		Chunks      []model.Chunk      `json:"chunks,omitempty"`
		Role        dialog.Role        `json:"role"`
		Said        string             `json:"text"`
		Parent      int                `json:"parent"`
		Alternative bool               `json:"alternative"`
		Levels      []int              `json:"levels"`
		Labels      map[string]float64 `json:"labels"`
		Evidence    map[string]int     `json:"evidence"`
	}
	type example struct {
		origin
		Solved   *bool     `json:"solved"`
		Messages []message `json:"messages"`
	}
	return func(_ model.Spec, t *tokenizer.Tokenizer) (examples []any) {
		chunker := model.NewChunker(t)
		for _, tree := range c.trees {
			if !wanted(tree.Lang) {
				continue
			}
			e := example{origin: tree.origin, Solved: tree.solved}
			for _, n := range tree.nodes {
				in, chunks := n.input(), []model.Chunk(nil)
				for i := 0; in != nil && i < len(in.Parts); i++ {
					chunks = append(chunks, chunker.Cut(in.Parts[i])...)
				}
				e.Messages = append(e.Messages, message{in, chunks, n.Role, n.Text, n.parent, n.alternative, n.levels, n.labels, n.evidence})
			}
			examples = append(examples, e)
		}
		return examples
	}
}

// faultMeansAnswered lists the sources that teach the rerankers. In a re-ask the two texts answer each other, and in an off-topic reply they do not.
var faultMeansAnswered = map[string]bool{"questions": true, "re-ask": true, "answers": false, "off-topic": false, "turns": false}

// pairExamples gives those of a verifier or of a reranker.
func (c *corpus) pairExamples(wanted func(lang string) bool, reranker bool) exampleSource {
	type example struct {
		origin
		Texts    nli.Pair `json:"texts"`
		IDs      []int32  `json:"ids"`
		Allowed  string   `json:"allowed"`
		Answered bool     `json:"answered"`
	}
	return func(spec model.Spec, t *tokenizer.Tokenizer) (examples []any) {
		for _, p := range c.pairs {
			if answered, reranked := faultMeansAnswered[p.Source]; wanted(p.Lang) && reranked == reranker {
				ids := spec.Pair(t, p.texts.Premise, p.texts.Hypothesis, pairTokens)
				examples = append(examples, example{p.origin, p.texts, ids, p.allowed, answered == (p.allowed == "C")})
			}
		}
		return examples
	}
}

// none labels each name as absent.
func none(names ...string) map[string]float64 {
	labels := map[string]float64{}
	for _, name := range names {
		labels[name] = 0
	}
	return labels
}

var (
	userLabels  = slices.Concat(tagger.TagNames[:tagger.Sorry], tagger.RiskNames[:])
	botLabels   = tagger.TagNames[tagger.Sorry:]
	replyLabels = slices.Concat(tagger.JudgementNames[:tagger.Relevant], tagger.TieNames[:])
)

const contradiction = "!contradiction"
