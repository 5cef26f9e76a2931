package clause

import (
	"strings"
	"sync"

	"github.com/jdkato/prose/v2"
)

// prose loads its tagger for every document unless it is given one, and only a document hands one out.
var englishModel = sync.OnceValue(func() *prose.Model {
	return document("", nil).Model
})

func document(s string, model *prose.Model) *prose.Document {
	// NewDocument's error is always nil.
	doc, _ := prose.NewDocument(s, prose.UsingModel(model), prose.WithSegmentation(false), prose.WithExtraction(false))
	return doc
}

var helperVerbs = map[string]string{
	"be": "be", "am": "be", "is": "be", "are": "be", "was": "be", "were": "be", "been": "be", "being": "be", "'m": "be", "'re": "be", "'s": "be",
	"have": "have", "has": "have", "had": "have", "'ve": "have", "do": "do", "does": "do", "did": "do",
}

func tagEnglish(sentence string) []word {
	sentence = strings.NewReplacer("’", "'", "cannot", "can not", "*", "").Replace(sentence)
	tokens := document(sentence, englishModel()).Tokens()
	words := make([]word, len(tokens))
	for i, token := range tokens {
		w := word{text: strings.ToLower(token.Text)}
		switch tag := token.Tag; {
		case w.text == "not", w.text == "n't", w.text == "never", w.text == "no":
			w.part = denial
		case strings.HasPrefix(tag, "VB") && helperVerbs[w.text] != "":
			w = word{helperVerbs[w.text], helper}
		case strings.HasPrefix(tag, "VB"):
			w.part = verb
		case strings.HasPrefix(tag, "NN"):
			w.part = noun
		case tag == "PRP":
			w.part = pronoun
		case tag == ",", tag == ":", tag == ".", tag == "CC":
			w.part = boundary
		}
		words[i] = w
	}
	return words
}
