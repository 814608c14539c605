package reattach

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/emptypb"
)

// message is an encoded message of the provider protocol. The fields used here have the same numbers in versions 5 and 6.
type message []byte

const (
	requestType, requestConfig, requestCapabilities         = 1, 2, 3
	valueMessagePack                                        = 1
	diagnosticSeverity, diagnosticSummary, diagnosticDetail = 1, 2, 3
	entryKey                                                = 1
)

// schemasByType are the fields of a provider's schema that map a type's name to its schema:
// resources, data sources, ephemeral resources, lists and actions.
var schemasByType = []protowire.Number{2, 3, 8, 9, 11}

var writeOnlyAllowed = protowire.AppendVarint(protowire.AppendTag(nil, 2, protowire.VarintType), 1)

type field struct {
	number protowire.Number
	// whole includes the tag and the length, and content does not.
	whole, content message
}

func (m message) fields() iter.Seq[field] {
	return func(yield func(field) bool) {
		for rest := m; len(rest) > 0; {
			number, kind, length := protowire.ConsumeField(rest)
			if length < 0 {
				return
			}
			content := rest[protowire.SizeTag(number):length]
			if kind == protowire.BytesType {
				content, _ = protowire.ConsumeBytes(content)
			}
			if !yield(field{number, rest[:length], content}) {
				return
			}
			rest = rest[length:]
		}
	}
}

func (m message) first(number protowire.Number) message {
	for f := range m.fields() {
		if f.number == number {
			return f.content
		}
	}
	return nil
}

func (m message) isOne() bool { return string(m) == "\x01" }

func (m message) with(number protowire.Number, content []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, number, protowire.BytesType), content)
}

// wrap hands the bytes to gRPC as the unknown fields of an empty message, which it passes on unchanged.
func (m message) wrap() *emptypb.Empty {
	wrapped := &emptypb.Empty{}
	wrapped.ProtoReflect().SetUnknown([]byte(m))
	return wrapped
}

func unwrap(wrapped *emptypb.Empty) message { return message(wrapped.ProtoReflect().GetUnknown()) }
