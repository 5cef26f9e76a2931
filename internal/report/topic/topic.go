// Package topic groups the requests of dialogs by their stored vectors, and names the groups. It loads no model.
//
// Requests fall into many small cells, and a topic is a few cells that are alike. A caller can count
// by cell first, and then have the cells in which something happened made a topic of their own.
package topic

import (
	"cmp"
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
	Cells   []int  `json:"-"`
}

// Tree is the cells of both encoders, numbered from 0. Its zero value has none.
type Tree struct {
	// Branches are the sets of cells that could be a topic. Of any two, one holds the other or they share nothing.
	Branches [][]int
	spaces   []space
}

// space is the requests of one encoder. Its cells are numbered from first.
type space struct {
	prefix  string
	points  [][]float32
	mean    []float32
	texts   []string
	first   int
	cells   []cell
	centres [][]float32
	topics  [][]int
}

// Fit divides a sample. The same requests in the same order give the same tree.
func Fit(sample []Request) (tree Tree) {
	first := 0
	// Each encoder has a space of its own, however many languages it reads.
	for _, prefix := range []string{lang.English, lang.Chinese} {
		own := space{prefix: prefix, first: first}
		for _, r := range sample {
			if own.reads(r) {
				own.points, own.texts = append(own.points, unit(store.UnpackVector(r.Vector))), append(own.texts, r.Text)
			}
		}
		if len(own.points) == 0 {
			continue
		}
		own.mean = meanOf(own.points)
		var centred [][]float32
		for _, point := range own.points {
			centred = append(centred, less(point, own.mean))
		}
		own.cells = divide(centred)
		for _, c := range own.cells {
			own.centres = append(own.centres, c.centre)
		}
		topics, branches := join(own.points, centred, own.cells)
		own.topics, first = shifted(topics, first), first+len(own.cells)
		tree.spaces, tree.Branches = append(tree.spaces, own), append(tree.Branches, shifted(branches, own.first)...)
	}
	return tree
}

func (s *space) reads(r Request) bool {
	return store.Multilingual(r.Lang) == store.Multilingual(s.prefix) && len(r.Vector) > 0 && (s.points == nil || 2*len(r.Vector) == len(s.points[0]))
}

func shifted(groups [][]int, by int) [][]int {
	out := make([][]int, len(groups))
	for i, cells := range groups {
		for _, c := range cells {
			out[i] = append(out[i], c+by)
		}
	}
	return out
}

// NoCell is the cell of a request that has no vector that the tree can read.
const NoCell = -1

// CellOf gives the cell of any request.
func (t Tree) CellOf(r Request) int {
	for _, own := range t.spaces {
		if own.reads(r) {
			return own.first + nearest(own.centres, less(unit(store.UnpackVector(r.Vector)), own.mean))
		}
	}
	return NoCell
}

// Topics puts each cell into one topic. Each of apart, which are branches that share no cell, is a topic as it stands.
func (t Tree) Topics(apart [][]int) (topics []Topic) {
	taken := slices.Concat(apart...)
	for _, own := range t.spaces {
		groups := slices.DeleteFunc(slices.Clone(apart), func(cells []int) bool { return cells[0] < own.first || cells[0] >= own.first+len(own.cells) })
		for _, cells := range own.topics {
			if cells = slices.DeleteFunc(slices.Clone(cells), func(c int) bool { return slices.Contains(taken, c) }); len(cells) > 0 {
				groups = append(groups, cells)
			}
		}
		slices.SortStableFunc(groups, func(a, b []int) int { return len(own.members(b)) - len(own.members(a)) })
		names := newNamer(own.texts)
		for i, cells := range groups {
			id, members := fmt.Sprintf("%s-%d", own.prefix, i+1), own.members(cells)
			topics = append(topics, Topic{id, cmp.Or(names.name(members), id), own.typical(members), cells})
		}
	}
	return topics
}

func (s *space) members(cells []int) (members []int) {
	for _, c := range cells {
		members = append(members, s.cells[c-s.first].members...)
	}
	return members
}

func (s *space) typical(members []int) (text string) {
	centre, best := unit(sum(s.points, members)), float32(-2)
	for _, i := range members {
		if cosine := dot(s.points[i], centre); s.texts[i] != "" && cosine > best {
			best, text = cosine, s.texts[i]
		}
	}
	return text
}
