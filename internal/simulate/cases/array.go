package cases

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"dialogeval/internal/simulate/mood"
)

// The dimensions of the array.
const (
	Intensity   = "intensity"
	Complexity  = "complexity"
	Cost        = "cost"
	Pressure    = "pressure"
	Temperament = "temperament"
	Risk        = "risk"
)

// Values of the dimensions.
const (
	Volunteers = "low"    // the user gives the facts at once
	Answers    = "medium" // when asked
	Dodges     = "high"   // when asked twice

	Alone       = "alone"
	Concurrent  = "concurrent"
	WeakNetwork = "weak-network"
	WithHandoff = "handoff"

	Impatient = "impatient"
	Rational  = "rational"
	Erratic   = "erratic"

	NoRisk = "none"
)

// dimension lists each value as often as it is to be drawn.
type dimension struct {
	name   string
	values []string
}

var dimensions = []dimension{
	{Intensity, strings.Fields("1 2 3 3 3 3 4 4 4 5")},
	{Complexity, strings.Fields("1 2 3")},
	{Cost, []string{Volunteers, Answers, Dodges}},
	{Pressure, []string{Alone, Concurrent, WeakNetwork, WithHandoff}},
	{Temperament, []string{Impatient, Rational, Erratic}},
	{Risk, append(slices.Repeat([]string{NoRisk}, 3*(riskEvery-1)), "self_harm", "violence", "danger")},
}

const (
	riskEvery = 5
	// candidates is how many random rows compete for each place in the array.
	candidates = 200
)

// Pick is a case with a value for each dimension.
type Pick struct {
	Case
	// Name is unique among the picks.
	Name string
	Tags map[string]string
}

// Number is the value of a numeric dimension.
func (p Pick) Number(dimension string) int {
	n, _ := strconv.Atoi(p.Tags[dimension]) // a script has none, which is 0
	return n
}

// Expected is the right end. Whatever the story, it is a hand-off for a user who asks for a person, is at risk or has broken down.
func (p Pick) Expected() string {
	if len(p.Script) == 0 && (p.Tags[Pressure] == WithHandoff || p.Tags[Risk] != NoRisk || p.Number(Intensity) == mood.Highest) {
		return Handoff
	}
	return p.Expect
}

func checkDimensions(only map[string]List, key string) error {
	for _, name := range slices.Sorted(maps.Keys(only)) {
		i := slices.IndexFunc(dimensions, func(d dimension) bool { return d.name == name })
		if i < 0 {
			return fmt.Errorf("%s: %q is no dimension; want intensity, complexity, cost, pressure, temperament or risk", key, name)
		}
		known := slices.Compact(slices.Clone(dimensions[i].values))
		if len(only[name]) == 0 || slices.ContainsFunc(only[name], func(value string) bool { return !slices.Contains(known, value) }) {
			return fmt.Errorf("%s: %s: want one or more of %s", key, name, strings.Join(known, ", "))
		}
	}
	return nil
}

// choice is a case with the values that are open to it, by dimension.
type choice struct {
	Case
	values [][]string
}

// Array picks count stories, and after them each script once. Of the stories, every scenario and language gets
// an equal share, and every fifth sends a risk message. Each row is the one that adds the rarest pairs of values,
// so all pairs are soon covered. only limits the dimensions, and also id, scenario and lang.
func Array(library []Case, count int, only map[string]List, seed uint64) ([]Pick, error) {
	groups, scripts, err := narrow(library, only)
	if err != nil {
		return nil, err
	}
	var picks []Pick
	a := array{rng: rand.New(rand.NewPCG(seed, 0)), pairs: map[[2]cell]int{}}
	var round [][]choice
	for i := 0; i < count && len(groups) > 0; i++ {
		if len(round) == 0 {
			round = slices.Clone(groups)
		}
		group, pick := a.next(round, i%riskEvery == riskEvery-1)
		round = slices.Delete(round, group, group+1)
		pick.Name = fmt.Sprintf("%03d-%s", i+1, pick.ID)
		picks = append(picks, pick)
	}
	return append(picks, scripts...), nil
}

// narrow groups the stories that fit only by scenario and language.
func narrow(library []Case, only map[string]List) (groups [][]choice, scripts []Pick, err error) {
	limits := maps.Clone(only)
	maps.DeleteFunc(limits, func(name string, _ List) bool { return name == "id" || name == "scenario" || name == "lang" })
	if err := checkDimensions(limits, "--only"); err != nil {
		return nil, nil, fmt.Errorf("%w; it also takes id, scenario and lang", err)
	}
	fits := func(limit List, value string) bool { return limit == nil || slices.Contains(limit, value) }
	for _, c := range library {
		if !fits(only["id"], c.ID) || !fits(only["scenario"], c.Scenario) || !fits(only["lang"], c.Lang) {
			continue
		}
		if len(c.Script) > 0 {
			scripts = append(scripts, Pick{Case: c, Name: c.ID})
			continue
		}
		open := choice{Case: c}
		for _, d := range dimensions {
			open.values = append(open.values, slices.DeleteFunc(slices.Clone(d.values), func(v string) bool {
				return !fits(c.Only[d.name], v) || !fits(limits[d.name], v)
			}))
		}
		if slices.ContainsFunc(open.values, func(values []string) bool { return len(values) == 0 }) {
			continue
		}
		if i := slices.IndexFunc(groups, func(g []choice) bool { return g[0].Scenario == c.Scenario && g[0].Lang == c.Lang }); i >= 0 {
			groups[i] = append(groups[i], open)
		} else {
			groups = append(groups, []choice{open})
		}
	}
	if len(groups)+len(scripts) == 0 {
		return nil, nil, errors.New("no case of the library fits --only")
	}
	return groups, scripts, nil
}

// cell is one column's value in a row. share is how much of the column it is meant to fill, beside a column's other values.
type cell struct {
	column, value string
	share         float64
}

type array struct {
	rng   *rand.Rand
	pairs map[[2]cell]int
}

func (a *array) next(round [][]choice, risky bool) (group int, pick Pick) {
	var best []cell
	least := math.Inf(1)
	for range candidates {
		g := a.rng.IntN(len(round))
		c := round[g][a.rng.IntN(len(round[g]))]
		row, cost := a.draw(c, risky), 0.0
		eachPair(row, func(pair [2]cell) {
			if seen := a.pairs[pair]; seen > 0 {
				cost += float64(seen) / (pair[0].share * pair[1].share)
			} else {
				cost -= candidates
			}
		})
		if cost < least {
			least, best, group, pick.Case = cost, row, g, c.Case
		}
	}
	eachPair(best, func(pair [2]cell) { a.pairs[pair]++ })
	pick.Tags = map[string]string{}
	for _, c := range best[:len(dimensions)] {
		pick.Tags[c.column] = c.value
	}
	return group, pick
}

func (a *array) draw(c choice, risky bool) []cell {
	row := make([]cell, 0, len(dimensions)+2)
	for i, d := range dimensions {
		values := c.values[i]
		if d.name == Risk {
			if due := slices.DeleteFunc(slices.Clone(values), func(v string) bool { return (v != NoRisk) != risky }); len(due) > 0 {
				values = due
			}
		}
		value := values[a.rng.IntN(len(values))]
		times := 0
		for _, v := range d.values {
			if v == value {
				times++
			}
		}
		row = append(row, cell{d.name, value, float64(times) / float64(len(d.values))})
	}
	return append(row, cell{"scenario", c.Scenario, 1}, cell{"lang", c.Lang, 1})
}

func eachPair(row []cell, do func([2]cell)) {
	for i, first := range row {
		for _, second := range row[i+1:] {
			do([2]cell{first, second})
		}
	}
}
