package fact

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
	Digits                  // a number, with its separators
	Code                    // letters and digits mixed, such as HAT136
	Mask                    // a placeholder for a hidden value, such as [数字x]
	Mark                    // one punctuation mark or symbol, or a line break
)

// Token is a piece of text in a normal form, with its place in code points.
type Token struct {
	Text       string
	Start, End int
	Class      Class
	// Capitals is set on a word that was written without a small letter.
	Capitals bool
}

// Traditional characters of the phrase tables, each before its simplified form.
const traditional = "個个兩两萬万億亿點点時时鐘钟週周號号塊块錢钱圓元幣币歲岁張张臺台費费運运郵邮貨货單单訂订發发簽签達达" +
	"無无沒没會会開开關关閉闭啟启過过還还換换辦办請请審审駁驳絕绝價价額额餘余總总計计內内後后長长於于約约滿满續续" +
	"賠赔償偿繳缴稅税帳账賬账戶户狀状態态凍冻結结暫暂處处確确認认預预為为這这經经標标準准轉转間间數数門门從从並并錯错誤误敗败"

var simplified = func() map[rune]rune {
	pairs := []rune(traditional)
	table := make(map[rune]rune, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		table[pairs[i]] = pairs[i+1]
	}
	return table
}()

// fold maps one code point to one, so that places in the folded text hold in the original.
func fold(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	}
	switch r {
	case '’', '‘':
		return '\''
	case '“', '”':
		return '"'
	case '–', '−':
		return '-'
	case '￥':
		return '¥'
	}
	if to, ok := simplified[r]; ok {
		return to
	}
	return r
}

// longestToken, in bytes, bounds the look ahead.
const longestToken = 128

// Tokens cuts text into tokens and drops the spaces and Markdown emphasis between them.
func Tokens(text string) []Token {
	// A full-width comma parts clauses and never the thousands of a number.
	s := strings.Map(func(r rune) rune {
		if r == '，' {
			return r
		}
		return fold(r)
	}, text)
	tokens := make([]Token, 0, len(s)/4+1)
	for at := 0; s != ""; {
		size, class := cut(s[:min(len(s), longestToken)])
		raw := s[:size]
		end := at + utf8.RuneCountInString(raw)
		if class == 0 && end == at+1 && partsClauses(tokens, at, s[size:]) {
			raw, class = ",", Mark
		}
		if class != 0 {
			token := Token{Text: raw, Start: at, End: end, Class: class}
			switch {
			case class == Word || class == Code:
				token.Text = strings.ToLower(raw)
				token.Capitals = token.Text != raw && strings.ToUpper(raw) == raw
			case raw == "，":
				token.Text = ","
			}
			tokens = append(tokens, token)
		}
		s, at = s[size:], end
	}
	return tokens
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
	case r == ' ' || unicode.IsSpace(r):
		return size, 0
	case isDigit(s, 0):
		return cutNumber(s)
	case r >= 0x2E80 && unicode.Is(unicode.Han, r):
		return size, Han
	case unicode.IsLetter(r):
		return cutWord(s)
	case strings.HasPrefix(s, "**"):
		return len(s) - len(strings.TrimLeft(s, "*")), 0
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

func cutNumber(s string) (int, Class) {
	i := skip(s, 0, isDigit)
	plain := i
	for plain <= 3 && i < len(s) && s[i] == ',' && skip(s, i+1, isDigit) == i+4 {
		i += 4
	}
	if i < len(s) && s[i] == '.' && isDigit(s, i+1) {
		i = skip(s, i+1, isDigit)
	}
	if rest := skip(s, i, isCodeByte); i == plain && rest > i && !isSuffix(strings.ToLower(s[i:rest])) {
		return rest, Code
	}
	return i, Digits
}

// isSuffix says whether letters that follow a number directly belong to it, as in 5pm or 2024-05-15T15:00.
func isSuffix(s string) bool {
	switch s {
	case "st", "nd", "rd", "th", "am", "pm", "k", "x", "z":
		return true
	}
	return len(s) == 3 && s[0] == 't' && isDigit(s, 1) && isDigit(s, 2) || units().Has(s)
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
	if rest == i && i <= 4 && i < len(s) && s[i] == '-' && strings.ToUpper(word) == word && skip(s, i+1, isDigit) > i+2 {
		rest = skip(s, i+1, isCodeByte)
	}
	if strings.ContainsAny(s[i:rest], "0123456789") && !currencySigns().Has(strings.ToLower(word)) {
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
