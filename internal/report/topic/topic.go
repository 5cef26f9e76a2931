// Package topic groups the requests of dialogs by their stored vectors, and names the groups. It loads no model.
package topic

import (
	"fmt"
	"slices"

	"dialogeval/internal/lang"
	"dialogeval/internal/run/store"
)

// SampleSize is the most requests of one encoder that Fit needs. More cost time, and hardly change the topics.
const SampleSize = 10_000

// Request is what a dialog's user came for.
type Request struct {
	// Lang is the dialog's, and tells the encoder. Vector is as the run stores it.
	Lang   string
	Vector []byte
	// Text is empty if it may not be quoted.
	Text string
}

// Topic is a kind of request.
type Topic struct {
	// ID is "en-" or, for Chinese and all other languages, "zh-", and a rank by size. It holds within one report.
	ID string `json:"topic"`
	// Name is its telling words, and Typical the request nearest to its centre.
	Name    string `json:"name"`
	Typical string `json:"typical_request"`
}

// Set is the topics of both encoders. Its zero value has none.
type Set struct {
	Topics []Topic
	spaces []space
}

// space is the topics of one encoder, which begin at first in Set.Topics.
type space struct {
	multilingual bool
	first        int
	centres      [][]float32
}

// Fit finds the topics of a sample. The same requests in the same order give the same topics.
func Fit(sample []Request) Set {
	var set Set
	for _, prefix := range lang.Languages {
		own := space{multilingual: store.Multilingual(prefix), first: len(set.Topics)}
		var points [][]float32
		var texts []string
		for _, r := range sample {
			if store.Multilingual(r.Lang) == own.multilingual && len(r.Vector) > 0 && (len(points) == 0 || 2*len(r.Vector) == len(points[0])) {
				points, texts = append(points, unit(store.UnpackVector(r.Vector))), append(texts, r.Text)
			}
		}
		if len(points) == 0 {
			continue
		}
		clusters, names := cluster(points), newNamer(texts)
		slices.SortStableFunc(clusters, func(a, b group) int { return len(b.members) - len(a.members) })
		for i, c := range clusters {
			topic := Topic{ID: fmt.Sprintf("%s-%d", prefix, i+1), Name: names.name(c.members), Typical: typical(c, points, texts)}
			if topic.Name == "" {
				topic.Name = topic.ID
			}
			set.Topics, own.centres = append(set.Topics, topic), append(own.centres, c.centre)
		}
		set.spaces = append(set.spaces, own)
	}
	return set
}

// Of gives the topic of a request, or nil if it has no vector that the set can read.
func (s Set) Of(r Request) *Topic {
	for _, own := range s.spaces {
		if own.multilingual == store.Multilingual(r.Lang) && 2*len(r.Vector) == len(own.centres[0]) {
			return &s.Topics[own.first+nearest(own.centres, unit(store.UnpackVector(r.Vector)))]
		}
	}
	return nil
}

func typical(c group, points [][]float32, texts []string) (text string) {
	best := float32(-2)
	for _, i := range c.members {
		if cosine := dot(points[i], c.centre); texts[i] != "" && cosine > best {
			best, text = cosine, texts[i]
		}
	}
	return text
}
