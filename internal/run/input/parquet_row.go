package input

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// parquetLayout turns a row's flat values into the record that the same data has in JSON.
type parquetLayout struct {
	root *parquetNode
	// columns has the values of the row at hand that are not used yet.
	columns [][]parquet.Value
}

type parquetNode struct {
	name     string
	logical  format.LogicalTypeValue
	repeated bool
	// unit is set for a duration.
	unit string
	// definition and repetition are the levels at which the node is there, and at which it repeats.
	definition, repetition int
	// The node's leaves are the columns from first up to end.
	first, end int
	children   []*parquetNode
}

func newParquetLayout(schema *parquet.Schema, units map[string]string) *parquetLayout {
	root := &parquetNode{}
	root.grow(schema, units)
	return &parquetLayout{root: root, columns: make([][]parquet.Value, root.end)}
}

func (n *parquetNode) grow(from parquet.Node, units map[string]string) {
	if n.end = n.first; from.Leaf() {
		n.end++
		return
	}
	for _, f := range from.Fields() {
		child := &parquetNode{name: f.Name(), unit: units[f.Name()], repeated: f.Repeated(), definition: n.definition, repetition: n.repetition, first: n.end}
		if logical := f.Type().LogicalType(); logical != nil {
			child.logical = logical.Value
		}
		if !f.Required() {
			child.definition++
		}
		if f.Repeated() {
			child.repetition++
		}
		if child.grow(f, units); child.end > child.first {
			n.children, n.end = append(n.children, child), child.end
		}
	}
}

func (l *parquetLayout) record(row parquet.Row) rawRecord {
	size := 0
	row.Range(func(column int, values []parquet.Value) bool {
		l.columns[column] = values
		for _, v := range values {
			if size++; v.Kind() == parquet.ByteArray {
				size += len(v.ByteArray())
			}
		}
		return true
	})
	if size > maxRecordBytes {
		return rawRecord{err: errTooLarge}
	}
	value := l.element(l.root)
	if nestsDeeper(value, maxNesting) {
		return rawRecord{err: errTooDeep}
	}
	return rawRecord{value: value}
}

func (l *parquetLayout) value(n *parquetNode) any {
	if l.columns[n.first][0].DefinitionLevel() < n.definition {
		for column := n.first; column < n.end; column++ {
			l.columns[column] = l.columns[column][1:]
		}
		if n.repeated {
			return []any{}
		}
		return nil
	}
	if !n.repeated {
		return l.element(n)
	}
	list := []any{l.element(n)}
	for len(l.columns[n.first]) > 0 && l.columns[n.first][0].RepetitionLevel() == n.repetition {
		list = append(list, l.element(n))
	}
	return list
}

func (l *parquetLayout) element(n *parquetNode) any {
	if n.children == nil {
		v := l.columns[n.first][0]
		l.columns[n.first] = l.columns[n.first][1:]
		if n.unit != "" && v.Kind() == parquet.Int64 {
			return strconv.FormatInt(v.Int64(), 10) + n.unit
		}
		return scalar(v, n.logical)
	}
	group := make(map[string]any, len(n.children))
	for _, child := range n.children {
		group[child.name] = l.value(child)
	}
	inner := n.children[0]
	if len(n.children) > 1 || !inner.repeated {
		return group
	}
	entries, _ := group[inner.name].([]any)
	switch n.logical.(type) {
	case *format.ListType:
		// In the older two-level form the repeated node is the element itself.
		if len(inner.children) == 1 && inner.name != "array" && inner.name != n.name+"_tuple" {
			for i, entry := range entries {
				entries[i] = entry.(map[string]any)[inner.children[0].name]
			}
		}
		return entries
	case *format.MapType:
		pairs := make(map[string]any, len(entries))
		for _, entry := range entries {
			pair := entry.(map[string]any)
			pairs[asText(pair[inner.children[0].name])] = pair[inner.children[len(inner.children)-1].name]
		}
		return pairs
	}
	return group
}

func scalar(v parquet.Value, logical format.LogicalTypeValue) any {
	switch v.Kind() {
	case parquet.Boolean:
		return v.Boolean()
	case parquet.Int32:
		return integer(int64(v.Int32()), uint64(v.Uint32()), logical)
	case parquet.Int64:
		return integer(v.Int64(), v.Uint64(), logical)
	case parquet.Int96: // Hive's and Spark's time: nanoseconds, then a Julian day
		const julian1970 = 2_440_588
		parts := v.Int96()
		return timeText(time.Unix((int64(parts[2])-julian1970)*86400, int64(parts[1])<<32|int64(parts[0])))
	case parquet.Float:
		return float(float64(v.Float()), 32)
	case parquet.Double:
		return float(v.Double(), 64)
	case parquet.ByteArray, parquet.FixedLenByteArray:
		return binaryValue(v.ByteArray(), logical)
	}
	return nil
}

func integer(signed int64, unsigned uint64, logical format.LogicalTypeValue) any {
	switch t := logical.(type) {
	case *format.TimestampType:
		switch t.Unit.Value.(type) {
		case *format.MilliSeconds:
			return timeText(time.UnixMilli(signed))
		case *format.MicroSeconds:
			return timeText(time.UnixMicro(signed))
		}
		return timeText(time.Unix(0, signed))
	case *format.DateType:
		return time.Unix(signed*86400, 0).UTC().Format(time.DateOnly)
	case *format.DecimalType:
		return decimal(big.NewInt(signed), t)
	case *format.IntType:
		if !t.IsSigned {
			return json.Number(strconv.FormatUint(unsigned, 10))
		}
	}
	return json.Number(strconv.FormatInt(signed, 10))
}

func timeText(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }

// float writes an exponent only where whole numbers are no longer exact, so that a rounded id shows.
func float(f float64, bits int) any {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return nil
	case math.Abs(f) > 1<<53:
		return json.Number(strconv.FormatFloat(f, 'e', -1, bits))
	}
	return json.Number(strconv.FormatFloat(f, 'f', -1, bits))
}

func decimal(unscaled *big.Int, t *format.DecimalType) any {
	const maxScale = 76 // of Arrow's widest decimal
	scale := min(max(t.Scale, 0), maxScale)
	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return json.Number(new(big.Rat).SetFrac(unscaled, divisor).FloatString(int(scale)))
}

func binaryValue(b []byte, logical format.LogicalTypeValue) any {
	switch t := logical.(type) {
	case *format.DecimalType:
		n := new(big.Int).SetBytes(b)
		if len(b) > 0 && b[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
		}
		return decimal(n, t)
	case *format.JsonType:
		if value, err := decodeJSON(b); err == nil {
			return value
		}
	case *format.UUIDType:
		return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	}
	if !utf8.Valid(b) {
		return fmt.Sprintf("%x", b)
	}
	return string(b)
}
