package summary

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strings"

	"dialogeval/internal/score/tool"
	"dialogeval/pipeline/dialog"
)

const (
	maxDrivers = 20
	// Where a metric has moved as a whole, by a chance below movedChance, its cohorts share falseAlarmRate.
	// Otherwise the cohorts of all metrics share quietRate, since a small topic can break without moving the whole.
	movedChance, quietRate = 0.01, 0.02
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

// inquiry is the search for one metric's drivers.
type inquiry struct {
	*Summary
	metric int
	whole  pair
	moved  bool
	// levels holds, for each kind of cohort, the chance below which one is a driver.
	levels map[string]float64
	// priors has one for topics, which are many and small.
	priors map[string]rate
}

// inquiries corrects by Bonferroni's method: topics get half of a metric's level, and each other kind an equal part of the rest.
func (s *Summary) inquiries() (inquiries []inquiry) {
	for metric := range explained {
		q := inquiry{Summary: s, metric: metric, levels: map[string]float64{}, priors: map[string]rate{}}
		if q.whole = q.total(everyDialog); q.whole.measured() {
			q.moved = q.whole.chance() <= movedChance
			inquiries = append(inquiries, q)
		}
	}
	for _, q := range inquiries {
		level, tests := quietRate/float64(len(inquiries)), map[string]float64{}
		if q.moved {
			level = falseAlarmRate
		}
		for _, id := range s.candidates() {
			if q.total(id).cases() < q.whole.cases() {
				tests[id.by]++
			}
		}
		if branches := len(s.options.grouping.Branches); s.comparesTopics() && branches > 0 {
			if len(tests) > 0 {
				level /= 2
			}
			q.levels[ByTopic], q.priors[ByTopic] = level/float64(branches), priorOf(s.Baseline.cohorts.byCell(q.metric))
		}
		for by, count := range tests {
			q.levels[by] = level / float64(len(tests)) / count
		}
	}
	return inquiries
}

func (q inquiry) total(id cohortID) pair {
	return pair{q.Baseline.cohorts.total(id).rates[q.metric], q.cohorts.total(id).rates[q.metric]}
}

func (q inquiry) within(id cohortID, cells []int) pair {
	return pair{q.Baseline.cohorts.within(id, cells).rates[q.metric], q.cohorts.within(id, cells).rates[q.metric]}
}

// test gives the evidence for a driver, or 0 for a cohort that is none. A gain is news only where the whole has gained.
func (q inquiry) test(by string, own pair) (Driver, float64) {
	d, evidence := newDriver(own, q.whole, q.levels[by], q.priors[by])
	d.By, d.Metric = by, explained[q.metric]
	d.Cause = cmp.Or(d.Cause, map[bool]string{true: Worse, false: Better}[d.Harms()])
	if !d.Harms() && (!q.moved || d.Share == nil) {
		return d, 0
	}
	return d, evidence
}

// changedBranches picks the branches that are drivers, the surest first, and none that overlaps another.
// Each becomes a topic, so that a broken kind of request is neither split over several nor lost in a wider one.
func (s *Summary) changedBranches() (apart [][]int) {
	if !s.comparesTopics() {
		return nil
	}
	type finding struct {
		cells    []int
		evidence float64
	}
	var found []finding
	for _, q := range s.inquiries() {
		for _, cells := range s.options.grouping.Branches {
			if _, evidence := q.test(ByTopic, q.within(everyDialog, cells)); evidence > 0 {
				found = append(found, finding{cells, evidence})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b finding) int { return cmp.Or(cmp.Compare(b.evidence, a.evidence), len(b.cells)-len(a.cells)) })
	var taken []int
	for _, f := range found {
		if !slices.ContainsFunc(f.cells, func(cell int) bool { return slices.Contains(taken, cell) }) {
			apart, taken = append(apart, f.cells), append(taken, f.cells...)
		}
	}
	return apart
}

// drivers are ranked by the number of dialogs that they account for. Each kind of cohort divides the whole change anew, so only the shares of one kind add up.
func (s *Summary) drivers() []Driver {
	drivers := []Driver{}
	for _, q := range s.inquiries() {
		drivers = append(drivers, q.drivers()...)
	}
	dialogs := func(d Driver) float64 { return math.Round(math.Abs(d.Effect) * float64(d.TrafficNow.Cases)) }
	slices.SortStableFunc(drivers, func(a, b Driver) int { return cmp.Or(cmp.Compare(dialogs(b), dialogs(a)), a.Now.Cases-b.Now.Cases) })
	return drivers[:min(len(drivers), maxDrivers)]
}

func (q inquiry) drivers() (drivers []Driver) {
	var blamed []int
	for _, t := range q.Topics {
		if d, evidence := q.test(ByTopic, q.within(everyDialog, t.Cells)); evidence > 0 {
			d.Value, d.Name = t.ID, t.Name
			drivers, blamed = append(drivers, d), append(blamed, t.Cells...)
		}
	}
	for _, id := range q.candidates() {
		own := q.total(id)
		d, evidence := q.test(id.by, own)
		// A cohort that lies mostly outside the topics that are blamed must stand out there too.
		if rest := own.without(q.within(id, blamed)); evidence > 0 && rest != own && rest.cases() > own.cases()/2 {
			_, evidence = newDriver(rest, q.whole.without(q.within(everyDialog, blamed)), falseAlarmRate, rate{})
		}
		if evidence > 0 {
			d.Value, d.Name = id.value, id.value
			drivers = append(drivers, d)
		}
	}
	return drivers
}

// candidates are the tools and meta values of each kind that both sides record. What follows from an outcome cannot explain it.
func (s *Summary) candidates() (ids []cohortID) {
	kinds := []string{ByTool}
	for _, key := range s.metaKeys {
		if slices.Contains(s.Baseline.metaKeys, key) && !namesOutcome(key) {
			kinds = append(kinds, metaBy(key))
		}
	}
	for _, by := range kinds {
		now, before := s.cohorts.values(by), s.Baseline.cohorts.values(by)
		if now == nil || before == nil {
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
