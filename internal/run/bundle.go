package run

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"dialogeval/internal/run/input"
)

// recordSeparator opens each record of a bundle: a line of the stream that holds several lines of a log, each with its origin.
const recordSeparator = '\x1e'

// link is an input.Link with its key hashed, since an id may be personal.
type link struct {
	Key  string `json:"key"`
	Weak bool   `json:"weak"`
}

// readBundle reads the records as `score` would among the rest of their log. What would stop `score` stops the stream.
func (j Job) readBundle(ctx context.Context, bundle []byte, r *request) error {
	var lines []input.Line
	for text := range bytes.SplitSeq(bundle[1:], []byte{recordSeparator}) {
		lines = append(lines, placed(text, len(lines)+1))
	}
	if len(bundle) >= maxLineBytes {
		return fmt.Errorf("%s:%d: the bundle that begins here is larger than %d MiB", lines[0].File, lines[0].Number, maxLineBytes>>20)
	}
	r.bundle, r.links = true, map[input.Link]bool{}
	options := j.inputOptions("")
	options.OnWarning, options.OnJoin = r.warnings.add, func(l input.Link) { r.links[l] = true }
	for record, err := range input.ReadLines(ctx, lines, options) {
		if err != nil {
			return err
		}
		r.records = append(r.records, record)
	}
	return nil
}

func hashed(links map[input.Link]bool) []link {
	var list []link
	for l := range links {
		if l.Weak && links[input.Link{Key: l.Key}] {
			continue
		}
		if sum := sha256.Sum256([]byte(l.Key)); l.Key != "" {
			l.Key = hex.EncodeToString(sum[:16])
		}
		list = append(list, link(l))
	}
	slices.SortFunc(list, func(a, b link) int { return cmp.Compare(a.Key, b.Key) })
	return list
}
