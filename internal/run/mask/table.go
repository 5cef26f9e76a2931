package mask

import (
	"slices"
	"strings"
	"unicode"
)

// columns finds the values under a cue in a table's header: CSV, tab-separated or Markdown.
func (p *passage) columns() (found []item) {
	var header []kind
	var separator byte
	at := 0
	for line := range strings.Lines(p.text) {
		row := span{at, at + len(strings.TrimSuffix(line, "\n"))}
		at += len(line)
		if header != nil {
			if cells := p.cells(row, separator); len(cells) == len(header) {
				for i, cell := range cells {
					found = append(found, p.cellItems(header, i, cell)...)
				}
				continue
			}
		}
		header = nil
		if i := strings.IndexAny(line, "|\t,"); i >= 0 && at < len(p.text) && len(line) < 400 {
			separator = line[i]
			header = p.header(p.cells(row, separator))
		}
	}
	return found
}

func (p *passage) cells(row span, separator byte) (cells []span) {
	quoted, start := false, row.start
	for i := row.start; i <= row.end; i++ {
		if i == row.end || p.text[i] == separator && !quoted {
			from := skip(p.text[:i], start, ` "*`)
			cells, start = append(cells, span{from, from + len(strings.TrimRight(p.text[from:i], ` "*`))}), i+1
		} else if p.text[i] == '"' {
			quoted = !quoted
		}
	}
	return cells
}

// header gives the cue that ends each cell, or nil for a line that is no header.
func (p *passage) header(cells []span) []kind {
	kinds, cued := make([]kind, len(cells)), 0
	for i, cell := range cells {
		if text := p.slice(cell); strings.Count(text, " ") > 2 || strings.ContainsAny(text, ":.!?。") {
			return nil
		}
		last := p.cueFrom(cell.end) - 1
		if last < 0 || p.cues[last].end != cell.end || p.cues[last].kind.is(greetingCue, afterNameCue, titleAfterCue) {
			continue
		}
		kinds[i], cued = p.cues[last].kind, cued+1
		if kinds[i] == nameCue && p.cues[last].start > cell.start {
			kinds[i] = map[kind]kind{roleCue: personCue}[p.cueAt(cell.start)]
		}
	}
	if cued < 2 {
		return nil
	}
	return kinds
}

func (p *passage) cellItems(header []kind, column int, cell span) []item {
	text := p.slice(cell)
	if !strings.ContainsFunc(text, isAlphanumeric) || commonWords.has(text) {
		return nil
	}
	switch k := header[column]; {
	case k.is(personCue, secretCue, addressCue), k == birthCue && hasDigit(text),
		k.is(codeCue, cardCodeCue, postcodeCue, phoneCue, weakPhoneCue, cardCue, identityCue) && 2*len(digitsOf(text)) > countFunc(text, unicode.IsLetter) && !strings.ContainsFunc(text, isHan):
		return items(k, cell)
	case k == roleCue || k == nameCue && !slices.Contains(header, thingCue) && !slices.Contains(header, thingNumberCue):
		if p.nameAt(cell.start, possible) == cell {
			return items(personCue, cell)
		}
	}
	return nil
}
