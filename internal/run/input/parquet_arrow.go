package input

import (
	"encoding/base64"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go"
)

// The places of some fields in the tables of Arrow's Message.fbs and Schema.fbs.
const (
	messageHeader = 8
	schemaFields  = 6
	fieldName     = 4
	fieldTypeTag  = 8
	fieldType     = 10
	fieldChildren = 14
	durationUnit  = 4

	durationTag = 18
)

// durationUnits gives the unit of each duration, by its field's name. Parquet has no such type: Arrow, and so
// pandas and Polars, write a bare integer and keep the unit in a schema of their own. A damaged one panics.
func durationUnits(file *parquet.File) map[string]string {
	const prefix = 8 // a marker and a length
	encoded, _ := file.Lookup("ARROW:schema")
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(data) <= prefix {
		return nil
	}
	if data = data[prefix/2:]; encoded[:4] == "////" { // early writers have no marker
		data = data[prefix/2:]
	}
	inner := func(t flatbuffers.Table, slot flatbuffers.VOffsetT) (inner flatbuffers.Table) {
		t.Union(&inner, flatbuffers.UOffsetT(t.Offset(slot)))
		return inner
	}
	units, visited := map[string]string{}, map[flatbuffers.UOffsetT]bool{}
	var visit func(t flatbuffers.Table, slot flatbuffers.VOffsetT)
	visit = func(t flatbuffers.Table, slot flatbuffers.VOffsetT) {
		list := flatbuffers.UOffsetT(t.Offset(slot))
		if list == 0 || visited[t.Pos] {
			return
		}
		visited[t.Pos] = true
		for i := range flatbuffers.UOffsetT(t.VectorLen(list)) {
			field := flatbuffers.Table{Bytes: data, Pos: t.Indirect(t.Vector(list) + i*flatbuffers.SizeUOffsetT)}
			if field.GetByteSlot(fieldTypeTag, 0) == durationTag {
				duration := inner(field, fieldType)
				name := field.String(field.Pos + flatbuffers.UOffsetT(field.Offset(fieldName)))
				units[name] = []string{"s", "ms", "us", "ns"}[duration.GetInt16Slot(durationUnit, 1)]
			}
			visit(field, fieldChildren)
		}
	}
	visit(inner(flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}, messageHeader), schemaFields)
	return units
}
