package input

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// markup finds a tag that closes or stands alone, so that "<ann@example.com>" in plain text is none.
	markup     = regexp.MustCompile(`(?i)</[a-z][a-z0-9]*>|<(br|hr|img|p)\b[^<>@]*>`)
	lineBreaks = []atom.Atom{atom.P, atom.Div, atom.Br, atom.Hr, atom.Li, atom.Tr, atom.Blockquote, atom.Pre, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
)

// htmlText gives what a browser would show, with a line for each block, and says whether that includes an image.
func htmlText(text string) (plain string, hasImage bool) {
	if !markup.MatchString(text) {
		return html.UnescapeString(text), false
	}
	var lines []string
	var line strings.Builder
	endLine := func() {
		if words := strings.Fields(line.String()); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
		line.Reset()
	}
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken && !hidden:
			line.WriteString(token.Data)
		case token.DataAtom == atom.Script, token.DataAtom == atom.Style, token.DataAtom == atom.Title:
			hidden = token.Type == html.StartTagToken
		case token.DataAtom == atom.Td, token.DataAtom == atom.Th:
			line.WriteByte(' ')
		case token.DataAtom == atom.Img:
			hasImage = true
		case slices.Contains(lineBreaks, token.DataAtom):
			endLine()
		}
	}
	endLine()
	return strings.Join(lines, "\n"), hasImage
}
