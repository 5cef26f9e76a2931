package review

import (
	"testing"
	"time"
)

func TestAnOlderExportUndoesNoSavedMark(t *testing.T) {
	at := func(hour int) time.Time { return time.Date(2026, 3, 1, hour, 0, 0, 0, time.UTC) }
	marked := func(verdict Verdict, made time.Time) File {
		return File{Marks: []Mark{{FindingID: "f", SessionKey: "k", Verdict: verdict, Time: made}}}
	}
	dir := t.TempDir()
	for i, step := range []struct {
		add  func(string, File) error
		file File
		want Verdict
	}{
		{Import, marked(Unsure, time.Time{}), Unsure},
		{Save, marked(Real, at(10)), Real},
		{Import, marked(Unsure, time.Time{}), Real},
		{Import, marked(FalseAlarm, at(9)), Real},
		{Save, marked(FalseAlarm, at(9)), Real},
		{Import, marked(FalseAlarm, at(11)), FalseAlarm},
		{Save, marked("", at(12)), ""},
		{Import, marked(FalseAlarm, at(11)), ""},
	} {
		if err := step.add(dir, step.file); err != nil {
			t.Fatal(err)
		}
		if saved, err := Load(SavedIn(dir)...); err != nil || saved.Len() != 1 || saved.Finding("f").Verdict != step.want {
			t.Errorf("step %d: %+v, %v; want %q", i, saved.Marks(), err, step.want)
		}
	}
}
