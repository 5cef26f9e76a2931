package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dialogeval/internal/report/review"
	"dialogeval/internal/report/summary"
)

const (
	// leadingCases of each fault get room before anything but the fix list's examples.
	leadingCases = 20
	// A page considers at most maxMarked dialogs for their marks, and maxSpare beyond those that it has a reason to hold.
	maxMarked, maxSpare = 1000, 1000
)

// casebook is the dialogs that a page holds.
type casebook struct {
	Dialogs []Dialog `json:"dialogs"`
	// Texts holds each long text once, since every dialog may have the same system prompt.
	Texts []string `json:"texts"`
}

// chooser keeps, of a stream of dialogs, a bounded number from which to fill a page.
type chooser struct {
	summary    *summary.Summary
	caseCounts map[string]int
	// marked is true of a marked dialog once it has turned up.
	marked map[string]bool
	// ranked has the dialogs of the summary's incidents, and examples one dialog for each set.
	ranked          map[summary.Ref]*summary.Entry
	examples        map[string]*summary.Entry
	reviewed, spare []*summary.Entry
}

func newChooser(s *summary.Summary, marks []review.Mark) *chooser {
	c := &chooser{summary: s, caseCounts: map[string]int{}, marked: map[string]bool{}, ranked: map[summary.Ref]*summary.Entry{}, examples: map[string]*summary.Entry{}}
	for _, in := range slices.Concat(c.fixExamples(), s.Incidents) {
		c.ranked[in.Ref] = nil
	}
	for _, mark := range marks {
		c.marked[mark.SessionKey] = false
	}
	return c
}

func (c *chooser) fixExamples() (examples []summary.Incident) {
	for _, fix := range first(c.summary.Fixes, maxFixes) {
		examples = append(examples, fix.Example)
	}
	return examples
}

// hasCase says whether there is something in a dialog to look at.
func hasCase(e *summary.Entry) bool {
	return len(e.Incidents) > 0 || e.Sets["threat"] != nil || e.Sets[summary.SetName("tail", summary.KindLowScore)] != nil
}

// byKey is a random order, since keys are hashes, and the same one in any order of the log.
func byKey(a, b *summary.Entry) int {
	return cmp.Or(cmp.Compare(a.SessionKey, b.SessionKey), cmp.Compare(a.Run, b.Run))
}

func keepLowest(list []*summary.Entry, e *summary.Entry, limit int) []*summary.Entry {
	at, _ := slices.BinarySearchFunc(list, e, byKey)
	list = slices.Insert(list, at, e)
	return list[:min(len(list), limit)]
}

func (c *chooser) offer(e *summary.Entry) {
	for _, in := range e.Incidents {
		if !e.Probe {
			c.caseCounts[TypeOf(in)]++
		}
	}
	if _, wanted := c.ranked[e.Ref]; wanted {
		c.ranked[e.Ref] = e
	}
	if _, marked := c.marked[e.SessionKey]; marked {
		c.marked[e.SessionKey], c.reviewed = true, keepLowest(c.reviewed, e, maxMarked)
	}
	for name := range e.Sets {
		if example := c.examples[name]; example == nil || byKey(e, example) < 0 {
			c.examples[name] = e
		}
	}
	if hasCase(e) || c.summary.Counts.Dialogs <= maxSpare {
		c.spare = keepLowest(c.spare, e, maxSpare)
	}
}

// wish is a dialog to hold, for the sake of some messages or, if set is given, only while that set has no dialog.
type wish struct {
	entry    *summary.Entry
	messages []int
	set      string
}

// wishes gives the order in which dialogs get room. The faults take turns, so that a flood of one hides no other.
func (c *chooser) wishes() []wish {
	var turns [summary.IncidentsPerFault][]wish
	var fixes, reviewed, faultSets, otherSets, spare, plain []wish
	about := func(in summary.Incident) wish { return wish{entry: c.ranked[in.Ref], messages: []int{in.Message}} }
	for _, in := range c.fixExamples() {
		fixes = append(fixes, about(in))
	}
	taken := map[string]int{}
	for _, in := range c.summary.Incidents {
		turn := &turns[taken[TypeOf(in)]]
		*turn = append(*turn, about(in))
		taken[TypeOf(in)]++
	}
	for _, e := range c.reviewed {
		reviewed = append(reviewed, wish{entry: e})
	}
	for _, name := range slices.Sorted(maps.Keys(c.examples)) {
		example := wish{c.examples[name], first(c.examples[name].Sets[name], 1), name}
		if kind, _, _ := strings.Cut(name, "/"); kind == "tail" || kind == "level" || kind == "threat" {
			faultSets = append(faultSets, example)
		} else {
			otherSets = append(otherSets, example)
		}
	}
	for _, e := range c.spare {
		if hasCase(e) {
			spare = append(spare, wish{entry: e})
		} else {
			plain = append(plain, wish{entry: e})
		}
	}
	return slices.Concat(fixes, slices.Concat(turns[:leadingCases]...), reviewed, faultSets, slices.Concat(turns[leadingCases:]...), otherSets, spare, plain)
}

// fill takes as many dialogs as fit into room bytes. Once most of the room is
// gone it shortens them, since more cases are worth more than whole dialogs.
func (c *chooser) fill(room int) casebook {
	wishes, focus := c.wishes(), map[*summary.Entry][]int{}
	for _, w := range wishes {
		focus[w.entry] = append(focus[w.entry], w.messages...)
	}
	texts, scarce := textTable{places: map[string]int{}, texts: []string{}}, room/4
	dialogs, tried, covered := []Dialog{}, map[*summary.Entry]bool{}, map[string]bool{}
	for _, w := range wishes {
		if tried[w.entry] || covered[w.set] {
			continue
		}
		tried[w.entry] = true
		d := NewDialog(w.entry)
		cost := texts.cost(d)
		if cost > min(room, maxWholeChat) || cost > smallChat && room < scarce {
			d = d.shortened(slices.Concat(w.messages, focus[w.entry]))
			cost = texts.cost(d)
		}
		if cost > room {
			continue
		}
		room, dialogs = room-cost, append(dialogs, texts.share(d))
		for name := range d.Sets {
			covered[name] = true
		}
	}
	rank(dialogs)
	return casebook{dialogs, texts.texts}
}

// rank numbers the cases, those of the main list first. An incident that several runs hold is listed once.
func rank(dialogs []Dialog) {
	var cases []*Case
	for _, d := range dialogs {
		for i := range d.Cases {
			cases = append(cases, &d.Cases[i])
		}
	}
	slices.SortStableFunc(cases, func(a, b *Case) int { return summary.ByHarm(a.Incident, b.Incident) })
	listed := map[string]bool{}
	for _, c := range cases {
		c.Listed = c.Listed && !listed[c.ID]
		if c.Listed {
			c.Rank, listed[c.ID] = len(listed), true
		}
	}
	next := len(listed)
	for _, c := range cases {
		if !c.Listed {
			c.Rank, next = next, next+1
		}
	}
}
