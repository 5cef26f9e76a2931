package link

import (
	"cmp"
	"slices"
)

// A neighbourhood holds the statements that are about the same entity as one sentence.
type neighbourhood struct {
	*memory
	anchoring
	// statements are the closest ones, and the newest.
	statements []*statement
	// context weighs the words and values by which the sentence names its entity.
	context map[string]float64
}

// The sizes of a neighbourhood.
const closestStatements, freshStatements, siblingLines = 32, 24, 6

// neighbours reads sentence i of the reply with its headings and, at half the weight, the lines beside it and the user's turn.
func (r Reply) neighbours(i int) neighbourhood {
	s := r.said.statements[i]
	near := neighbourhood{memory: r.memory, anchoring: r.anchoring(i), context: map[string]float64{}}
	var terms []string // in a fixed order, so that the sums are too
	weigh := func(s *statement, weight float64) {
		for _, term := range slices.Concat(s.words, s.keys) {
			if near.context[term] == 0 && len(r.postings[term]) > 0 {
				near.context[term], terms = weight*r.rarity(term), append(terms, term)
			}
		}
	}
	for above := s; above != nil; above = above.parent {
		weigh(above, 1)
	}
	for _, other := range r.companions(i) {
		weigh(other, 0.5)
	}
	for _, asked := range recent(r.turn[len(r.turn)-1].statements, 4) {
		weigh(asked, 0.5)
	}

	r.affinity = slices.Grow(r.affinity, len(r.statements)+1-len(r.affinity))[:len(r.statements)+1]
	for _, touched := range r.touched {
		r.affinity[touched.id] = 0
	}
	r.touched = r.touched[:0]
	for _, term := range terms {
		for _, other := range recent(r.postings[term], mostPostings) {
			if r.affinity[other.id] == 0 {
				r.touched = append(r.touched, other)
			}
			r.affinity[other.id] += near.context[term]
		}
	}
	slices.SortFunc(r.touched, func(a, b *statement) int { return cmp.Or(cmp.Compare(near.affinity(b), near.affinity(a)), b.id-a.id) })
	taken := map[string]int{}
	for _, other := range r.touched {
		if taken[group[other.source]]++; taken[group[other.source]] <= closestStatements/(1+3*count(group[other.source] != "record")) {
			near.statements = append(near.statements, other)
		}
	}
	add := func(statements []*statement) {
		for _, other := range statements {
			if !slices.Contains(near.statements, other) {
				near.statements = append(near.statements, other)
			}
		}
	}
	for _, m := range slices.Concat(recent(r.fresh, 4), r.turn, recent(r.replies, 1), recent(r.results, 1)) {
		add(recent(m.statements, freshStatements))
		add(recent(m.arguments, 4))
	}
	return near
}

// affinity is how much of the sentence's context a statement has, with the records and the call above it.
func (n neighbourhood) affinity(s *statement) (sum float64) {
	for ; s != nil; s = s.parent {
		if s.id < len(n.memory.affinity) {
			sum += n.memory.affinity[s.id]
		}
	}
	return sum
}

// affinityBeside leaves out what the value itself adds, so that its own record has no head start over a rival's.
func (n neighbourhood) affinityBeside(s *statement, v *value) float64 {
	sum := n.affinity(s)
	own := slices.Compact(slices.Sorted(slices.Values(slices.Concat(v.keys(), v.words))))
	for ; s != nil; s = s.parent {
		for _, term := range own {
			if s.has(term) {
				sum -= n.context[term]
			}
		}
	}
	return max(0, sum)
}
