package page

import (
	"fmt"
	"slices"
	"testing"

	"dialogeval/internal/fault"
	"dialogeval/internal/report/summary"
	"dialogeval/internal/runtest"
)

func TestALargeRunsFileHasAnExampleOfEachFigure(t *testing.T) {
	var chats []*runtest.Chat
	for n := range 3 * maxSpare {
		c := runtest.New(fmt.Sprint(n)).Meta(fmt.Sprint("scenario=", n%7)).User(n%5, "Where is it?").Bot(0.5, "No idea.")
		if n%2 == 0 {
			c.Fault(fault.RudeReply, 0.9)
		}
		chats = append(chats, c)
	}
	// The least of the incidents is the only one at its anger level.
	rare := runtest.New("rare").User(5, "WHERE?").Bot(0.9, "No idea.").Fault(fault.RudeReply, 0.5)
	_, book := written(t, runtest.Run(t, append(chats, rare)...))
	if !slices.ContainsFunc(book.Dialogs, func(d Dialog) bool { return d.ID == "rare" }) {
		t.Error("the cell of level 5 leads nowhere")
	}
	clean := slices.DeleteFunc(book.Dialogs, func(d Dialog) bool { return len(d.Cases) > 0 })
	if len(clean) > 20 {
		t.Errorf("the file to send has %d dialogs without a case", len(clean))
	}
}

func TestEveryAskedKeyIsOnThePage(t *testing.T) {
	var chats []*runtest.Chat
	for n := range 2 * maxAskedGroups {
		c := runtest.New(fmt.Sprint(n)).Turns(0)
		for key := range maxBreakdowns + 2 {
			c.Meta(fmt.Sprintf("key%02d=%d", key, n%2))
		}
		if n > 0 {
			c.Meta(fmt.Sprint("user=", n)).Meta(fmt.Sprint("zone=", n%2))
		}
		chats = append(chats, c)
	}
	s, err := summary.Compute(t.Context(), runtest.Run(t, chats...), summary.Options{By: []string{"zone", "user"}})
	must(t, err)
	for i, key := range []string{"user", "zone"} {
		b := breakdowns(s)[i]
		if last := b.Groups[len(b.Groups)-1]; b.Key != key || !last.None || last.Dialogs != 1 {
			t.Errorf("breakdown %d is of %s, and ends in %+v", i, b.Key, last)
		}
	}
}
