package input

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"dialogeval/pipeline/dialog"
)

// anyText has what breaks quoting, and few values, so that repeats are common.
var anyText = rapid.SampledFrom([]string{"human", "sorry", "转人工", `say "a", b`, "two\nlines", `{"k": [1}`, `back\`, "a;b\tc|d", "null", "😡"})

// anyDialog is turns of a user's message and a reply.
func anyDialog(t *rapid.T, id string) dialog.Dialog {
	d := dialog.Dialog{ID: id}
	for range rapid.IntRange(1, 6).Draw(t, "turns") {
		d.Messages = append(d.Messages, dialog.Message{Role: dialog.User, Text: anyText.Draw(t, "user")}, dialog.Message{Role: dialog.Bot, Text: anyText.Draw(t, "bot")})
	}
	return d
}

func listOf(messages []dialog.Message) []any {
	list := []any{}
	for _, m := range messages {
		list = append(list, map[string]any{"role": m.Role, "content": m.Text})
	}
	return list
}

// shapes write message i of a dialog as a record, or as nil.
var shapes = map[string]func(d dialog.Dialog, i int) map[string]any{
	"rows": func(d dialog.Dialog, i int) map[string]any {
		return map[string]any{"session_id": d.ID, "seq": i, "time": 1773997200 + i/3, "role": string(d.Messages[i].Role), "text": d.Messages[i].Text}
	},
	"calls": func(d dialog.Dialog, i int) map[string]any {
		if i%2 == 0 {
			return nil
		}
		return map[string]any{"session_id": d.ID, "id": strconv.Itoa(i), "time": 1773997200 + i, "input": listOf(d.Messages[:i]), "output": listOf(d.Messages[i : i+1])}
	},
	"histories": func(d dialog.Dialog, i int) map[string]any {
		if i%2 == 0 {
			return nil
		}
		history := ""
		for _, m := range d.Messages[:i] {
			history += fmt.Sprintf("%s: %s\n", m.Role, m.Text)
		}
		return map[string]any{"id": d.ID, "history": history, "response": d.Messages[i].Text}
	},
}

func tableOf(records []map[string]any, separator rune) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = separator
	var rows [][]string
	for i, record := range records {
		var header, cells []string
		for _, key := range []string{"session_id", "id", "seq", "time", "role", "text", "input", "output", "history", "response"} {
			if value, ok := record[key]; ok {
				header, cells = append(header, key), append(cells, asText(value))
			}
		}
		if i == 0 {
			rows = append(rows, header)
		}
		rows = append(rows, cells)
	}
	_ = w.WriteAll(rows) // a strings.Builder takes all
	return out.String()
}

func TestDialogsSurviveAnyOrderRepeatAndSplit(t *testing.T) {
	dir := t.TempDir()
	for name, shape := range shapes {
		t.Run(name, rapid.MakeCheck(func(rt *rapid.T) {
			var want []Record
			var records []map[string]any
			for n := range rapid.IntRange(1, 4).Draw(rt, "dialogs") {
				d := anyDialog(rt, fmt.Sprint("123456789012345678", n))
				want = append(want, Record{Dialog: d})
				for i := range d.Messages {
					if record := shape(d, i); record != nil {
						records = append(records, slices.Repeat([]map[string]any{record}, rapid.IntRange(1, 2).Draw(rt, "copies"))...)
					}
				}
			}
			records = rapid.Permutation(records).Draw(rt, "order")
			cut := rapid.IntRange(0, len(records)).Draw(rt, "cut")
			lines := ""
			for _, record := range records[:cut] {
				lines += asText(record) + "\n"
			}
			table := tableOf(records[cut:], rapid.SampledFrom([]rune(",;\t|")).Draw(rt, "separator"))
			if got := sketch(collect(t, Options{}, write(t, dir, "a.jsonl", lines), write(t, dir, "b.csv", table))); got != sketch(want, nil) {
				rt.Fatalf("got\n%s\nwant\n%s", got, sketch(want, nil))
			}
		}))
	}
}

func TestACutLineCostsOnlyItself(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		count := rapid.IntRange(2, 5).Draw(rt, "dialogs")
		broken := rapid.IntRange(0, count-1).Draw(rt, "broken")
		var want []Record
		log := ""
		for n := range count {
			d := anyDialog(rt, strconv.Itoa(n))
			line := asText(map[string]any{"id": d.ID, "messages": listOf(d.Messages)})
			if want = append(want, Record{Dialog: d}); n == broken {
				line, want[n] = line[:rapid.IntRange(1, len(line)-1).Draw(rt, "length")], Record{Number: n + 1, Err: errCut}
			}
			log += line + "\n"
		}
		if got := sketch(readText(t, "", log)); got != sketch(want, nil) {
			rt.Fatalf("got\n%s\nwant\n%s", got, sketch(want, nil))
		}
	})
}

func TestSorterIsStableAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(rt *rapid.T) {
		s := sorter{dir: dir, budget: rapid.IntRange(1, 1000).Draw(rt, "budget")}
		var want, got []entry
		for i, key := range rapid.SliceOf(rapid.StringMatching(`[ab]{0,2}`)).Draw(rt, "keys") {
			want = append(want, entry{key, []byte(strconv.Itoa(i))})
			if err := s.add(key, want[i].value); err != nil {
				rt.Fatal(err)
			}
		}
		slices.SortStableFunc(want, func(a, b entry) int { return strings.Compare(a.key, b.key) })
		err := s.each(func(e entry) error { got = append(got, e); return nil })
		s.close()
		if left, _ := os.ReadDir(dir); err != nil || fmt.Sprint(got) != fmt.Sprint(want) || len(left) > 0 {
			rt.Fatalf("got %v and %v, want %v; files left: %v", got, err, want, left)
		}
	})
}
