package summary

import (
	"maps"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// distribution counts each distinct value. Scores have four decimals, so theirs is exact and small.
type distribution struct {
	counts map[float64]int
	total  int
}

func (d *distribution) add(value float64, times int) {
	if d.counts == nil {
		d.counts = map[float64]int{}
	}
	d.counts[value] += times
	d.total += times
}

func (d distribution) values() []float64 { return slices.Sorted(maps.Keys(d.counts)) }

// at gives the value of a rank, counted from 1, and how many values are lower.
func (d distribution) at(rank int) (value float64, lower int) {
	for _, value = range d.values() {
		if lower+d.counts[value] >= rank {
			break
		}
		lower += d.counts[value]
	}
	return value, lower
}

// above is the share of the values that are greater than bar.
func (d distribution) above(bar float64) Measure {
	count := 0
	for value, times := range d.counts {
		if value > bar {
			count += times
		}
	}
	return Rate(count, d.total)
}

// rankOf is a share of a total, rounded up. The allowance keeps 7% of 100, which is 7.000000000000001, at 7.
func rankOf(share float64, total int) int {
	return min(total, max(1, int(math.Ceil(share*float64(total)*(1-1e-12)))))
}

// percentile is the nearest-rank value. Its interval lies between two ranks, and assumes no shape.
func (d distribution) percentile(share float64) Measure {
	if d.total == 0 {
		return Measure{}
	}
	value, _ := d.at(rankOf(share, d.total))
	out := Measure{Value: rounded(value), Cases: d.total, exact: value}
	if share <= 0 || share >= 1 {
		return out
	}
	lower := distuv.Binomial{N: float64(d.total), P: share}
	quantile := func(p float64) int {
		return sort.Search(d.total, func(k int) bool { return lower.CDF(float64(k)) >= p })
	}
	if from, to := quantile(0.025), quantile(0.975)+1; from >= 1 && to <= d.total {
		low, _ := d.at(from)
		high, _ := d.at(to)
		out.Low, out.High = rounded(low), rounded(high)
	}
	return out
}

// exactLatencies is how many distinct latencies are kept as they are.
const exactLatencies = 4096

// latencies stays small by falling back on three significant digits.
type latencies struct {
	distribution
	coarse bool
}

func (l *latencies) addOne(ms float64) {
	if l.coarse {
		ms = threeDigits(ms)
	}
	l.add(ms, 1)
	if l.coarse || len(l.counts) <= exactLatencies {
		return
	}
	exact := l.counts
	l.distribution, l.coarse = distribution{}, true
	for value, times := range exact {
		l.add(threeDigits(value), times)
	}
}

func threeDigits(ms float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(max(1, ms)))-2)
	return math.Round(ms/unit) * unit
}

// ticks gives a score in ten-thousandths, so that the edges of bins are exact.
func ticks(score float64) int { return int(math.Round(score * 1e4)) }

// floorTo rounds ticks down to a multiple of step, below 0 too.
func floorTo(t, step int) int { return t - ((t%step)+step)%step }

// binning lays bins of one width, in ticks, over a range of scores.
type binning struct {
	first, width int
	bins         []Bin
}

func newBinning(lowest, highest float64, width int) binning {
	b := binning{first: floorTo(min(ticks(lowest), 1e4-1), width), width: width}
	for from := b.first; len(b.bins) == 0 || from < ticks(highest); from += width {
		b.bins = append(b.bins, Bin{From: float64(from) / 1e4, To: float64(from+width) / 1e4})
	}
	return b
}

func (b binning) binOf(score float64) *Bin {
	return &b.bins[min(len(b.bins)-1, (ticks(score)-b.first)/b.width)]
}
