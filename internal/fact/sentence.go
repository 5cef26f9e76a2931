package fact

var abbreviations = NewLexicon(`-: mr, mrs, ms, dr, st, no, vs, approx, e, g, i, a, p, m`)

// Sentences cuts tokens into sentences and lines. Each keeps its closing mark, but no line break.
func Sentences(tokens []Token) [][]Token {
	var sentences [][]Token
	from := 0
	for i, t := range tokens {
		to := i + 1
		switch t.Text {
		case "\n":
			to = i
		case "。", "!", "?", ";":
		case ".":
			if i > from && abbreviations().Has(tokens[i-1].Text) && (i > from+1 || tokens[i-1].Text != "no") ||
				i == from+1 && tokens[from].Class == Digits || scanner(tokens).joined(i, ".") {
				continue
			}
		default:
			continue
		}
		if to > from {
			sentences = append(sentences, tokens[from:to])
		}
		from = i + 1
	}
	if from < len(tokens) {
		sentences = append(sentences, tokens[from:])
	}
	return sentences
}

// IsQuestion says whether a sentence ends as a question does.
func IsQuestion(sentence []Token) bool {
	s := scanner(sentence)
	last := s.text(len(s) - 1)
	if last == "。" {
		last = s.text(len(s) - 2)
	}
	return last == "?" || last == "吗" || last == "嘛" || last == "不"
}
