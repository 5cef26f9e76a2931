package summary

// Rate is the share of hits among cases, with its interval.
func Rate(hits, cases int) Measure { return rate{hits, cases}.measure() }

// Mean averages values that come a dialog at a time, for the views that measure things of their own.
type Mean struct{ mean mean }

// Add takes the values of one dialog.
func (m *Mean) Add(values ...float64) {
	var s sample
	for _, value := range values {
		s.add(value)
	}
	m.mean.addSample(s)
}

// Measure gives the mean, with its interval kept between the least and the greatest value that can occur.
func (m *Mean) Measure(least, greatest float64) Measure { return m.mean.measure(least, greatest) }

// Spread gives a mean's standard error, and the number of dialogs that it rests on.
func (m Measure) Spread() (stdErr float64, dialogs int) { return m.stdErr, m.units }
