package model

import (
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/graph"
	"dialogeval/internal/model/tokenizer"
)

// Spec describes a pretrained encoder.
type Spec struct {
	Repo fetch.Repo
	// Limit is the longest sequence that the model reads.
	Limit int
	// Separator is the token after which BERT adds its second token type. It is 0 for a model that reads one type.
	Separator int32

	queryFirst    bool        // a reranker reads the hypothesis first, as its query
	vocabulary    *fetch.Repo // whose tokenizer it uses, if not its own
	shape         graph.Encoder
	prefix        string // of the names in the checkpoint
	firstPosition int    // RoBERTa counts positions from 2
}

// Pair is the sequence of a premise and a hypothesis, in the order that the model reads.
func (s Spec) Pair(t *tokenizer.Tokenizer, premise, hypothesis string, limit int) []int32 {
	if s.queryFirst {
		return t.Pair(hypothesis, premise, limit)
	}
	return t.Pair(premise, hypothesis, limit)
}

// The pretrained encoders. Their outliers are the channels whose peak over a few dozen
// messages is several times the median channel's; most of them peak on the first token.
var (
	English = Spec{Repo: fetch.English, Limit: 256, shape: graph.Encoder{
		Layers: 6, Heads: 12, Epsilon: 1e-12,
		StateOutliers: graph.Outliers{63: 3, 99: 7, 157: 3, 223: 5, 338: 3},
		WideOutliers:  map[int]graph.Outliers{0: {856: 5}, 1: {607: 5}, 2: {218: 5, 1004: 5}, 3: {358: 5}},
	}}
	Multilingual = Spec{Repo: fetch.Multilingual, Limit: 128, shape: graph.Encoder{
		Layers: 12, Heads: 12, Epsilon: 1e-12,
		StateOutliers: graph.Outliers{15: 3, 35: 3, 62: 2, 87: 2, 321: 2, 351: 2},
	}}
	EnglishNLI = Spec{Repo: fetch.EnglishNLI, Limit: 512, prefix: "roberta.", firstPosition: 2, shape: graph.Encoder{
		Layers: 6, Heads: 12, Epsilon: 1e-5,
	}}
	EnglishReranker      = Spec{Repo: fetch.EnglishReranker, Limit: 160, Separator: 102, queryFirst: true, vocabulary: &fetch.English, prefix: "bert.", shape: English.shape}
	MultilingualReranker = Spec{Repo: fetch.MultilingualReranker, Limit: 160, queryFirst: true, vocabulary: &fetch.Multilingual, prefix: "roberta.", firstPosition: 2, shape: graph.Encoder{
		Layers: 12, Heads: 12, Epsilon: 1e-5,
		StateOutliers: graph.Outliers{16: 3, 113: 3, 185: 7, 197: 7, 287: 2, 376: 3, 380: 2},
		WideOutliers:  map[int]graph.Outliers{0: {1026: 3}, 4: {116: 3, 815: 3}, 5: {957: 5, 1189: 3}, 7: {407: 3}},
	}}
)
