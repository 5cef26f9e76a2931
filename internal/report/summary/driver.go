package summary

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

const (
	maxDrivers = 20
	// Where a metric has moved as a whole, by a chance below movedChance, its cohorts share falseAlarmRate.
	// Otherwise the cohorts of all metrics share quietRate, since a small topic can break without moving the whole.
	movedChance, quietRate = 0.01, 0.02
	// A cohort stands out if its rate moved apartFactor times as far as the others', by a chance below apartChance times its share of the cases.
	apartFactor, apartChance = 2, 0.2
	// unlikeChance is for a cohort's rate to count as unlike the others', so that more of it matters.
	unlikeChance = 0.01
	// When one cohort grows, the share of every other shrinks. So traffic counts only from this share of the change.
	leastTrafficShare = 0.1
)

// The causes of a Driver beside Worse and Better, which are of the cohort's own rate.
const (
	MoreTraffic = "more-traffic"
	LessTraffic = "less-traffic"
)

// Driver is a cohort of dialogs that accounts for a part of a metric's change from the baseline.
type Driver struct {
	// By is ByTopic, ByTool or a meta key. Name is a topic's name, and otherwise Value.
	By     string `json:"by"`
	Value  string `json:"value"`
	Name   string `json:"name"`
	Metric string `json:"metric"`
	Cause  string `json:"cause"`
	// Before and Now are the metric in the cohort, and the two Traffic measures its share of the metric's cases.
	Before        Measure `json:"before"`
	Now           Measure `json:"now"`
	TrafficBefore Measure `json:"traffic_before"`
	TrafficNow    Measure `json:"traffic_now"`
	// Effect is how far it moved the whole metric: FromRate by its own rate, and FromTraffic by its size.
	Effect      float64 `json:"effect"`
	FromRate    float64 `json:"from_rate"`
	FromTraffic float64 `json:"from_traffic"`
	// Share is Effect, of the whole change. It passes 1 where others moved the other way, and is nil where the whole did.
	Share *float64 `json:"share"`
}

// Harms says whether the driver made its metric worse.
func (d Driver) Harms() bool { return harms(d.Metric, d.Effect) }

func harms(name string, change float64) bool {
	return change > 0 == (name == AnyFault)
}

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
	return min(fisher(p.before.measure(), p.now.measure()))
}

// variance is that of the change. One hit and one miss more keep it above 0 for a rate of 0 or 1.
func (p pair) variance() (sum float64) {
	for _, r := range []rate{p.before, p.now} {
		r = rate{r.hits + 1, r.cases + 2}
		sum += r.share() * (1 - r.share()) / float64(r.cases)
	}
	return sum
}

// drivers are ranked by the number of dialogs that they account for. Each kind of cohort divides the whole change anew, so only the shares of one kind add up.
func (s *Summary) drivers() []Driver {
	drivers, candidates := []Driver{}, s.candidates()
	for metric := range explained {
		drivers = append(drivers, s.driversOf(metric, candidates)...)
	}
	dialogs := func(d Driver) float64 { return math.Round(math.Abs(d.Effect) * float64(d.TrafficNow.Cases)) }
	slices.SortStableFunc(drivers, func(a, b Driver) int { return cmp.Or(cmp.Compare(dialogs(b), dialogs(a)), a.Now.Cases-b.Now.Cases) })
	return drivers[:min(len(drivers), maxDrivers)]
}

// candidates are the cohorts of each kind that both sides record, the topics first. What follows from an outcome cannot explain it.
func (s *Summary) candidates() (ids []cohortID) {
	kinds := []string{ByTool}
	if s.comparesTopics() {
		kinds = []string{ByTopic, ByTool}
	}
	for _, key := range s.metaKeys {
		if slices.Contains(s.Baseline.metaKeys, key) && !namesOutcome(key) {
			kinds = append(kinds, metaBy(key))
		}
	}
	for _, by := range kinds {
		now, before := s.cohorts.values(by), s.Baseline.cohorts.values(by)
		if by != ByTopic && (now == nil || before == nil) {
			continue
		}
		for _, value := range slices.Compact(slices.Sorted(slices.Values(append(now, before...)))) {
			if by != ByTool || !tool.IsTransfer(dialog.ToolCall{Name: value}) {
				ids = append(ids, cohortID{by, value})
			}
		}
	}
	return ids
}

//go:embed outcome_keys.txt
var outcomeKeys string

func namesOutcome(key string) bool {
	plain := strings.NewReplacer("_", "", "-", "", " ", "")
	key = plain.Replace(strings.ToLower(key))
	return slices.ContainsFunc(strings.Fields(outcomeKeys), func(word string) bool { return strings.HasSuffix(key, plain.Replace(word)) })
}

func (s *Summary) driversOf(metric int, candidates []cohortID) (drivers []Driver) {
	whole := pair{s.Baseline.cohorts.all.rates[metric], s.cohorts.all.rates[metric]}
	if !whole.measured() {
		return nil
	}
	ratesOf := func(id cohortID, without ...string) pair {
		return pair{s.Baseline.cohorts.total(id, without...).rates[metric], s.cohorts.total(id, without...).rates[metric]}
	}
	level, moved := quietRate/float64(len(explained)), whole.chance() <= movedChance
	if moved {
		level = falseAlarmRate
	}
	// Bonferroni's correction, in which each cohort gets a part of the level by its size. One that holds every case explains nothing.
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(id cohortID) bool { return ratesOf(id).cases() == whole.cases() })
	tested := 0.0
	for _, id := range candidates {
		tested += ratesOf(id).cases()
	}
	var blamed []string
	for _, id := range candidates {
		own := ratesOf(id)
		d, found := newDriver(own, whole, level*own.cases()/tested)
		// A gain is news only where the whole has gained.
		if !found || !harms(explained[metric], d.Effect) && (!moved || d.Share == nil) {
			continue
		}
		d.By, d.Value, d.Name, d.Metric = id.by, id.value, id.value, explained[metric]
		if d.Cause == "" {
			d.Cause = map[bool]string{true: Worse, false: Better}[d.Harms()]
		}
		// A cohort that lies mostly outside the topics that are blamed must stand out there too.
		if rest := ratesOf(id, blamed...); id.by != ByTopic && rest != own && rest.cases() > own.cases()/2 {
			others := whole
			for _, topicID := range blamed {
				others = others.without(ratesOf(cohortID{ByTopic, topicID}))
			}
			if _, found := newDriver(rest, others, falseAlarmRate); !found {
				continue
			}
		}
		if id.by == ByTopic {
			blamed, d.Name = append(blamed, id.value), s.Topics[slices.IndexFunc(s.Topics, func(t Topic) bool { return t.ID == id.value })].Name
		}
		drivers = append(drivers, d)
	}
	return drivers
}

// newDriver parts a cohort's effect in two, and finds it a driver if either is beyond noise at a level.
// Over cohorts that hold each dialog once, the effects add up to the whole change. It sets a Cause only for traffic.
func newDriver(own, whole pair, level float64) (d Driver, found bool) {
	if own.cases() == 0 || !whole.measured() {
		return d, false
	}
	traffic, others := own.trafficIn(whole), whole.without(own)
	// Traffic that is new has no earlier rate than its present one.
	fromTraffic, fromRate := traffic.change()*(cmp.Or(own.before, own.now).share()-whole.before.share()), 0.0
	if own.measured() {
		fromRate = traffic.now.share() * own.change()
	}
	effect := fromRate + fromTraffic
	byRate := fromRate*effect > 0 && movedApart(own, others) && own.chance() <= level
	// Of two cohorts that traded traffic, the smaller tells the story.
	byTraffic := fromTraffic*effect > 0 && own.cases() <= others.cases() && traffic.chance() <= level && isUnlike(own, others) &&
		math.Abs(fromTraffic) >= leastTrafficShare*math.Abs(whole.change())
	d = Driver{
		Before: own.before.measure(), Now: own.now.measure(), TrafficBefore: traffic.before.measure(), TrafficNow: traffic.now.measure(),
		Effect: *rounded(effect), FromRate: *rounded(fromRate), FromTraffic: *rounded(fromTraffic),
	}
	if effect*whole.change() > 0 {
		d.Share = rounded(effect / whole.change())
	}
	if byTraffic && (!byRate || math.Abs(fromTraffic) > math.Abs(fromRate)) {
		d.Cause = map[bool]string{true: MoreTraffic, false: LessTraffic}[traffic.change() > 0]
	}
	return d, (byRate || byTraffic) && d.Effect != 0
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
