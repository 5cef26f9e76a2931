package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"strings"
)

//go:embed assets
var assets embed.FS

// Document is a page in the frame that all of the product's pages share: base.css, dom.js and frame.js.
type Document struct {
	Lang string
	// Served lets the scripts reach the server that the page came from.
	Served bool
	// Data is what the scripts read. It has "lang", "served", and the "words" of each language.
	Data          any
	Style, Script string
}

// Write writes the page as one file.
func (d Document) Write(w io.Writer) error {
	// Marshal spells <, > and & as escapes, so no text can end the element that holds it.
	encoded, err := json.Marshal(d.Data)
	if err != nil {
		return err
	}
	// A browser hashes a script after it has made its line ends \n, and a checkout may have others.
	lineEnds := strings.NewReplacer("\r\n", "\n")
	style, script := lineEnds.Replace(joined("base.css")+d.Style), lineEnds.Replace(joined("dom.js", "frame.js")+d.Script)
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " + digest(style) + "; script-src " + digest(script)
	if d.Served {
		policy += "; connect-src 'self'"
	}
	return template.Must(template.New("page").Parse(joined("page.html"))).Execute(w, map[string]any{
		"Lang": d.Lang, "Data": template.JS(encoded), "Style": template.CSS(style), "Script": template.JS(script), "Policy": policy,
	})
}

func joined(names ...string) string {
	var all []byte
	for _, name := range names {
		content, err := assets.ReadFile("assets/" + name)
		if err != nil {
			panic(err) // the files are embedded
		}
		all = append(all, content...)
	}
	return string(all)
}

func digest(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
