package cases

import (
	"errors"
	"io"

	"go.yaml.in/yaml/v3"
)

// Write writes cases as a file of a library, under a comment.
func Write(w io.Writer, comment string, list []Case) error {
	if _, err := io.WriteString(w, "# "+comment+"\n"); err != nil {
		return err
	}
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return errors.Join(encoder.Encode(file{Version, list}), encoder.Close())
}

// Literal spaces out whatever in a text would be taken for a slot, such as {product}.
func Literal(text string) string {
	return slot.ReplaceAllStringFunc(text, func(name string) string { return "{ " + name[1:len(name)-1] + " }" })
}
