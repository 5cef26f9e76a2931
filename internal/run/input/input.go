// Package input turns logs of many shapes into dialogs.
//
// A container (JSON, a table, Parquet) yields records, and a shape turns a record into pieces. A piece
// that is a whole dialog goes straight on; the others are sorted on disk by id and then joined.
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

// Past a limit a record is rejected.
const (
	maxRecordBytes = 64 << 20
	maxNesting     = 200
	maxMessages    = 50_000
)

var (
	errTooLarge = fmt.Errorf("the record is larger than %d MiB", maxRecordBytes>>20)
	errTooDeep  = fmt.Errorf("the record is nested more than %d levels deep", maxNesting)
	errTooLong  = fmt.Errorf("the dialog has more than %d messages or %d MiB of text; if many dialogs share its id, map input.fields.id or set input.split_after", maxMessages, maxRecordBytes>>20)
	errNotUTF8  = errors.New("the text is not UTF-8; name its encoding, as in --encoding gb18030")
	// errStopped unwinds the readers when the caller has left its loop.
	errStopped = errors.New("stopped")
)

// Options say how to read. The zero value reads every known shape in UTF-8.
type Options struct {
	Config config.Input
	// Encoding names the encoding of files without a byte-order mark, such as gb18030. Empty means UTF-8.
	Encoding string
	// Stdin is what the file "-" reads.
	Stdin io.Reader
	// TempDir holds the owner-only scratch files. Empty means the system's folder.
	TempDir string
	// OnRead is told of further raw bytes once the dialogs in them are on their way. The calls add up to the files' sizes.
	OnRead func(bytes int64)
}

// Record is a dialog, or the reason why a record was rejected.
type Record struct {
	File string
	// Number is the line, or the place from 1 in an array or a Parquet file. A joined dialog has that of its first record.
	Number int
	Dialog dialog.Dialog
	// Err does not repeat the file and the number, and never quotes a message.
	Err error
}

// Read yields the dialogs of the files in a fixed order: whole ones and rejections as they stand,
// then those joined from several records, by id. An error is fatal, and ends the sequence.
func Read(ctx context.Context, files []string, o Options) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		r := reader{ctx: ctx, options: o, parser: newParser(o.Config), sorter: sorter{dir: o.TempDir, budget: sortBudget}, yield: yield}
		defer r.sorter.close()
		if err := r.readAll(files); err != nil && !errors.Is(err, errStopped) {
			yield(Record{}, err)
		}
	}
}

// ParseLine reads one JSON record that holds one whole dialog. A dialog without an id keeps an empty one.
func ParseLine(line []byte, o Options) (dialog.Dialog, error) {
	value, err := decodeLine(line, o.Encoding)
	if err != nil {
		return dialog.Dialog{}, err
	}
	if list, ok := value.([]any); ok {
		value = map[string]any{"messages": list}
	}
	p := newParser(o.Config)
	pieces, err := p.parse(asObject(value))
	if err != nil {
		return dialog.Dialog{}, err
	}
	if len(pieces) != 1 || pieces[0].Kind == kindRow {
		return dialog.Dialog{}, errors.New("want exactly one whole dialog on the line")
	}
	g := newGroup(o.Config)
	g.add(pieces[0])
	record := g.dialogs()[0]
	return record.Dialog, record.Err
}

// rawRecord is what a container yields.
type rawRecord struct {
	number int
	// list is the number of the array or file that holds the record: bare messages in one list are one dialog.
	list  int
	value any
	err   error
}

// maxHeld is how many rejections may come before any record fits a shape.
const maxHeld = 1000

type reader struct {
	ctx     context.Context
	options Options
	parser  *parser
	sorter  sorter
	yield   func(Record, error) bool

	// unreported counts the raw bytes of which OnRead has not been told.
	unreported int64
	// Rejections are held until some record fits, so that a log of unknown shape gives one helpful error.
	fitted bool
	held   []Record
	misfit error
	// silent is a file that has spans without messages.
	silent string
}

func (r *reader) readAll(files []string) error {
	for _, file := range files {
		partitions := hivePartitions(file)
		unwrapped := 0
		err := r.readFile(file, func(raw rawRecord) error {
			inner := r.parser.unwrap(raw.value)
			if inner == nil {
				return r.take(file, partitions, raw)
			}
			for _, value := range inner {
				unwrapped++
				if err := r.take(file, partitions, rawRecord{number: unwrapped, list: raw.number, value: value}); err != nil {
					return err
				}
			}
			return nil
		})
		if errors.As(err, new(shapeError)) {
			return err // it names its own file
		} else if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	if !r.fitted && r.misfit != nil {
		return r.misfit
	} else if !r.fitted && r.silent != "" && len(r.held) == 0 {
		return fmt.Errorf("%s: no span holds messages; turn on the recording of message content in the instrumentation", r.silent)
	}
	if err := r.release(); err != nil {
		return err
	}
	r.progress(r.claimBytes())
	return r.joinSorted()
}

func (r *reader) take(file string, partitions map[string]string, raw rawRecord) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	if raw.err != nil {
		return r.reject(Record{File: file, Number: raw.number, Err: raw.err})
	}
	record := asObject(raw.value)
	pieces, err := r.parser.parse(record)
	if errors.As(err, new(shapeError)) {
		if r.misfit == nil && !r.fitted {
			r.misfit = fmt.Errorf("%s:%d: %w%s", file, raw.number, err, r.parser.suggestMapping(record))
		}
	} else if len(pieces) > 0 {
		if err := r.release(); err != nil {
			return err
		}
	} else if err == nil {
		r.silent = file
	}
	if err != nil {
		return r.reject(Record{File: file, Number: raw.number, Err: err})
	}
	for _, p := range pieces {
		p.File, p.Number, p.Bytes = file, raw.number, r.claimBytes()
		if len(partitions) > 0 {
			meta := maps.Clone(partitions)
			maps.Copy(meta, p.Dialog.Meta)
			p.Dialog.Meta = meta
		}
		if err := r.route(p, raw.list); err != nil {
			return err
		}
	}
	return nil
}

// route sends a piece on if no other record can belong to its dialog, and to the sorter otherwise.
func (r *reader) route(p piece, list int) error {
	alone := p.Kind == kindWhole
	if p.Dialog.ID == "" {
		if p.Kind != kindRow {
			alone, list = true, p.Number
		}
		p.Dialog.ID = fmt.Sprintf("%s:%d", p.File, list)
	}
	if !alone {
		return r.spool(p)
	}
	g := newGroup(r.options.Config)
	g.add(p)
	return r.emitGroup(g)
}

func (r *reader) reject(record Record) error {
	if r.fitted {
		return r.emit(record)
	}
	if r.held = append(r.held, record); len(r.held) < maxHeld {
		return nil
	}
	if r.misfit != nil {
		return r.misfit
	}
	return r.release()
}

func (r *reader) release() error {
	held := r.held
	r.fitted, r.held = true, nil
	return r.emit(held...)
}

func (r *reader) emitGroup(g *group) error {
	r.progress(g.rawBytes)
	return r.emit(g.dialogs()...)
}

func (r *reader) emit(records ...Record) error {
	for _, record := range records {
		if !r.yield(record, nil) {
			return errStopped
		}
	}
	return nil
}

func (r *reader) claimBytes() int64 {
	n := r.unreported
	r.unreported = 0
	return n
}

func (r *reader) progress(bytes int64) {
	if bytes > 0 && r.options.OnRead != nil {
		r.options.OnRead(bytes)
	}
}
