package mask

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed words/*.yaml
var wordFiles embed.FS

// vocabulary is the word lists of all languages together, since one message may mix them.
type vocabulary struct {
	cues  phrases[kind]
	lists map[string][]string
	sets  map[string]map[string]bool
}

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{lists: map[string][]string{}, sets: map[string]map[string]bool{}}
	kinds := map[string]kind{}
	for _, name := range []string{"words/en.yaml", "words/zh.yaml"} {
		var file struct {
			Cues  map[kind]string
			Lists map[string]string `yaml:",inline"`
		}
		content, _ := wordFiles.ReadFile(name) // it is embedded
		if err := yaml.Unmarshal(content, &file); err != nil {
			panic(name + ": " + err.Error())
		}
		for k, list := range file.Cues {
			for cue := range strings.SplitSeq(list, ", ") {
				joined := strings.NewReplacer(" ", "", "'", "").Replace(cue)
				if other, listed := kinds[joined]; listed && other != k {
					panic(fmt.Sprintf("%s: %q is a cue of both %s and %s", name, cue, k, other))
				}
				kinds[joined] = k
				v.cues.add(cue, k)
				v.cues.add(joined, k)
			}
		}
		for name, list := range file.Lists {
			v.lists[name] = append(v.lists[name], strings.Split(list, ", ")...)
		}
	}
	for name, list := range v.lists {
		v.sets[name] = map[string]bool{}
		for _, word := range list {
			v.sets[name][word] = true
		}
	}
	return v
})

// list names a list of the word files.
type list string

const (
	addressJoints   list = "address_joints"
	addressStops    list = "address_stops"
	afterNumber     list = "after_number"
	answerLeads     list = "answer_leads"
	articles        list = "articles"
	authSchemes     list = "auth_schemes"
	commonWords     list = "common"
	copulas         list = "copulas"
	currencies      list = "currencies"
	directions      list = "directions"
	doubleSurnames  list = "double_surnames"
	dwellings       list = "dwellings"
	fillers         list = "fillers"
	givenNames      list = "given_names"
	houseUnits      list = "house_units"
	months          list = "months"
	nameJoints      list = "name_joints"
	nameParticles   list = "name_particles"
	nameStops       list = "name_stops"
	notStreets      list = "not_streets"
	nicknameLeads   list = "nickname_leads"
	numerals        list = "numerals"
	placeLeads      list = "place_leads"
	personalFillers list = "personal_fillers"
	rareSurnames    list = "rare_surnames"
	regions         list = "regions"
	streetEndings   list = "street_endings"
	streetLeads     list = "street_leads"
	streets         list = "streets"
	surnames        list = "surnames"
	tokenPrefixes   list = "token_prefixes"
	units           list = "units"
	weakStreets     list = "weak_streets"
	wordNames       list = "word_names"
)

func (l list) all() []string        { return words().lists[string(l)] }
func (l list) has(word string) bool { return words().sets[string(l)][strings.ToLower(word)] }

// hasRune reads a list that is one run of characters.
func (l list) hasRune(r rune) bool { return isHan(r) && strings.ContainsRune(l.all()[0], r) }

// prefixOf gives the length of the longest word of the list that the text begins with.
func (l list) prefixOf(text string) (length int) {
	for _, word := range l.all() {
		if n := len(word); n > length && n <= len(text) && strings.EqualFold(text[:n], word) && (!isLetter(word[n-1]) || n == len(text) || !isLetter(text[n])) {
			length = n
		}
	}
	return length
}

// pattern compiles, on first use, a regular expression in which <name> stands for the words of that list.
func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(regexp.MustCompile(`<\w+>`).ReplaceAllStringFunc(source, func(name string) string {
			return strings.Join(list(strings.Trim(name, "<>")).all(), "|")
		}))
	})
}
