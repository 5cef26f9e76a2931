package run

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"maps"

	"dialogeval/internal/run/input"
	"dialogeval/internal/run/store"
	"dialogeval/pipeline/dialog"
)

const (
	// firstWindowMessages is small so that the first result comes soon. Later windows double.
	firstWindowMessages = 256
	windowBytes         = 4 << 20
)

// entry is a dialog to be scored.
type entry input.Record

func newEntry(record input.Record) entry {
	if record.Dialog.ID == "" {
		record.Dialog.ID = fmt.Sprintf("%s:%d", record.File, record.Number)
	}
	return entry(record)
}

// rows lays the entry out with its result, masked.
func (e entry) rows(result dialog.Result, fingerprint string, masker masker) store.Dialog {
	if e.OutcomeUnknown {
		result.Solved, result.SolvedFrom = nil, ""
	}
	rows := store.NewDialog(e.File, e.Dialog, result, fingerprint)
	maps.Copy(rows.Session.Meta, e.Extra)
	stored := e.Dialog
	stored.Meta = maps.Clone(rows.Session.Meta)
	masker.dialog(stored, &rows)
	return rows
}

// load measures a window, so that its memory is bounded whatever the dialogs are like.
type load struct{ messages, bytes int }

func (l *load) add(d dialog.Dialog) {
	l.messages += max(1, len(d.Messages))
	for name, value := range d.Meta {
		l.bytes += len(name) + len(value)
	}
	for _, m := range d.Messages {
		l.bytes += len(m.Text)
		for _, call := range m.ToolCalls {
			l.bytes += len(call.Arguments)
		}
	}
}

func (l *load) full(messages int) bool { return l.messages >= messages || l.bytes >= windowBytes }

// window is a stretch of the input, and becomes one part of each table.
type window struct {
	load
	entries    []entry
	rejections []store.Rejection
	duplicates int
	// digest covers the input up to the last entry.
	digest string
	rows   []store.Dialog
}

// fate is what becomes of a record in one job.
type fate int

const (
	scored fate = iota
	rejected
	duplicate
	otherShard
)

// sieve decides each record's fate. Every shard passes all the records through it.
type sieve struct {
	shard store.Shard
	seen  map[store.Key]struct{}
	hash  hash.Hash
	// records and rejections count the whole input, not one shard's.
	records, rejections int
}

func newSieve(shard *store.Shard) *sieve {
	s := &sieve{shard: store.Shard{Count: 1}, seen: map[store.Key]struct{}{}, hash: sha256.New()}
	if shard != nil {
		s.shard = *shard
	}
	return s
}

func (s *sieve) sort(record input.Record) fate {
	s.records++
	if record.Err != nil {
		s.rejections++
		s.hash.Write(new(store.Key)[:])
		if s.rejections%s.shard.Count != s.shard.Index {
			return otherShard
		}
		return rejected
	}
	key := store.KeyOf(newEntry(record).Dialog)
	s.hash.Write(key[:])
	// Sharding by key brings a dialog and its duplicates together.
	if binary.BigEndian.Uint64(key[:])%uint64(s.shard.Count) != uint64(s.shard.Index) {
		return otherShard
	}
	if _, known := s.seen[key]; known {
		return duplicate
	}
	s.seen[key] = struct{}{}
	return scored
}

// checkReadable and checkRejected end their errors with where, which tells where the reasons are.
func (s *sieve) checkReadable(where string) error {
	switch s.records {
	case 0:
		return errors.New("nothing could be read: the logs hold no records")
	case s.rejections:
		return errors.New("nothing could be read: every record was rejected; " + where)
	}
	return nil
}

func (s *sieve) checkRejected(limit float64, where string) error {
	if float64(s.rejections)/float64(s.records) <= limit {
		return nil
	}
	return fmt.Errorf("%d of %d records were rejected, more than the %.4g%% that run.max_rejected_share allows; %s", s.rejections, s.records, 100*limit, where)
}

// digest hashes the records so far.
func (s *sieve) digest() string { return hex.EncodeToString(s.hash.Sum(nil)) }
