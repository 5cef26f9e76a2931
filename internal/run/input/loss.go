package input

import (
	"errors"
	"regexp"

	"dialogeval/pipeline/dialog"
)

// gap stands for a rejected record among the pieces of its dialog or trace.
func gap(id, trace string) piece {
	return piece{Kind: kindGap, Trace: trace, Dialog: dialog.Dialog{ID: id, Incomplete: true}}
}

// markLoss makes incomplete the dialog of a rejected record or, if that cannot be told, those of the rows beside it.
func (r *reader) markLoss(raw rawRecord, cause error) error {
	remains := raw.remains
	if raw.err == nil {
		remains = []any{raw.value}
	}
	mayBeRow, named := raw.err != nil && !errors.Is(cause, errNoRecord), false
	for _, value := range remains {
		o := asObject(value)
		p := r.parser.dialect(o)
		if p.messagesOf(o) != nil {
			return nil
		} else if raw.err == nil && !o.has(p.session...) && !o.has(p.role...) && !o.has("traceid") { // a turn on its own
			return r.spoolGap(gap(plainID(o.label("id")), ""))
		}
		mayBeRow = mayBeRow || o.get(p.text...) != nil || o.get(p.question...) != nil || o.get(p.response...) != nil
		id := plainID(o.label(p.session...))
		if id == "" && !o.has(p.session...) && !o.has("traceid") {
			id = plainID(o.label("id"))
			if err := r.spoolGap(gap(id, "")); err != nil { // it may be the message's own, and so settles nothing
				return err
			}
			continue
		}
		lost := gap(id, o.label("traceid"))
		named = named || id+lost.Trace != ""
		if err := r.spoolGap(lost); err != nil {
			return err
		}
	}
	if named || !mayBeRow {
		return nil
	}
	r.link(Link{})
	if r.afterLoss = true; r.previous == nil {
		return nil
	}
	return r.spoolGap(*r.previous)
}

func (r *reader) spoolGap(p piece) error {
	if p.Dialog.ID+p.Trace == "" {
		return nil
	}
	return r.spool(p)
}

var scalarMember = regexp.MustCompile(`"([^"\\]{1,64})"\s*:\s*(?:"([^"\\]{0,256})"|(\d+)\s*[,}]|\[)`)

// remainsOf finds the whole values near the start of broken JSON. A list counts as empty.
func remainsOf(text []byte) []any {
	found := map[string]any{}
	for _, member := range scalarMember.FindAllSubmatch(text[:min(len(text), headSize)], -1) {
		if key := string(member[1]); found[key] != nil {
			continue
		} else if member[2] == nil && member[3] == nil {
			found[key] = []any{}
		} else {
			found[key] = string(member[2]) + string(member[3])
		}
	}
	return []any{found}
}
