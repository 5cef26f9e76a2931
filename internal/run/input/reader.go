package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
)

// rawRecord is what a container yields.
type rawRecord struct {
	number int
	// list is the number of the array or file that holds the record: bare messages in one list are one dialog.
	list  int
	value any
	// dialogID is that of the export's wrapping, for a message or a turn that has none.
	dialogID string
	// resource is what OTLP says of the program that wrote a span.
	resource any
	warning  string

	err error
	// remains are what could be made out of a broken record, which may be enough to tell its dialog.
	remains []any
}

// maxHeld is how many rejections may come before any record fits a shape.
const maxHeld = 1000

type reader struct {
	ctx             context.Context
	options         Options
	parser          *parser
	traces, dialogs sorter
	yield           func(Record, error) bool

	// The record at hand, and the count of pieces so far.
	file           string
	number, pieces int
	// previous marks the dialog of the last row as incomplete, and afterLoss says that the next row's is.
	previous  *piece
	afterLoss bool

	// Rejections are held until some record fits, so that a log of unknown shape gives one helpful error.
	fitted bool
	held   []Record
	misfit error
	// silent is a file with a trace that held no messages, which is an error unless something else spoke.
	silent string
	spoke  bool
}

// reading runs take, which hands the reader its records, and then joins them.
func reading(ctx context.Context, o Options, take func(*reader) error) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		r := &reader{ctx: ctx, options: o, yield: yield}
		r.traces, r.dialogs = sorter{dir: o.TempDir, budget: sortBudget}, sorter{dir: o.TempDir, budget: sortBudget}
		r.parser = newParser(o.Config, func(reason string) { r.warn(r.file, r.number, reason) })
		defer r.traces.close()
		defer r.dialogs.close()
		var err error
		for _, stage := range []func(*reader) error{take, (*reader).release, (*reader).joinTraces, (*reader).joinDialogs} {
			if err == nil {
				err = stage(r)
			}
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Record{}, err)
		}
	}
}

func (r *reader) warn(file string, number int, reason string) {
	if r.options.OnWarning != nil {
		r.options.OnWarning(file, number, reason)
	}
}

func (r *reader) link(l Link) {
	if r.options.OnJoin != nil {
		r.options.OnJoin(l)
	}
}

// taker gives the function that takes a file's records.
func (r *reader) taker(file string) func(rawRecord) error {
	r.file, r.previous, r.afterLoss = file, nil, false
	partitions, unwrapped := hivePartitions(file), 0
	return func(raw rawRecord) error {
		inner, id := r.parser.unwrap(raw.value)
		if inner == nil {
			return r.take(partitions, raw)
		}
		for _, value := range inner {
			unwrapped++
			if err := r.take(partitions, rawRecord{number: unwrapped, list: raw.number, value: value, dialogID: id}); err != nil {
				return err
			}
		}
		return nil
	}
}

func (r *reader) take(partitions map[string]string, raw rawRecord) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	if r.number = raw.number; raw.warning != "" {
		r.warn(r.file, r.number, raw.warning)
	}
	if raw.err != nil {
		return r.reject(raw, raw.err)
	}
	record := asObject(raw.value)
	pieces, err := r.parser.parse(record)
	if errors.As(err, new(shapeError)) {
		if r.misfit == nil && !r.fitted {
			r.misfit = fmt.Errorf("%s:%d: %w%s", r.file, raw.number, err, r.parser.suggestMapping(record))
		}
		if r.parser.isEvent(record) {
			return nil
		}
	}
	if err != nil {
		return r.reject(raw, err)
	}
	if err := r.release(); err != nil {
		return err
	}
	for _, p := range pieces {
		p.File, p.Number = r.file, raw.number
		if p.Kind == kindRow || p.Kind == kindTurn {
			p.Dialog.ID = cmp.Or(p.Dialog.ID, raw.dialogID)
		} else if p.Kind == kindSpan && raw.resource != nil {
			addResource(&p, raw.resource)
		}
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

// route sends a piece on if no other record can belong to its dialog, and to a sorter otherwise.
func (r *reader) route(p piece, list int) error {
	r.pieces++
	p.Seq, r.previous = r.pieces, nil
	alone := p.Kind == kindWhole
	if p.Dialog.ID == "" && p.Kind != kindSpan {
		if p.Kind != kindRow {
			alone, list = p.Trace == "", p.Number
		}
		p.Dialog.ID = fmt.Sprintf("%s:%d", p.File, list)
	}
	if p.Kind == kindSpan && p.Trace == "" {
		p.Trace = fmt.Sprintf("%s:%d", p.File, p.Number)
	}
	lost := r.afterLoss
	if r.afterLoss = false; alone {
		return r.emitAlone(p)
	}
	p.Dialog.Incomplete = p.Dialog.Incomplete || lost
	r.previous = new(gap(p.Dialog.ID, p.Trace))
	return r.spool(p)
}

func (r *reader) emitAlone(p piece) error {
	if p.Problem != "" {
		return r.emit(Record{File: p.File, Number: p.Number, Err: errors.New(p.Problem)})
	}
	g := newGroup(r.options.Config)
	g.add(p)
	return r.emitGroup(g)
}

func (r *reader) reject(raw rawRecord, cause error) error {
	if errors.As(cause, new(fileError)) {
		return fmt.Errorf("record %d: %w", raw.number, cause)
	}
	if err := r.markLoss(raw, cause); err != nil {
		return err
	}
	record := Record{File: r.file, Number: raw.number, Err: cause}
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

func (r *reader) checkFitted() error {
	if r.fitted {
		return nil
	}
	return r.misfit
}

func (r *reader) release() error {
	held := r.held
	r.fitted, r.held = true, nil
	return r.emit(held...)
}

func (r *reader) emitGroup(g *group) error {
	if g.settleRoles() {
		r.warn(g.members[0].File, g.members[0].Number, unsureRole)
	}
	return r.emit(g.dialogs()...)
}

func (r *reader) emit(records ...Record) error {
	for _, record := range records {
		if r.spoke = r.spoke || !errors.Is(record.Err, errNoContent); !r.yield(record, nil) {
			return errStopped
		}
	}
	return nil
}
