package link

import "slices"

// HasSources says whether the log records any tool result or passage.
func (d *Dialog) HasSources() bool {
	return d.hasResults && !d.Incomplete
}

// Unrecorded says that the log keeps passages for some replies, and has none up to this one. What it rests on is then unknown.
func (r Reply) Unrecorded() bool { return r.onlyPassages && len(r.results) == 0 }

// A Setting is what a reply had to go on. A claim that is fine in one is a fault in another, so each has its own models.
type Setting string

// The settings.
const (
	Talk     Setting = "talk"
	Passages Setting = "passages"
	Records  Setting = "records"
)

// Setting goes by the results so far.
func (r Reply) Setting() Setting {
	const fewestWords = 3
	switch {
	case len(r.results) == 0:
		return Talk
	case slices.ContainsFunc(recent(r.results, mostRecent), func(m *message) bool {
		return !m.isPassage() || len(m.words) < fewestWords || m.call != nil && m.call.Failed
	}):
		return Records
	}
	return Passages
}

// ShowsCalls says whether the log would show the call of an action that happened.
func (d *Dialog) ShowsCalls() bool {
	return (len(d.Calls)+len(d.Tools) > 0 || d.CallsLogged) && !d.Incomplete
}
