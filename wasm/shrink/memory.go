package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// From WebAssembly's binary format.
const (
	preamble    = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// A segment's address stands between these: an active segment, i32.const, and the end of that expression.
	beforeAddress, afterAddress = "\x00\x41", "\x0b"
)

// rewriteMemory lets change edit the memory that a module starts with, and writes that as one segment.
// Go's linker cuts it into 100,000 to leave out zeros, and their addresses compress far worse than the zeros do.
func rewriteMemory(module []byte, change func(memory []byte) error) ([]byte, error) {
	if !bytes.HasPrefix(module, []byte(preamble)) {
		return nil, errors.New("it is no WebAssembly module")
	}
	for rest := bytes.NewBuffer(module[len(preamble):]); rest.Len() > 0; {
		before := module[:len(module)-rest.Len()]
		id := rest.Next(1)[0]
		content := nextVector(rest)
		if id != dataSection {
			continue
		}
		memory, err := readSegments(bytes.NewBuffer(content))
		if err != nil {
			return nil, err
		}
		if err := change(memory); err != nil {
			return nil, err
		}
		// The section holds one segment, at address 0.
		section := appendVector([]byte("\x01"+beforeAddress+"\x00"+afterAddress), memory)
		return slices.Concat(before, appendVector([]byte{dataSection}, section), rest.Bytes()), nil
	}
	return nil, errors.New("it has no data")
}

func readSegments(section *bytes.Buffer) ([]byte, error) {
	var memory []byte
	for range nextNumber(section) {
		before, address, after := section.Next(len(beforeAddress)), nextNumber(section), section.Next(len(afterAddress))
		if string(before) != beforeAddress || string(after) != afterAddress {
			return nil, errors.New("a data segment has no constant address")
		}
		content := nextVector(section)
		memory = append(memory, make([]byte, max(0, address+len(content)-len(memory)))...)
		copy(memory[address:], content)
	}
	return memory, nil
}

func nextNumber(from *bytes.Buffer) int {
	number, size := binary.Uvarint(from.Bytes())
	from.Next(size)
	return int(number)
}

func nextVector(from *bytes.Buffer) []byte { return from.Next(nextNumber(from)) }

func appendVector(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}
