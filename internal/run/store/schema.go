package store

import (
	"reflect"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
)

var rowOf = map[Table]any{Messages: Message{}, Sessions: Session{}, Findings: Finding{}}

// Schema is the Parquet schema of a table.
func Schema(table Table) *parquet.Schema {
	return parquet.NewSchema(string(table), parquet.SchemaOf(rowOf[table]))
}

// SparkSchema is the type of a table's row in Spark SQL's DDL.
func SparkSchema(table Table) string { return sparkType(reflect.TypeOf(rowOf[table])) }

func sparkType(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[time.Time]():
		return "TIMESTAMP"
	case reflect.TypeFor[string]():
		return "STRING"
	case reflect.TypeFor[[]byte]():
		return "BINARY"
	case reflect.TypeFor[bool]():
		return "BOOLEAN"
	case reflect.TypeFor[int]():
		return "BIGINT"
	case reflect.TypeFor[float64]():
		return "DOUBLE"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return sparkType(t.Elem())
	case reflect.Slice:
		return "ARRAY<" + sparkType(t.Elem()) + ">"
	case reflect.Map:
		return "MAP<" + sparkType(t.Key()) + ", " + sparkType(t.Elem()) + ">"
	}
	var columns []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
		columns = append(columns, "`"+name+"`: "+sparkType(field.Type))
	}
	return "STRUCT<" + strings.Join(columns, ", ") + ">"
}
