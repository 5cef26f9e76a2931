package consistency

import (
	"math"

	"dialogeval/internal/fact"
)

// A relation is how two values stand to each other.
type relation uint8

const (
	unrelated relation = iota // they measure different things
	agree
	differ
)

func relationOf(agreeing bool) relation {
	if agreeing {
		return agree
	}
	return differ
}

// relate compares a claim with an earlier mention of the same kind.
func relate(claim, source *mention) relation {
	switch claim.Kind {
	case fact.Date:
		return relateDates(claim.Fact, source.Fact)
	case fact.Time:
		return relateTimes(claim, source)
	case fact.Duration:
		a, b := claim.Fact, source.Fact
		if a.Bound != b.Bound && isLimit(claim) && isLimit(source) {
			a.Bound, b.Bound = fact.Exact, fact.Exact // "the period is 14 days" against "within 30 days"
		}
		return relateQuantities(a, b, fact.Minutes(source.Unit)/fact.Minutes(claim.Unit))
	}
	if converted(claim, source) {
		return agree
	}
	// A bare number takes its unit from its key, or from what the user was asked.
	bare := source.Unit == "" && (claim.Kind == fact.Amount || source.field != nil)
	if claim.Unit != source.Unit && !bare {
		return unrelated
	}
	return relateQuantities(claim.Fact, source.Fact, 1)
}

// converted says whether a claim gives a field's number on another scale: as a percentage, for another period, or in gigabytes.
func converted(claim, source *mention) bool {
	switch a, b := claim.Number, source.Number; {
	case source.field == nil:
		return false
	case claim.Unit == "%":
		return b < 1 && same(a, 100*b)
	case claim.Unit == "折":
		return b < 1 && same(a, 10*b)
	case claim.Per == "month":
		return source.near.has("year") && same(a, b/12)
	case claim.Per == "year":
		return source.near.has("month") && same(a, b*12)
	default:
		return claim.Unit == "gb" && source.near.has("mb") && (math.Abs(a-b/1024) <= 0.05 || math.Abs(a-b/1000) <= 0.05)
	}
}

func relateDates(a, b fact.Fact) relation {
	switch {
	case a.Unit != b.Unit:
		return unrelated
	case a.Unit != fact.Calendar:
		return relationOf(a.Number == b.Number)
	}
	result := unrelated
	for _, part := range [][2]int{{a.Year, b.Year}, {a.Month, b.Month}, {a.Day, b.Day}} {
		if part[0] != 0 && part[1] != 0 && result != differ {
			result = relationOf(part[0] == part[1])
		}
	}
	return result
}

// relateQuantities compares a with b, whose unit is scale times a's.
func relateQuantities(a, b fact.Fact, scale float64) relation {
	b.Number, b.High = b.Number*scale, b.High*scale
	if a.Bound == b.Bound && a.Bound != fact.About {
		// Two limits for one thing must be equal, though one holds within the other.
		a.Bound, b.Bound = fact.Exact, fact.Exact
	}
	slack := 0.0151
	if scale != 1 {
		slack = 0.1 * a.Number
	} else if a.Number == math.Round(b.Number) && b.Number >= 10 {
		slack = 0.5
	}
	aLow, aHigh := extent(a)
	bLow, bHigh := extent(b)
	if aLow <= bHigh+slack && bLow <= aHigh+slack {
		return agree
	}
	if a.Per != b.Per && a.Per != "" && b.Per != "" && a.Per != "each" && b.Per != "each" {
		return unrelated
	}
	return differ
}

// extent is the range of true values that a stated one allows.
func extent(f fact.Fact) (low, high float64) {
	switch f.Bound {
	case fact.AtMost:
		return 0, f.High
	case fact.AtLeast:
		return f.Number, math.Inf(1)
	case fact.About:
		return f.Number * 0.85, f.High * 1.15
	}
	return f.Number, f.High
}
