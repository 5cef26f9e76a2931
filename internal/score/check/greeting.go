package check

import (
	"regexp"

	"dialogeval/internal/text"
)

var (
	// invitation leaves the subject to the user, and so asks for nothing in particular.
	invitation = regexp.MustCompile(`(?i)[^.!?]*\b(how (can|may) (i|we) (help|assist)|(anything|what|something) else)[^.!?]*|(请问)?[还還]?[是有]+(遇到)?(什[么麼]|其[他它]).{0,12}(帮|效劳|为您服务|您处理|随时)\p{Han}{0,6}|[还還]?[是有]+(什么)?其[他它].{0,10}问题`)
	// nothingMore turns an invitation down.
	nothingMore = regexp.MustCompile(`(?i)^((no|nope),? )?(that'?s (all|it)|nothing else)\b|^(暂时)?没(有|事|别的|其他的?)?[了啦]($|[^\p{Han}])`)
	greeting    = regexp.MustCompile(`(?i)^((\p{Han}{1,2}[，, ]?)?[您你]好|(hello|hi)\b)`)
)

// isOpeningLine says that the reply is a desk's fixed first line, which is sent before anyone has read the user's.
func (r reply) isOpeningLine() bool {
	return r.LastBot == none && (invitation.MatchString(r.text) || r.onlyGreets())
}

func (r reply) onlyGreets() bool { return len(r.Words) <= 2 && greeting.MatchString(r.text) }

// isSmallTalk says that the reply has hardly a word beside an invitation to go on.
func (r reply) isSmallTalk() bool {
	words, numbers := text.TermsOf(invitation.ReplaceAllString(r.text, ""))
	return len(words) <= 3 && len(numbers) == 0
}
