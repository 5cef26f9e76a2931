package input

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// shapeError is a record that lacks the fields of any shape.
type shapeError struct {
	cause  string
	record object
}

func (e shapeError) Error() string {
	paths := slices.Sorted(maps.Keys(leaves(e.record.raw)))
	if len(paths) == 0 {
		return e.cause + "; want an object with fields"
	}
	const shown = 40
	list := make([]string, 0, shown+1)
	for _, path := range paths[:min(len(paths), shown)] {
		list = append(list, quoteName(path))
	}
	if len(paths) > shown {
		list = append(list, fmt.Sprintf("and %d more", len(paths)-shown))
	}
	return e.cause + "; its fields are " + strings.Join(list, ", ")
}

var looksLikeName = regexp.MustCompile(`^[\pL\pN_.$@#()（）/-]+( [\pL\pN_.#()/-]+)?$`)

// quoteName shows a field's or a role's name, but not what may be a customer's words in its place.
func quoteName(name string) string {
	name = strings.TrimSpace(name)
	runes := utf8.RuneCountInString(name)
	if !looksLikeName.MatchString(name) || runes > 60 || len(name)-runes > 2*10 { // ten Chinese characters
		return fmt.Sprintf("(a text of %d characters)", runes)
	}
	return strconv.Quote(name)
}

// leaves flattens nested objects to paths with dots.
func leaves(raw map[string]any) map[string]any {
	flat := map[string]any{}
	for key, value := range raw {
		inner, ok := value.(map[string]any)
		if !ok || len(inner) == 0 {
			flat[key] = value
		}
		for path, leaf := range leaves(inner) {
			flat[key+"."+path] = leaf
		}
	}
	return flat
}

var hints = []struct {
	key     string
	pattern *regexp.Regexp
}{
	{"id", regexp.MustCompile(`(?i)sess|conv|dialog|chat|thread|ticket|case|会话|对话|工单|id$|no$|ref$|编号`)},
	{"role", regexp.MustCompile(`(?i)role|send|speak|from|who|author|side|party|dir|actor|type|角色|发送|发言|身份|来源|方向|方$`)},
	{"time", regexp.MustCompile(`(?i)time|date|when|(^|[._])(at|ts)$|时间|时刻|日期`)},
	{"text", regexp.MustCompile(`(?i)te?xt|content|body|message|msg|said|say|utter|words|内容|消息|正文|文本|话`)},
}

// suggestMapping guesses a config from the names of a record's fields.
func (p *parser) suggestMapping(o object) string {
	var out strings.Builder
	out.WriteString("\n\nSave a mapping like this one, correct it, and pass it with --config:\n\ninput:\n  fields:\n")
	top := leaves(o.raw)
	message := top
	for _, path := range slices.Sorted(maps.Keys(top)) {
		if list, _ := embedded(top[path]).([]any); len(list) > 0 && asObject(list[0]).raw != nil {
			fmt.Fprintf(&out, "    messages: %s\n", yamlName(path))
			message = leaves(asObject(list[0]).raw)
			delete(top, path)
			break
		}
	}
	guesses := map[string]string{}
	for _, i := range []int{2, 0, 1, 3} { // the time first: "sent_at" is no sender
		from := message
		if hints[i].key == "id" {
			from = top
		}
		for _, path := range slices.Sorted(maps.Keys(from)) {
			if hints[i].pattern.MatchString(path) {
				guesses[hints[i].key] = path
				delete(from, path)
				break
			}
		}
	}
	for _, hint := range hints {
		if path, ok := guesses[hint.key]; ok {
			fmt.Fprintf(&out, "    %s: %s\n", hint.key, yamlName(path))
		} else if hint.key != "time" {
			fmt.Fprintf(&out, "    %s: FIELD\n", hint.key)
		}
	}
	out.WriteString("  roles:  # the log's own names, each as user, bot, agent, tool, system or ignore\n    customer: user\n    robot: bot")
	return out.String()
}

func yamlName(path string) string {
	if quoted := quoteName(path); quoted[0] == '"' {
		return quoted
	}
	return "FIELD"
}
