package classic

import (
	"slices"
	"testing"

	"dialogeval/pipeline/dialog"
)

func TestClassic(t *testing.T) {
	got := Consistency(dialog.Dialog{Messages: []dialog.Message{
		{Role: dialog.System, Text: "The courier needs a signature."},
		{Role: dialog.User, Text: "Hello."},
		{Role: dialog.Bot, Text: "The courier has your parcel."},
		{Role: dialog.Bot, Text: "The courier has your address."},
		{Role: dialog.Bot, Text: "We sent a letter."},
		{Role: dialog.Bot, Text: "We received the parcel. The shop has your money."},
		{Role: dialog.Bot, Text: "The courier lost the parcel."},
	}})
	if want := []float64{1, 1, 1, 1, 1, 0.5, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
