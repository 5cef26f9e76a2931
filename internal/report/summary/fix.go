package summary

import (
	"cmp"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
)

// Fix is a row of the fix list: one fault in one scenario. Summary.Kinds has its trigger and suggested fix.
type Fix struct {
	// Scenario is empty for the dialogs that name none.
	Scenario string `json:"scenario"`
	Fault    string `json:"fault"`
	// Reach is the scenario's share of the dialogs, and Reproduction the share of its checked dialogs with the fault.
	Reach        float64 `json:"reach"`
	Reproduction Measure `json:"reproduction"`
	Risk         float64 `json:"risk"`
	// Priority is 100 × reach × reproduction rate × risk.
	Priority float64 `json:"priority"`
	// Example is the highest-ranked incident.
	Example Incident `json:"example"`
}

// fixTally counts faults by scenario.
type fixTally struct {
	kinds     fault.List
	weights   config.FixList
	dialogs   int
	scenarios map[string]*scenario
}

type scenario struct {
	dialogs  int
	faults   []rate
	examples map[string]Incident
}

func (t *fixTally) add(d *judged) {
	s := groupOf(t.scenarios, d.Session.Meta[t.weights.ScenarioKey()], func() *scenario {
		return &scenario{faults: make([]rate, len(t.kinds)), examples: map[string]Incident{}}
	})
	t.dialogs++
	s.dialogs++
	for i, f := range t.kinds {
		if d.checked[i] {
			s.faults[i].add(d.has(f.Name))
		}
	}
	for _, in := range d.incidents {
		if example, seen := s.examples[in.countsAs()]; !seen || byHarm(in, example) < 0 {
			s.examples[in.countsAs()] = in
		}
	}
}

func (t *fixTally) result() []Fix {
	fixes := []Fix{}
	for name, s := range t.scenarios {
		reach, set := t.weights.Reach[name]
		if !set {
			reach = float64(s.dialogs) / float64(t.dialogs)
		}
		for i, f := range t.kinds {
			if s.faults[i].hits == 0 {
				continue
			}
			reproduction, risk := s.faults[i].measure(), t.weights.RiskOf(f)
			fixes = append(fixes, Fix{name, f.Name, *rounded(reach), reproduction, risk, *rounded(100 * reach * reproduction.exact * risk), s.examples[f.Name]})
		}
	}
	slices.SortFunc(fixes, func(a, b Fix) int {
		return cmp.Or(cmp.Compare(b.Priority, a.Priority), t.kinds.Index(a.Fault)-t.kinds.Index(b.Fault), cmp.Compare(a.Scenario, b.Scenario))
	})
	return fixes
}
