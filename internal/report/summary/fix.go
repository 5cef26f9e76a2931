package summary

import (
	"cmp"
	"maps"
	"slices"

	"dialogeval/internal/config"
	"dialogeval/internal/fault"
)

// Fix is a row of the fix list: one fault in one scenario, or in several that show one pattern of it.
// Summary.Kinds has its trigger and suggested fix.
type Fix struct {
	// Scenario is the first of Scenarios, that with the highest priority. It is empty for the dialogs that name none.
	Scenario  string   `json:"scenario"`
	Scenarios []string `json:"scenarios"`
	Fault     string   `json:"fault"`
	// Tool is set for a fault of a call, which has a row for each tool.
	Tool      string `json:"tool,omitempty"`
	Incidents int    `json:"incidents"`
	// Pattern is nil unless one wording is common.
	Pattern *Pattern `json:"pattern,omitempty"`
	// Reach is the scenarios' share of the dialogs, and Reproduction the share of their checked dialogs with the fault.
	Reach        float64 `json:"reach"`
	Reproduction Measure `json:"reproduction"`
	Risk         float64 `json:"risk"`
	// Priority is 100 × reach × reproduction rate × risk, added up over the scenarios.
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
	dialogs int
	// checked counts, for each of the kinds, the dialogs that its check looked at.
	checked  []int
	troubles map[trouble]*occurrences
}

// trouble is a fault, and the tool if it is a call's.
type trouble struct{ fault, tool string }

func (d *judged) troubleOf(in Incident) trouble {
	if call, found := d.breakingCall(in); found {
		return trouble{in.Fault, call.Name}
	}
	if in.Message >= 0 && in.Message < len(d.Messages) && (in.Fault == fault.ToolLoop || in.Fault == fault.InventedArgument || d.Messages[in.Message].Text == "") {
		return trouble{in.CountsAs(), calledAt(d.Messages, in.Message)}
	}
	return trouble{fault: in.CountsAs()}
}

// occurrences are those of one trouble in one scenario.
type occurrences struct {
	dialogs, incidents int
	example            Incident
	wordings           wordings
}

func (t *fixTally) add(d *judged) {
	s := groupOf(t.scenarios, d.Session.Meta[t.weights.ScenarioKey()], func() *scenario {
		return &scenario{checked: make([]int, len(t.kinds)), troubles: map[trouble]*occurrences{}}
	})
	t.dialogs++
	s.dialogs++
	for i := range t.kinds {
		if d.checked[i] {
			s.checked[i]++
		}
	}
	var counted []trouble
	for _, in := range d.incidents {
		at := d.troubleOf(in)
		if s.troubles[at] == nil && len(s.troubles) >= maxTools {
			at.tool = ""
		}
		o := s.troubles[at]
		if o == nil {
			o = &occurrences{example: in, wordings: wordings{}}
			s.troubles[at] = o
		}
		if o.incidents++; !slices.Contains(counted, at) {
			o.dialogs, counted = o.dialogs+1, append(counted, at)
		}
		if byHarm(in, o.example) < 0 {
			o.example = in
		}
		if at.tool == "" {
			o.wordings.add(in.BotText)
		}
	}
}

// fixRow is a Fix while rows are folded.
type fixRow struct {
	Fix
	dialogs  rate
	wordings wordings
}

// rows has one for each trouble in each scenario, the most pressing first.
func (t *fixTally) rows() (rows []fixRow) {
	for name, s := range t.scenarios {
		reach, set := t.weights.Reach[name]
		if !set {
			reach = float64(s.dialogs) / float64(t.dialogs)
		}
		for at, o := range s.troubles {
			if kind := t.kinds.Index(at.fault); kind >= 0 && s.checked[kind] > 0 {
				dialogs, risk := rate{o.dialogs, s.checked[kind]}, t.weights.RiskOf(t.kinds[kind])
				rows = append(rows, fixRow{Fix{
					Scenario: name, Scenarios: []string{name}, Fault: at.fault, Tool: at.tool, Incidents: o.incidents,
					Reach: reach, Risk: risk, Priority: 100 * reach * dialogs.share() * risk, Example: o.example,
				}, dialogs, maps.Clone(o.wordings)})
			}
		}
	}
	slices.SortFunc(rows, func(a, b fixRow) int { return t.byPriority(a.Fix, b.Fix) })
	return rows
}

func (t *fixTally) byPriority(a, b Fix) int {
	return cmp.Or(cmp.Compare(*rounded(b.Priority), *rounded(a.Priority)), t.kinds.Index(a.Fault)-t.kinds.Index(b.Fault), cmp.Compare(a.Scenario, b.Scenario), cmp.Compare(a.Tool, b.Tool))
}

func (r *fixRow) sharesPattern(o *fixRow) bool {
	return r.Fault == o.Fault && r.Tool == o.Tool && (r.Tool != "" || float64(o.wordings.sharedWith(r.wordings)) >= patternShare*float64(o.Incidents))
}

func (r *fixRow) fold(o *fixRow) {
	r.Scenarios, r.Incidents, r.Reach, r.Priority = append(r.Scenarios, o.Scenario), r.Incidents+o.Incidents, r.Reach+o.Reach, r.Priority+o.Priority
	r.dialogs.merge(o.dialogs)
	r.wordings.merge(o.wordings)
	if byHarm(o.Example, r.Example) < 0 {
		r.Example = o.Example
	}
}

func (t *fixTally) result() []Fix {
	var folded []*fixRow
	for _, row := range t.rows() {
		if at := slices.IndexFunc(folded, func(r *fixRow) bool { return r.sharesPattern(&row) }); at >= 0 {
			folded[at].fold(&row)
		} else {
			folded = append(folded, &row)
		}
	}
	fixes := []Fix{}
	for _, r := range folded {
		r.Reach, r.Priority, r.Reproduction, r.Pattern = *rounded(r.Reach), *rounded(r.Priority), r.dialogs.measure(), r.wordings.commonest(r.Incidents)
		fixes = append(fixes, r.Fix)
	}
	slices.SortFunc(fixes, t.byPriority)
	return fixes
}
