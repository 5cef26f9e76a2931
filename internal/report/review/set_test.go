package review

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

func TestWhichMarksStand(t *testing.T) {
	mark := func(by Author, id, name string, verdict Verdict) Mark {
		return Mark{FindingID: id, Name: name, SessionKey: "k", Message: 1, Verdict: verdict, By: by}
	}
	standing := func(marks ...Mark) []Mark {
		var set Set
		set.Add(File{Marks: marks})
		return set.Marks()
	}
	for name, c := range map[string]struct {
		person, model Mark
		both          bool
	}{
		"one finding":                   {mark("", "f", "re-ask", Real), mark(ByModel, "f", "re-ask", FalseAlarm), false},
		"an unsure person":              {mark(ByPerson, "f", "re-ask", Unsure), mark(ByModel, "f", "re-ask", FalseAlarm), false},
		"one missed fault":              {mark("", "", "re-ask", FalseAlarm), mark(ByModel, "", "re-ask", Real), false},
		"fine against missed":           {mark("", "", "", FalseAlarm), mark(ByModel, "", "re-ask", Real), false},
		"missed against fine":           {mark("", "", "re-ask", Real), mark(ByModel, "", "", FalseAlarm), false},
		"missed against a later run's":  {mark("", "", "re-ask", Real), mark(ByModel, "f", "re-ask", FalseAlarm), false},
		"two missed faults":             {mark("", "", "re-ask", Real), mark(ByModel, "", "off-topic", Real), true},
		"a bad reply and its fault":     {mark("", "", "", Real), mark(ByModel, "", "off-topic", Real), true},
		"a false alarm and other fault": {mark("", "f", "re-ask", FalseAlarm), mark(ByModel, "", "off-topic", Real), true},
	} {
		for _, got := range [][]Mark{standing(c.person, c.model), standing(c.model, c.person)} {
			if !slices.Contains(got, c.person) || slices.Contains(got, c.model) != c.both {
				t.Errorf("%s: %+v stand", name, got)
			}
		}
	}
	fine, missed := mark("", "", "", FalseAlarm), mark("", "", "re-ask", Real)
	if got := standing(fine, missed); !slices.Equal(got, []Mark{missed}) {
		t.Errorf("a person who thinks again leaves %+v", got)
	}
}

func TestWrittenFileReadsBack(t *testing.T) {
	set, err := Load(write(t, monday))
	if err != nil {
		t.Fatal(err)
	}
	missed := Mark{Name: "rude-reply", SessionKey: "k", Message: 1, Verdict: Real, By: ByModel, Model: "m", Reason: "It mocks <the user>."}
	set.Add(File{Marks: []Mark{missed}, Dialogs: []Dialog{{SessionKey: "unmarked"}}})
	path := filepath.Join(t.TempDir(), "marks.json")
	if err := set.File().Write(path); err != nil {
		t.Fatal(err)
	}
	again, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := again.File(); !reflect.DeepEqual(got, set.File()) || len(got.Marks) != 4 || len(got.Dialogs) != 1 {
		t.Errorf("read back %+v", got)
	}
	if !slices.Equal(again.Missed("k", 1), []Mark{missed}) || again.Reply("k", 1).Verdict != "" {
		t.Errorf("missed = %+v, reply = %+v", again.Missed("k", 1), again.Reply("k", 1))
	}
}

func TestReleasedFileOpensAsAPersons(t *testing.T) {
	const path = "../../../../shared/released/v1/review.json"
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	set, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if set.Len() != 3 || slices.ContainsFunc(set.Marks(), func(m Mark) bool { return m.By == ByModel || m.IsMissed() }) {
		t.Errorf("marks = %+v", set.Marks())
	}
}
