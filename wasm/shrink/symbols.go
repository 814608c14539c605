package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// tableStart is how the runtime's table of functions begins in WebAssembly. Go changes its first byte with the layout,
// which pcHeader and _func in package runtime describe.
const tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// The places of numbers in the table's header, each of 8 bytes. All but the first give where a part of the table starts.
const (
	functionCountAt = 8
	namesAt         = 32
	unitsAt         = 40
	rangesAt        = 56
	functionsAt     = 64
)

// The places of numbers in a function's record, each of 4 bytes. A range list gives a value for each stretch of a function's code.
const (
	nameAt            = 4
	stackRangesAt     = 16
	fileRangesAt      = 20
	lineRangesAt      = 24
	otherRangeCountAt = 28
	unitAt            = 32
	firstLineAt       = 36
	otherRangesAt     = 44
)

var order = binary.LittleEndian

// stripSymbols removes what only stack traces use, for which the linker has no flag: the file and line of each
// instruction, and the names of functions. The garbage collector keeps the range lists that it needs.
func stripSymbols(memory []byte) error {
	start := bytes.Index(memory, []byte(tableStart))
	if start < 0 || start != bytes.LastIndex(memory, []byte(tableStart)) {
		return errors.New("its table of functions is not in the layout of Go 1.20 to 1.26")
	}
	table := memory[start:]
	header := func(at int) uint64 { return order.Uint64(table[at:]) }
	ranges, functions := table[header(rangesAt):header(functionsAt)], table[header(functionsAt):]

	names := table[header(namesAt):header(unitsAt)]
	anonymousAt := stripNames(names)

	kept := keptRanges{from: ranges, lists: []byte{0}, movedTo: map[uint32]uint32{0: 0}}
	for i := range header(functionCountAt) {
		// The records follow an index, which has the address of each function and then the place of its record.
		record := functions[order.Uint32(functions[8*i+4:]):]
		for _, at := range []int{fileRangesAt, lineRangesAt, unitAt, firstLineAt} {
			order.PutUint32(record[at:], 0)
		}
		if !isRuntimes(names[order.Uint32(record[nameAt:]):]) {
			order.PutUint32(record[nameAt:], anonymousAt)
		}
		kept.move(record[stackRangesAt:])
		for j := range order.Uint32(record[otherRangeCountAt:]) {
			kept.move(record[otherRangesAt+4*j:])
		}
	}
	// The names of files stand between the units and the ranges.
	clear(table[header(unitsAt):header(functionsAt)])
	copy(ranges, kept.lists)
	return nil
}

// anonymous has the form of a method's name, which the runtime parses to word the panic for a nil receiver.
const anonymous = "some.(*Type).Method"

// isRuntimes reports whether a name is one that the runtime goes by, as it does to tell its own goroutines.
func isRuntimes(name []byte) bool { return bytes.HasPrefix(name, []byte("runtime.")) }

// stripNames clears all names but the runtime's, and returns the place of the one that stands for them.
func stripNames(names []byte) (anonymousAt uint32) {
	at := 0
	for name := range bytes.SplitAfterSeq(names, []byte{0}) {
		if !isRuntimes(name) {
			if clear(name); anonymousAt == 0 && len(name) > len(anonymous) {
				anonymousAt = uint32(at)
			}
		}
		at += len(name)
	}
	copy(names[anonymousAt:], anonymous)
	return anonymousAt
}

// keptRanges gathers the range lists that stay. The place 0 means that there is none.
type keptRanges struct {
	from, lists []byte
	movedTo     map[uint32]uint32
}

// move keeps the list that a field of a record points at, and points the field at its new place.
func (k *keptRanges) move(field []byte) {
	old := order.Uint32(field)
	if _, isKept := k.movedTo[old]; !isKept {
		k.movedTo[old] = uint32(len(k.lists))
		k.lists = append(k.lists, firstList(k.from[old:])...)
	}
	order.PutUint32(field, k.movedTo[old])
}

// firstList reads pairs of a change in value and a length. After the first pair, a change of 0 ends the list.
func firstList(ranges []byte) []byte {
	rest := bytes.NewBuffer(ranges)
	for isFirst := true; nextNumber(rest) != 0 || isFirst; isFirst = false {
		nextNumber(rest)
	}
	return ranges[:len(ranges)-rest.Len()]
}
