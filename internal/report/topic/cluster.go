package topic

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
)

// These were chosen on clinc150, bitext and every second intent of banking77.
const (
	// The points are first cut into groupsPerRoot times the root of their number, within the next two limits.
	groupsPerRoot, mostGroups, pointsPerGroup = 4, 200, 4
	// Two groups are one topic if their requests are as alike across them as this share of how alike they are within.
	// A lower share gives fewer topics, but mixes requests such as a card's fee and a transfer's, of which only one may fail.
	sameTopic = 0.87
	// leastAlike stands in for the likeness within a group of unrelated requests.
	leastAlike = 0.05
	// A smaller group is shared out among the others.
	fewestMembers = 3

	roughRounds, finalRounds = 8, 3
)

// group is some points, by their indexes, and their direction.
type group struct {
	centre  []float32
	members []int
}

// cluster cuts unit vectors into too many groups by spherical k-means, and joins those that are one topic. That chooses their number.
func cluster(points [][]float32) []group {
	count := max(1, min(int(groupsPerRoot*math.Sqrt(float64(len(points)))), mostGroups, len(points)/pointsPerGroup))
	rough := refine(points, seeds(points, count), roughRounds)
	return refine(points, join(points, rough), finalRounds)
}

// seeds picks points that lie far apart, as k-means++ does. It gives fewer if the rest are copies of those.
func seeds(points [][]float32, count int) [][]float32 {
	const copyDistance = 1e-4
	random := rand.New(rand.NewPCG(1, 1))
	chosen, weights := [][]float32{points[0]}, slices.Repeat([]float64{math.Inf(1)}, len(points))
	for len(chosen) < count {
		// Of waiting times at rates in proportion to the weights, the shortest is a draw by those weights.
		next, soonest := -1, math.Inf(1)
		for i, point := range points {
			distance := float64(1 - dot(point, chosen[len(chosen)-1]))
			weights[i] = min(weights[i], distance*distance)
			if wait := random.ExpFloat64() / weights[i]; weights[i] > copyDistance*copyDistance && wait < soonest {
				next, soonest = i, wait
			}
		}
		if next < 0 {
			break
		}
		chosen = append(chosen, points[next])
	}
	return chosen
}

// refine runs rounds of k-means. Each point ends in the group whose centre is nearest, and no group is empty.
func refine(points, centres [][]float32, rounds int) []group {
	for {
		groups := make([]group, len(centres))
		for i, point := range points {
			at := nearest(centres, point)
			groups[at] = group{centres[at], append(groups[at].members, i)}
		}
		groups = slices.DeleteFunc(groups, func(g group) bool { return len(g.members) == 0 })
		if rounds--; rounds < 0 {
			return groups
		}
		centres = nil
		for _, g := range groups {
			centres = append(centres, unit(sum(points, g.members)))
		}
	}
}

// join merges the two most alike groups until no two are one topic, and gives the centres of those that are large enough.
func join(points [][]float32, groups []group) (centres [][]float32) {
	// products[a][b] adds up the cosines of each member of a with each of b.
	sums, products := make([][]float32, len(groups)), make([][]float64, len(groups))
	for a, g := range groups {
		sums[a] = sum(points, g.members)
	}
	for a := range groups {
		for b := range groups {
			products[a] = append(products[a], float64(dot(sums[a], sums[b])))
		}
	}
	size := func(a int) float64 { return float64(len(groups[a].members)) }
	within := func(a int) float64 {
		if n := size(a); n > 1 {
			return max(leastAlike, (products[a][a]-n)/(n*(n-1)))
		}
		return 1
	}
	for {
		into, from, best := -1, -1, sameTopic
		for a := range groups {
			for b := 0; b < a && size(a) > 0; b++ {
				if alike := products[a][b] / (size(a) * size(b) * math.Sqrt(within(a)*within(b))); size(b) > 0 && alike > best {
					into, from, best = b, a, alike
				}
			}
		}
		if into < 0 {
			break
		}
		groups[into].members, groups[from].members = append(groups[into].members, groups[from].members...), nil
		for other := range groups {
			products[into][other] += products[from][other]
		}
		for other := range groups {
			products[other][into] += products[other][from]
		}
	}
	for _, g := range groups {
		if len(g.members) >= min(fewestMembers, len(points)) {
			centres = append(centres, unit(sum(points, g.members)))
		}
	}
	return centres
}

func nearest(centres [][]float32, point []float32) (at int) {
	best := float32(math.Inf(-1))
	for i, centre := range centres {
		if cosine := dot(centre, point); cosine > best {
			at, best = i, cosine
		}
	}
	return at
}

var blas gonum.Implementation

func dot(a, b []float32) float32 { return blas.Sdot(len(a), a, 1, b, 1) }

func sum(points [][]float32, members []int) []float32 {
	total := make([]float32, len(points[0]))
	for _, i := range members {
		blas.Saxpy(len(total), 1, points[i], 1, total, 1)
	}
	return total
}

// unit scales a vector to length 1, in place.
func unit(vector []float32) []float32 {
	if square := dot(vector, vector); square > 0 {
		blas.Sscal(len(vector), float32(1/math.Sqrt(float64(square))), vector, 1)
	}
	return vector
}
