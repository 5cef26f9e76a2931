package summary

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// falseAlarmRate is the chance that noise alone makes any metric at all count as worse than the baseline's.
const falseAlarmRate = 0.05

// A change of latency counts from this factor and this many milliseconds. A median that leaps needs no test.
const (
	latencyFactor, latencyStep = 1.2, 50
	leapFactor, leapStep       = 10, 1000
)

// widerGaps is the growth in Gaps from which a run cannot be called better: failing fast is quick, and silence has few faults.
const widerGaps = 0.05

// The verdicts of a Change. Unproven stands for Better in a run that leaves out more of its log than the baseline does.
const (
	Worse       = "worse"
	Better      = "better"
	WithinNoise = "within-noise"
	Unproven    = "unproven"
)

// Change compares one metric, or one fault's rate, with the baseline's.
type Change struct {
	Metric  string  `json:"metric"`
	Before  Measure `json:"before"`
	Now     Measure `json:"now"`
	Verdict string  `json:"verdict"`
}

// compare tests rates, means and latencies. One value has no spread to test against.
func compare(now, baseline *Summary) []Change {
	type test struct {
		change        int
		worse, better float64
	}
	var changes []Change
	var tests []test
	for _, metric := range AllMetrics(now.Kinds()) {
		a, b := baseline.Measure(metric.Name), now.Measure(metric.Name)
		var fell, rose float64
		switch {
		case a.Count != nil && b.Count != nil:
			fell, rose = fisher(a, b)
		case metric.Unit == Milliseconds && a.Value != nil && b.Value != nil:
			fell, rose = shift(baseline.latencies, now.latencies, a.exact, b.exact, metric.Name == LatencyP50)
		case a.units > 1 && b.units > 1:
			fell, rose = welch(a, b)
		default:
			continue
		}
		if metric.LowerIsBetter {
			fell, rose = rose, fell
		}
		// A fault that neither run has could raise no alarm, and must not blunt the other tests.
		if min(fell, rose) < 1 {
			tests = append(tests, test{len(changes), fell, rose})
		}
		changes = append(changes, Change{metric.Name, a, b, WithinNoise})
	}
	// Holm's method, once in each direction.
	for verdict, p := range map[string]func(test) float64{Worse: func(t test) float64 { return t.worse }, Better: func(t test) float64 { return t.better }} {
		slices.SortFunc(tests, func(a, b test) int { return cmp.Compare(p(a), p(b)) })
		for i := 0; i < len(tests) && p(tests[i]) <= falseAlarmRate/float64(len(tests)-i); i++ {
			changes[tests[i].change].Verdict = verdict
		}
	}
	for i, change := range changes {
		if change.Verdict == Better && now.Gaps().sum() > baseline.Gaps().sum()+widerGaps {
			changes[i].Verdict = Unproven
		}
	}
	return changes
}

// shift gives the chances of a percentile's move from one value to another, by the share of each run that lies above their midpoint.
func shift(before, now distribution, from, to float64, isMedian bool) (fell, rose float64) {
	low, high := min(from, to), max(from, to)
	leaps := isMedian && high >= leapFactor*low && high-low >= leapStep
	switch {
	case leaps && to > from:
		return 1, 0
	case leaps:
		return 0, 1
	case high < latencyFactor*low || high-low < latencyStep:
		return 1, 1
	}
	return fisher(before.above((low+high)/2), now.above((low+high)/2))
}

// fisher gives the exact chances of a rate as low as now's, and of one as high, if nothing has changed.
func fisher(before, now Measure) (fell, rose float64) {
	hits, cases := *before.Count+*now.Count, before.Cases+now.Cases
	ways := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	if hits == 0 || hits == cases {
		return 1, 1
	}
	for k := max(0, hits-before.Cases); k <= min(hits, now.Cases); k++ {
		p := math.Exp(ways(now.Cases, k) + ways(before.Cases, hits-k) - ways(cases, hits))
		if k <= *now.Count {
			fell += p
		}
		if k >= *now.Count {
			rose += p
		}
	}
	return fell, rose
}

// welch gives the same chances for two means.
func welch(before, now Measure) (fell, rose float64) {
	a, b, difference := before.stdErr*before.stdErr, now.stdErr*now.stdErr, now.exact-before.exact
	// With no spread at all, the chance is that of the one split in which every value falls on its side.
	split := math.Exp(-combin.LogGeneralizedBinomial(float64(before.units+now.units), float64(now.units)))
	switch {
	case a+b > 0:
		freedom := (a + b) * (a + b) / (a*a/float64(before.units-1) + b*b/float64(now.units-1))
		fell = distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF(difference / math.Sqrt(a+b))
		return fell, 1 - fell
	case difference < 0:
		return split, 1
	case difference > 0:
		return 1, split
	}
	return 1, 1
}
