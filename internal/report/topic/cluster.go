package topic

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
)

// These were chosen on clinc150, bitext, crosswoz and every second intent of banking77.
const (
	// There are cellsPerRoot times the root of the number of points, within the next two limits.
	cellsPerRoot, mostCells, pointsPerCell = 4, 200, 4
	// A smaller cell is shared out among the others.
	fewestMembers = 3
	rounds        = 8

	// Two groups are one topic if their requests are as alike across them as this share of how alike they are within.
	// Below sameBranch they are unrelated.
	sameTopic, sameBranch = 0.8, 0.4
	// leastAlike stands in for the likeness within a group of unrelated requests.
	leastAlike = 0.05
)

// cell is some points, by their indexes, and their direction.
type cell struct {
	centre  []float32
	members []int
}

// divide cuts unit vectors into more cells than there are topics, by spherical k-means.
func divide(points [][]float32) []cell {
	count := max(1, min(int(cellsPerRoot*math.Sqrt(float64(len(points)))), mostCells, len(points)/pointsPerCell))
	cells := assign(points, seeds(points, count))
	for round := range rounds {
		var centres [][]float32
		for _, c := range cells {
			if round < rounds/2 || len(c.members) >= min(fewestMembers, len(points)) {
				centres = append(centres, unit(sum(points, c.members)))
			}
		}
		cells = assign(points, centres)
	}
	return cells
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

// assign puts each point into the cell whose centre is nearest, and leaves out the empty ones.
func assign(points, centres [][]float32) []cell {
	cells := make([]cell, len(centres))
	for i, point := range points {
		at := nearest(centres, point)
		cells[at] = cell{centres[at], append(cells[at].members, i)}
	}
	return slices.DeleteFunc(cells, func(c cell) bool { return len(c.members) == 0 })
}

// groups are sets of cells while they are merged.
type groups struct {
	sizes []float64
	// products[a][b] adds up the cosines of each member of a with each of b.
	products [][]float64
}

func newGroups(points [][]float32, cells []cell) groups {
	g, sums := groups{products: make([][]float64, len(cells))}, [][]float32{}
	for _, c := range cells {
		g.sizes, sums = append(g.sizes, float64(len(c.members))), append(sums, sum(points, c.members))
	}
	for a := range cells {
		for b := range cells {
			g.products[a] = append(g.products[a], float64(dot(sums[a], sums[b])))
		}
	}
	return g
}

func (g groups) across(a, b int) float64 { return g.products[a][b] / (g.sizes[a] * g.sizes[b]) }

func (g groups) within(a int) float64 {
	if n := g.sizes[a]; n > 1 {
		return max(leastAlike, (g.products[a][a]-n)/(n*(n-1)))
	}
	return 1
}

func (g groups) merge(into, from int) {
	g.sizes[into], g.sizes[from] = g.sizes[into]+g.sizes[from], 0
	for other := range g.sizes {
		g.products[into][other] += g.products[from][other]
	}
	for other := range g.sizes {
		g.products[other][into] += g.products[other][from]
	}
}

func (g groups) closest() (into, from int) {
	best := math.Inf(-1)
	for a := range g.sizes {
		for b := 0; b < a && g.sizes[a] > 0; b++ {
			if g.sizes[b] > 0 && g.across(a, b) > best {
				into, from, best = b, a, g.across(a, b)
			}
		}
	}
	return into, from
}

// join merges the cells by average linkage of the centred points. The topics are the largest groups whose halves
// are one topic by the plain points. The branches are those, and all groups whose halves are related, and more alike than the average.
func join(points, centred [][]float32, cells []cell) (topics, branches [][]int) {
	plain, linked := newGroups(points, cells), newGroups(centred, cells)
	topicsIn := make([][][]int, len(cells))
	for i := range cells {
		topicsIn[i], branches = [][]int{{i}}, append(branches, []int{i})
	}
	for range len(cells) - 1 {
		into, from := linked.closest()
		topicsIn[into] = append(topicsIn[into], topicsIn[from]...)
		whole := slices.Concat(topicsIn[into]...)
		alike := plain.across(into, from) / math.Sqrt(plain.within(into)*plain.within(from))
		if alike >= sameTopic {
			topicsIn[into] = [][]int{whole}
		}
		if alike >= sameTopic || alike >= sameBranch && linked.across(into, from) > 0 {
			branches = append(branches, whole)
		}
		plain.merge(into, from)
		linked.merge(into, from)
	}
	return topicsIn[0], branches
}

// less takes from a unit vector what all of a log's requests have in common, which tells none apart.
func less(point, mean []float32) []float32 {
	point = slices.Clone(point)
	blas.Saxpy(len(point), -1, mean, 1, point, 1)
	return unit(point)
}

func meanOf(points [][]float32) []float32 {
	mean := make([]float32, len(points[0]))
	for _, point := range points {
		blas.Saxpy(len(mean), 1/float32(len(points)), point, 1, mean, 1)
	}
	return mean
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
