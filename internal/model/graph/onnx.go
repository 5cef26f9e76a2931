package graph

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protobuf message. The field numbers are those of onnx.proto.
type message []byte

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) int(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

// The element types of TensorProto.
const (
	typeFloat = 1
	typeUint8 = 2
	typeInt8  = 3
	typeInt64 = 7
)

const microsoft = "com.microsoft"

// builder collects the nodes and constants of one graph, and names their values.
type builder struct {
	graph  message
	values int
}

func (b *builder) name() string {
	b.values++
	return fmt.Sprint("v", b.values)
}

func (b *builder) constant(elementType int, data any, dims ...int) string {
	raw, err := binary.Append(nil, binary.LittleEndian, data)
	if err != nil {
		panic(err) // data is always numbers of fixed size
	}
	var tensor message
	for _, d := range dims {
		tensor = tensor.int(1, d)
	}
	name := b.name()
	b.graph = b.graph.bytes(5, tensor.int(2, elementType).text(8, name).bytes(9, raw))
	return name
}

func (b *builder) floats(data []float32) string { return b.constant(typeFloat, data, len(data)) }

func (b *builder) node(domain, op string, inputs []string, attributes ...message) string {
	var node message
	for _, input := range inputs {
		node = node.text(1, input)
	}
	output := b.name()
	node = node.text(2, output).text(4, op).text(7, domain)
	for _, attribute := range attributes {
		node = node.bytes(5, attribute)
	}
	b.graph = b.graph.bytes(1, node)
	return output
}

func (b *builder) op(op string, inputs ...string) string { return b.node("", op, inputs) }

func intAttribute(name string, value int) message {
	return message{}.text(1, name).int(3, value).int(20, 2)
}

func floatAttribute(name string, value float32) message {
	m := protowire.AppendTag(message{}.text(1, name), 2, protowire.Fixed32Type)
	return message(protowire.AppendFixed32(m, math.Float32bits(value))).int(20, 1)
}

// model wraps the graph, whose result is the value named output.
func (b *builder) model(output string, hidden int) []byte {
	sequences := func(name, length string) message {
		shape := message{}.bytes(1, message{}.text(2, "batch")).bytes(1, message{}.text(2, length)).bytes(1, message{}.int(1, hidden))
		return message{}.text(1, name).bytes(2, message{}.bytes(1, message{}.int(1, typeFloat).bytes(2, shape)))
	}
	graph := b.graph.bytes(1, message{}.text(1, output).text(2, Output).text(4, "Identity")).
		text(2, "encoder").bytes(11, sequences(Input, "tokens")).bytes(12, sequences(Output, "kept"))
	const irVersion, opset = 11, 23
	return message{}.int(1, irVersion).bytes(7, graph).
		bytes(8, message{}.text(1, "").int(2, opset)).bytes(8, message{}.text(1, microsoft).int(2, 1))
}
