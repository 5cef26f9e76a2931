package model

import (
	"dialogeval/internal/model/fetch"
	"dialogeval/internal/model/graph"
)

// Spec describes a pretrained encoder.
type Spec struct {
	Repo fetch.Repo
	// Limit is the longest sequence that the model reads.
	Limit int

	shape         graph.Encoder
	prefix        string // of the names in the checkpoint
	firstPosition int    // RoBERTa counts positions from 2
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
)
