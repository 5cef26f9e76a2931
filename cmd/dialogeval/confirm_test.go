package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rogpeppe/go-internal/testscript"

	"dialogeval/internal/report/review"
	"dialogeval/internal/run/store"
)

// confirm RUN FAULT FILE marks an incident of a fault as real, as a reviewer would, and sets $CASE to its name.
func confirm(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: confirm RUN FAULT FILE")
	}
	run, err := store.OpenOne(ts.MkAbs(args[0]))
	ts.Check(err)
	var found []store.Finding
	for f, err := range store.Rows[store.Finding](run, store.Findings) {
		if ts.Check(err); f.Name == args[1] {
			found = append(found, f)
		}
	}
	if found == nil {
		ts.Fatalf("%s has no %s", args[0], args[1])
	}
	f := slices.MinFunc(found, func(a, b store.Finding) int {
		return cmp.Or(cmp.Compare(a.SessionID, b.SessionID), a.Message-b.Message)
	})
	var marks review.Set
	marks.Add(review.File{Marks: []review.Mark{{FindingID: f.ID, Name: f.Name, SessionKey: f.SessionKey, Message: f.Message, Incident: f.Incident, Verdict: review.Real}}})
	ts.Check(marks.File().Write(ts.MkAbs(args[2])))
	ts.Setenv("CASE", fmt.Sprintf("%s-%s-%d", f.Name, f.SessionKey[:8], f.Message))
}
