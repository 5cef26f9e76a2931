package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Set is the marks of any number of files. Its zero value holds none.
type Set struct {
	findings map[string]Mark
	// onMessage holds every mark, in the order in which they were added.
	onMessage map[place][]Mark
	dialogs   map[string]Dialog
}

type place struct {
	sessionKey string
	message    int
}

func (m Mark) place() place { return place{m.SessionKey, m.Message} }

// Load reads exports in order, as Add takes them.
func Load(paths ...string) (Set, error) {
	var set Set
	for _, path := range paths {
		file, err := readFile(path)
		if err != nil {
			return Set{}, fmt.Errorf("%s: %w", path, err)
		}
		set.Add(file)
	}
	return set, nil
}

// Add lays a file's marks over those of the set. Where two answer one question,
// a person's wins over a model's in either order, and otherwise the later wins: by their times if both have one.
func (s *Set) Add(file File) {
	if s.findings == nil {
		s.findings, s.onMessage, s.dialogs = map[string]Mark{}, map[place][]Mark{}, map[string]Dialog{}
	}
	for _, mark := range file.Marks {
		s.add(mark)
	}
	for _, d := range file.Dialogs {
		s.dialogs[d.SessionKey] = d
	}
}

func (s *Set) add(mark Mark) {
	rivals := slices.DeleteFunc(slices.Clone(s.onMessage[mark.place()]), func(old Mark) bool { return !competes(old, mark) })
	if old, ok := s.findings[mark.FindingID]; ok {
		rivals = append(rivals, old)
	}
	if mark.By == ByModel && slices.ContainsFunc(rivals, func(old Mark) bool { return old.By != ByModel }) {
		return
	}
	if !mark.Time.IsZero() && slices.ContainsFunc(rivals, func(old Mark) bool { return (old.By == ByModel) == (mark.By == ByModel) && old.Time.After(mark.Time) }) {
		return
	}
	for _, old := range rivals {
		delete(s.findings, old.FindingID)
		s.onMessage[old.place()] = slices.DeleteFunc(s.onMessage[old.place()], func(m Mark) bool { return m == old })
	}
	s.onMessage[mark.place()] = append(s.onMessage[mark.place()], mark)
	if mark.FindingID != "" {
		s.findings[mark.FindingID] = mark
	}
}

// competes says whether two marks on one message answer one question, so that only one can stand.
func competes(a, b Mark) bool {
	if b.IsMissed() {
		a, b = b, a
	}
	switch {
	case !a.IsMissed():
		return a.FindingID == b.FindingID
	case b.FindingID != "":
		// The finding is another run's. Its mark must stay for that run, unless it is a model's word against a person's.
		return a.Name == b.Name && a.Verdict != b.Verdict && (a.By == ByModel) != (b.By == ByModel)
	case b.IsMissed():
		return a.Name == b.Name
	}
	return a.Verdict == Real && (b.Verdict == FalseAlarm || b.Verdict == Unsure)
}

// Len is the number of marks.
func (s Set) Len() (n int) {
	for _, marks := range s.onMessage {
		n += len(marks)
	}
	return n
}

// Finding is the mark on a finding. Its Verdict is empty when there is none.
func (s Set) Finding(id string) Mark { return s.findings[id] }

// Reply is the mark on a reply as a whole. Its Verdict is empty when there is none.
func (s Set) Reply(sessionKey string, message int) Mark {
	for _, mark := range s.onMessage[place{sessionKey, message}] {
		if mark.FindingID == "" && mark.Name == "" {
			return mark
		}
	}
	return Mark{}
}

// Missed lists the marks on a reply that name a fault for which it had no finding.
func (s Set) Missed(sessionKey string, message int) []Mark {
	return slices.DeleteFunc(slices.Clone(s.onMessage[place{sessionKey, message}]), func(m Mark) bool { return !m.IsMissed() })
}

// Dialog finds the dialog that a mark belongs to.
func (s Set) Dialog(sessionKey string) (Dialog, bool) {
	d, ok := s.dialogs[sessionKey]
	return d, ok
}

// Marks lists the marks by dialog, message and finding.
func (s Set) Marks() []Mark {
	marks := slices.Concat(slices.Collect(maps.Values(s.onMessage))...)
	slices.SortFunc(marks, func(a, b Mark) int {
		return cmp.Or(cmp.Compare(a.SessionKey, b.SessionKey), cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.FindingID, b.FindingID))
	})
	return marks
}

// File is the set as one file, with the dialogs that have a mark.
func (s Set) File() File {
	file := File{FormatVersion: FormatVersion, Marks: append([]Mark{}, s.Marks()...), Dialogs: []Dialog{}}
	for i, mark := range file.Marks {
		if d, ok := s.dialogs[mark.SessionKey]; ok && (i == 0 || file.Marks[i-1].SessionKey != mark.SessionKey) {
			file.Dialogs = append(file.Dialogs, d)
		}
	}
	return file
}
