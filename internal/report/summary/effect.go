package summary

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// A cohort stands out if its rate moved apartFactor times as far as the others', by a chance below apartChance times its share of the cases.
	apartFactor, apartChance = 2, 0.2
	// A prior stands for at most mostPriorCases, and backs only a change that has a chance below unbackedChance without it.
	mostPriorCases, unbackedChance = 30, 0.01
	// unlikeChance is for a cohort's rate to count as unlike the others', so that more of it matters.
	unlikeChance = 0.01
	// When one cohort grows, the share of every other shrinks. So traffic counts only from this share of the change.
	leastTrafficShare = 0.1
)

// pair is one rate in the baseline and now.
type pair struct{ before, now rate }

func (r rate) share() float64      { return float64(r.hits) / float64(r.cases) }
func (r rate) without(o rate) rate { return rate{r.hits - o.hits, r.cases - o.cases} }
func (p pair) without(o pair) pair { return pair{p.before.without(o.before), p.now.without(o.now)} }
func (p pair) cases() float64      { return float64(p.before.cases + p.now.cases) }
func (p pair) measured() bool      { return p.before.cases > 0 && p.now.cases > 0 }
func (p pair) change() float64     { return p.now.share() - p.before.share() }
func (p pair) trafficIn(o pair) pair {
	return pair{rate{p.before.cases, o.before.cases}, rate{p.now.cases, o.now.cases}}
}

// chance is that of a change as large, in its direction, if nothing has changed.
func (p pair) chance() float64 {
	if !p.measured() {
		return 1
	}
	// The exact test takes time in proportion to the counts, and among this many it says the same.
	const many = 1000
	if hits := p.before.hits + p.now.hits; min(p.before.cases, p.now.cases, hits, int(p.cases())-hits) > many {
		return distuv.UnitNormal.Survival(math.Sqrt(p.evidence()))
	}
	return min(fisher(p.before.measure(), p.now.measure()))
}

// evidence is the G statistic of the change. Unlike a chance, it does not vanish in large runs.
func (p pair) evidence() float64 {
	fit := func(r rate) (sum float64) {
		for _, count := range []int{r.hits, r.cases - r.hits} {
			if count > 0 {
				sum += float64(count) * math.Log(float64(count)/float64(r.cases))
			}
		}
		return sum
	}
	return max(0, 2*(fit(p.before)+fit(p.now)-fit(rate{p.before.hits + p.now.hits, p.before.cases + p.now.cases})))
}

// variance is that of the change. One hit and one miss more keep it above 0 for a rate of 0 or 1.
func (p pair) variance() (sum float64) {
	for _, r := range []rate{p.before, p.now} {
		r = rate{r.hits + 1, r.cases + 2}
		sum += r.share() * (1 - r.share()) / float64(r.cases)
	}
	return sum
}

// newDriver parts a cohort's effect in two, and gives the evidence for a part that is beyond noise at a level, or else 0.
// The prior backs its baseline up. Over cohorts that hold each dialog once, the effects add up to the whole change. It sets a Cause only for traffic.
func newDriver(own, whole pair, level float64, prior rate) (d Driver, evidence float64) {
	if own.cases() == 0 || !whole.measured() || level == 0 {
		return d, 0
	}
	traffic, others := own.trafficIn(whole), whole.without(own)
	// Traffic that is new has no earlier rate than its present one.
	fromTraffic, fromRate := traffic.change()*(cmp.Or(own.before, own.now).share()-whole.before.share()), 0.0
	if own.measured() {
		fromRate = traffic.now.share() * own.change()
	}
	effect := fromRate + fromTraffic
	var byRate, byTraffic float64
	if fromRate*effect > 0 && movedApart(own, others) {
		backed := pair{rate{own.before.hits + prior.hits, own.before.cases + prior.cases}, own.now}
		if chance := own.chance(); chance <= level || chance <= unbackedChance && backed.change()*fromRate > 0 && backed.chance() <= level {
			byRate = backed.evidence()
		}
	}
	// Of two cohorts that traded traffic, the smaller tells the story.
	if fromTraffic*effect > 0 && own.cases() <= others.cases() && math.Abs(fromTraffic) >= leastTrafficShare*math.Abs(whole.change()) &&
		traffic.chance() <= level && isUnlike(own, others) {
		byTraffic = traffic.evidence()
	}
	d = Driver{
		Before: own.before.measure(), Now: own.now.measure(), TrafficBefore: traffic.before.measure(), TrafficNow: traffic.now.measure(),
		Effect: *rounded(effect), FromRate: *rounded(fromRate), FromTraffic: *rounded(fromTraffic),
	}
	if effect*whole.change() > 0 {
		d.Share = rounded(effect / whole.change())
	}
	if byTraffic > 0 && (byRate == 0 || math.Abs(fromTraffic) > math.Abs(fromRate)) {
		d.Cause = map[bool]string{true: MoreTraffic, false: LessTraffic}[traffic.change() > 0]
	}
	if d.Effect == 0 {
		return d, 0
	}
	return d, max(byRate, byTraffic)
}

// movedApart keeps a change that is everywhere from being laid on the largest cohorts.
func movedApart(own, others pair) bool {
	if !own.measured() || !others.measured() {
		return false
	}
	sign := math.Copysign(1, own.change())
	lead := sign * (own.change() - others.change()) / math.Sqrt(own.variance()+others.variance())
	return sign*own.change() >= apartFactor*sign*others.change() && distuv.UnitNormal.Survival(lead) <= apartChance*own.cases()/(own.cases()+others.cases())
}

// isUnlike compares within the run that has more of the cohort. A version that all of one run has, and none of the other, cannot be told from the night.
func isUnlike(own, others pair) bool {
	if own.now.cases >= own.before.cases {
		return pair{own.now, others.now}.chance() <= unlikeChance
	}
	return pair{own.before, others.before}.chance() <= unlikeChance
}

// priorOf is what the rates of all cohorts say of any one, as so many further cases: many if they are much alike, and none
// if they are far apart. It is the beta prior of empirical Bayes, fitted by the method of moments.
func priorOf(rates []rate) rate {
	var all rate
	for _, r := range rates {
		all.merge(r)
	}
	if len(rates) < 2 || all.cases <= len(rates) {
		return rate{}
	}
	mean, spread := all.share(), 0.0
	for _, r := range rates {
		spread += float64(r.cases) * math.Pow(r.share()-mean, 2)
	}
	cases := float64(mostPriorCases)
	if excess := spread/(mean*(1-mean)) - float64(len(rates)-1); spread > 0 && excess > 0 {
		cases = min(cases, max(0, math.Floor(float64(all.cases-len(rates))/excess-1)))
	}
	return rate{int(math.Round(cases * mean)), int(cases)}
}
