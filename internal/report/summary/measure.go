package summary

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// z95 is the normal quantile of a two-sided 95% interval.
const z95 = 1.959964

// Measure is a rate, a mean or a percentile, with its 95% interval.
type Measure struct {
	// Value is nil without cases. Low and High are nil also when the cases are too few for an interval.
	Value *float64 `json:"value"`
	Low   *float64 `json:"low"`
	High  *float64 `json:"high"`
	// Count is a rate's numerator, and nil for anything else.
	Count *int `json:"count,omitempty"`
	Cases int  `json:"cases"`

	// exact is Value before rounding. A mean has a standard error, which rests on so many independent units.
	exact, stdErr float64
	units         int
}

// Exact is Value before rounding, so that rounding never lifts a figure over a limit.
func (m Measure) Exact() float64 { return m.exact }

func rounded(value float64) *float64 { return new(math.Round(value*1e4) / 1e4) }

// rate counts hits among cases.
type rate struct{ hits, cases int }

func (r *rate) add(hit bool) {
	r.cases++
	if hit {
		r.hits++
	}
}

// addKnown leaves out what was not measured.
func (r *rate) addKnown(hit *bool) {
	if hit != nil {
		r.add(*hit)
	}
}

func (r *rate) merge(o rate) { r.hits, r.cases = r.hits+o.hits, r.cases+o.cases }

// measure gives Wilson's interval, which stays sensible at 0 and at 1.
func (r rate) measure() Measure {
	if r.cases == 0 {
		return Measure{}
	}
	n := float64(r.cases)
	p := float64(r.hits) / n
	centre, spread, scale := p+z95*z95/(2*n), z95*math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n)), 1+z95*z95/n
	return Measure{
		Value: rounded(p), Low: rounded(max(0, centre-spread) / scale), High: rounded((centre + spread) / scale),
		Count: &r.hits, Cases: r.cases, exact: p,
	}
}

// sample is one dialog's values, summed in ten-thousandths: whole numbers add up the same in any order.
type sample struct{ sum, count float64 }

func (s *sample) add(value float64) { s.sum, s.count = s.sum+math.Round(value*1e4), s.count+1 }

func (s sample) mean() *float64 {
	if s.count == 0 {
		return nil
	}
	return rounded(s.sum / s.count / 1e4)
}

// mean averages values that come in samples. The replies of one dialog resemble
// each other, so the interval takes the dialogs as its independent units.
type mean struct {
	sample
	units                         int
	sumSq, countSq, sumTimesCount float64
}

func (m *mean) addSample(s sample) {
	if s.count == 0 {
		return
	}
	m.units++
	m.sum, m.count = m.sum+s.sum, m.count+s.count
	m.sumSq, m.countSq, m.sumTimesCount = m.sumSq+s.sum*s.sum, m.countSq+s.count*s.count, m.sumTimesCount+s.sum*s.count
}

func (m *mean) addOne(value float64) { m.addSample(sample{math.Round(value * 1e4), 1}) }

// measure gives Student's interval, kept between the least and the greatest value that can occur.
func (m mean) measure(least, greatest float64) Measure {
	if m.units == 0 {
		return Measure{}
	}
	ratio, units := m.sum/m.count, float64(m.units)
	out := Measure{Value: m.mean(), Cases: int(m.count), exact: m.sum / (m.count * 1e4), units: m.units}
	if m.units == 1 {
		return out
	}
	residuals := max(0, m.sumSq-2*ratio*m.sumTimesCount+ratio*ratio*m.countSq)
	out.stdErr = math.Sqrt(residuals*units/(units-1)) / m.count / 1e4
	margin := out.stdErr * distuv.StudentsT{Sigma: 1, Nu: units - 1}.Quantile(0.975)
	out.Low, out.High = rounded(max(least, out.exact-margin)), rounded(min(greatest, out.exact+margin))
	return out
}
