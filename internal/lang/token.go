package lang

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Class is the sort of a token.
type Class uint8

// The classes of tokens.
const (
	Word   Class = iota + 1 // a run of letters, in lower case
	Han                     // one Chinese character
	Digits                  // a number, with a decimal point and no other separator
	Code                    // letters and digits mixed, such as HAT136, or a web or e-mail address
	Mask                    // a placeholder for a hidden value, such as [数字x]
	Mark                    // one punctuation mark or symbol, or a line break
)

// Token is a piece of text in a normal form, with its place in code points.
type Token struct {
	Text       string
	Start, End int
	Class      Class
	// Capital is set on a word that begins with one, and Capitals on one that has no small letter.
	Capital, Capitals bool
}

// longestToken, in bytes, bounds the look ahead.
const longestToken = 128

// Tokens cuts text into tokens, and drops the spaces, emoji and Markdown emphasis between them.
func Tokens(text string) []Token { return tokensOf(Fold(text)) }

func tokensOf(folded []rune) []Token {
	s := string(folded)
	tokens := make([]Token, 0, len(s)/4+1)
	for at := 0; s != ""; {
		size, class := cut(s[:min(len(s), longestToken)])
		raw := s[:size]
		end := at + utf8.RuneCountInString(raw)
		if raw == " " && partsClauses(tokens, at, s[size:]) || raw == "，" {
			raw, class = ",", Mark
		}
		if class != 0 {
			token := Token{Text: raw, Start: at, End: end, Class: class}
			switch class {
			case Word, Code:
				first, _ := utf8.DecodeRuneInString(raw)
				token.Text, token.Capital = strings.ToLower(raw), unicode.IsUpper(first)
				token.Capitals = token.Text != raw && strings.ToUpper(raw) == raw
				token.Text = mend(token.Text)
			case Digits:
				token.Text = plainNumber(raw)
			}
			tokens = append(tokens, token)
		}
		s, at = s[size:], end
	}
	return tokens
}

// NameTokens cuts a name such as getOrderStatus or get_order_status.
func NameTokens(name string) []Token {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; r == '_' || r == '.' || r == '-' {
			r = ' '
		}
		spaced.WriteRune(r)
	}
	return Tokens(spaced.String())
}

// partsClauses says whether the space at a place stands for a comma, as it does between phrases of Chinese chat.
func partsClauses(before []Token, at int, rest string) bool {
	const shortestPhrase = 4
	if len(before) < shortestPhrase {
		return false
	}
	phrase := before[len(before)-shortestPhrase:]
	next, _ := utf8.DecodeRuneInString(rest)
	return phrase[0].Start == at-shortestPhrase && unicode.Is(unicode.Han, next) && !slices.ContainsFunc(phrase, func(t Token) bool { return t.Class != Han })
}

// cut measures the first token of s. Its class is 0 if it is to be dropped.
func cut(s string) (int, Class) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == '\n':
		return size, Mark
	case r == ' ' || r == blank || unicode.IsSpace(r):
		return size, 0
	case r < utf8.RuneSelf && addressLength(s) > 0:
		return addressLength(s), Code
	case isDigit(s, 0):
		return cutNumber(s)
	case r >= 0x2E80 && unicode.Is(unicode.Han, r):
		return size, Han
	case unicode.IsLetter(r):
		return cutWord(s)
	case r == '[' || r == '<':
		if n := maskLength(s); n > 0 {
			return n, Mask
		}
	}
	return size, Mark
}

func isDigit(s string, i int) bool { return i < len(s) && s[i] >= '0' && s[i] <= '9' }

func isLetter(s string, i int) bool { return i < len(s) && s[i]|0x20 >= 'a' && s[i]|0x20 <= 'z' }

func skip(s string, i int, is func(string, int) bool) int {
	for is(s, i) {
		i++
	}
	return i
}

func isCodeByte(s string, i int) bool {
	return isDigit(s, i) || isLetter(s, i) || i < len(s) && s[i] == '_' && (isDigit(s, i+1) || isLetter(s, i+1))
}

// addressLength measures a web or e-mail address at the start of s.
func addressLength(s string) int {
	inName := func(s string, i int) bool {
		return isCodeByte(s, i) || i < len(s) && strings.IndexByte(".-+", s[i]) >= 0
	}
	end := skip(s, 0, inName)
	switch {
	case end == 0 || !isCodeByte(s, 0):
		return 0
	case strings.HasPrefix(s[end:], "://") || strings.HasPrefix(s, "www."):
		end = skip(s, end, func(s string, i int) bool {
			return inName(s, i) || i < len(s) && strings.IndexByte(":/?=&%#~_", s[i]) >= 0
		})
	case strings.HasPrefix(s[end:], "@") && isCodeByte(s, end+1):
		end = skip(s, end+1, inName)
	default:
		return 0
	}
	return len(strings.TrimRight(s[:end], ".:?"))
}

// cutNumber reads 1,299.50 and 1.299,50 alike.
func cutNumber(s string) (int, Class) {
	plain := skip(s, 0, isDigit)
	group := func(i int, mark byte) int {
		for plain <= 3 && i < len(s) && s[i] == mark && skip(s, i+1, isDigit) == i+4 {
			i += 4
		}
		return i
	}
	if i := group(plain, '.'); i < len(s) && s[i] == ',' {
		end := skip(s, i+1, isDigit)
		if listed := end < len(s) && s[end] == ',' && isDigit(s, end+1); !listed && (end == i+3 || end == i+2 && unitFollows(s[end:])) {
			return end, Digits
		}
	}
	i := group(plain, ',')
	if i < len(s) && s[i] == '.' && isDigit(s, i+1) {
		i = skip(s, i+1, isDigit)
	}
	if rest := skip(s, i, isCodeByte); i == plain && rest > i && !isSuffix(strings.ToLower(s[i:rest])) {
		return rest, Code
	}
	return i, Digits
}

func unitFollows(s string) bool {
	s = strings.TrimPrefix(s, " ")
	return strings.HasPrefix(s, "€") || Units().Has(strings.ToLower(s[:skip(s, 0, isLetter)]))
}

// plainNumber leaves a number its decimal mark alone, as a point.
func plainNumber(s string) string {
	if comma := strings.LastIndexByte(s, ','); comma >= len(s)-3 && comma > strings.LastIndexByte(s, '.') {
		return strings.ReplaceAll(s[:comma], ".", "") + "." + s[comma+1:]
	}
	return strings.ReplaceAll(s, ",", "")
}

// isSuffix says whether letters that follow a number directly belong to it, as in 5pm or 2024-05-15T15:00.
func isSuffix(s string) bool {
	return len(s) == 3 && s[0] == 't' && isDigit(s, 1) && isDigit(s, 2) || numberSuffixes().Has(s) || Units().Has(s)
}

func cutWord(s string) (int, Class) {
	i := 0
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		letter := unicode.IsLetter(r) && (r < 0x2E80 || !unicode.Is(unicode.Han, r))
		if !letter && (r != '\'' || !isLetter(s, i+1)) {
			break
		}
		i += size
	}
	word := s[:i]
	rest := skip(s, i, isCodeByte)
	if rest == i && i <= 4 && i < len(s) && s[i] == '-' && strings.ToUpper(word) == word && word != "AM" && word != "PM" && skip(s, i+1, isCodeByte) > i+2 {
		rest = skip(s, i+1, isCodeByte)
	}
	if strings.ContainsAny(s[i:rest], "0123456789") && !CurrencySigns().Has(strings.ToLower(word)) {
		return rest, Code
	}
	return i, Word
}

// maskLength measures a placeholder such as [数字x], [ORDERID_1] or <PHONE> at the start of s.
func maskLength(s string) int {
	end := strings.IndexAny(s[:min(len(s), 32)], "]>")
	if end < 2 {
		return 0
	}
	inner := s[1:end]
	if first, _ := utf8.DecodeRuneInString(inner); !unicode.IsLetter(first) || strings.ContainsAny(inner, "\",:") {
		return 0
	}
	if !strings.HasSuffix(inner, "x") && strings.ToUpper(inner) != inner {
		return 0
	}
	return end + 1
}

// CurrencySigns stand before an amount.
var CurrencySigns = Words("text", "currency-signs")

// Units follow a number. A name in capitals is a currency.
var Units = Words("text", "units")

var numberSuffixes = Words("text", "number-suffixes")
