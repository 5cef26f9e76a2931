package summary

import (
	"maps"
	"slices"
)

// What the dialogs of a cohort can have in common, beside a meta value.
const (
	ByTopic = "topic"
	ByTool  = "tool"
)

// explained lists the metrics that a cohort has, and drivers explain.
var explained = [...]string{SolvedRate, AnyFault, EmotionConvergence}

// Cohort is the dialogs with one topic, or those that call one tool.
type Cohort struct {
	Dialogs  int     `json:"dialogs"`
	Angry    Measure `json:"angry"`
	Solved   Measure `json:"solved_rate"`
	AnyFault Measure `json:"any_fault_rate"`
	Calmed   Measure `json:"emotion_convergence_rate"`
}

// cohortID is a tool or a meta value.
type cohortID struct{ by, value string }

// everyDialog is the cohort of which topics are parts.
var everyDialog = cohortID{by: ByTopic}

// metaBy keeps a log's own key "topic" or "tool" apart from ours.
func metaBy(key string) string {
	if key == ByTopic || key == ByTool {
		return "meta." + key
	}
	return key
}

// counts are those of some dialogs. The rates are by explained.
type counts struct {
	angry   rate
	dialogs int
	rates   [len(explained)]rate
}

func countsOf(d *judged) counts {
	c, s := counts{dialogs: 1}, &d.Session
	if s.PeakAnger != nil {
		c.angry.add(s.Angry())
	}
	c.rates[0].addKnown(s.Solved)
	if slices.Contains(d.checked, true) {
		c.rates[1].add(len(d.incidents) > 0)
	}
	if !expectsHandoff(s) {
		c.rates[2].addKnown(s.Calmed)
	}
	return c
}

func (c counts) plus(o counts) counts {
	c.dialogs += o.dialogs
	c.angry.merge(o.angry)
	for i := range c.rates {
		c.rates[i].merge(o.rates[i])
	}
	return c
}

// cohortTally counts each cohort by the cells that topics are made of, so that a tool or a channel is not blamed for a topic's trouble.
type cohortTally struct {
	cells map[cohortID]map[int]counts
	// faults counts each cell's dialogs by fault.
	faults map[int]map[string]int
	tools  map[string]*ToolUse
}

func newCohortTally() *cohortTally {
	return &cohortTally{cells: map[cohortID]map[int]counts{}, faults: map[int]map[string]int{}, tools: map[string]*ToolUse{}}
}

// add takes the meta values that the breakdowns have, which have seen the dialog already. That bounds their number.
func (t *cohortTally) add(d *judged, cell int, b *breakdowns) {
	own := countsOf(d)
	count := func(by, value string) {
		id := cohortID{by, value}
		if t.cells[id] == nil {
			t.cells[id] = map[int]counts{}
		}
		t.cells[id][cell] = t.cells[id][cell].plus(own)
	}
	for key, value := range d.Session.Meta {
		if b.keys[key][value] != nil {
			count(metaBy(key), value)
		}
	}
	for name, use := range toolUses(d) {
		if t.tools[name] != nil || len(t.tools) < maxTools {
			groupOf(t.tools, name, func() *ToolUse { return &ToolUse{} }).add(use.ToolUse)
			count(ByTool, name)
		}
	}
	count(everyDialog.by, everyDialog.value)
	if t.faults[cell] == nil {
		t.faults[cell] = map[string]int{}
	}
	for _, f := range d.kinds {
		if d.has(f.Name) {
			t.faults[cell][f.Name]++
		}
	}
}

// counted lists the keys that have few enough values.
func (b *breakdowns) counted() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.keys)), func(key string) bool { return b.keys[key] == nil })
}

func (t *cohortTally) total(id cohortID) (total counts) {
	for _, c := range t.cells[id] {
		total = total.plus(c)
	}
	return total
}

func (t *cohortTally) within(id cohortID, cells []int) (total counts) {
	for _, cell := range cells {
		total = total.plus(t.cells[id][cell])
	}
	return total
}

// byCell gives one of the explained rates for each cell that has it.
func (t *cohortTally) byCell(metric int) (rates []rate) {
	for _, cell := range slices.Sorted(maps.Keys(t.cells[everyDialog])) {
		if r := t.cells[everyDialog][cell].rates[metric]; r.cases > 0 {
			rates = append(rates, r)
		}
	}
	return rates
}

func (c counts) cohort() Cohort {
	return Cohort{c.dialogs, c.angry.measure(), c.rates[0].measure(), c.rates[1].measure(), c.rates[2].measure()}
}

// values lists the cohorts of one kind.
func (t *cohortTally) values(by string) (values []string) {
	for id := range t.cells {
		if id.by == by {
			values = append(values, id.value)
		}
	}
	return values
}
