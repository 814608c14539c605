// Package costtest holds the costliest inputs that are known, and a meter for the tests and fuzzers that run them.
package costtest

import (
	"strconv"
	"strings"

	"formwork/internal/model"
)

// A Pattern is a short way to write a long text. «3:a§,» stands for a0,a1,a2, and repeats may nest.
// In a repeat, § is the round's number, ¶ the next one, and ¤ the round of the repeat around it.
// Any text is a pattern, so a fuzzer may change one freely, and one changed digit multiplies its size.
type Pattern string

// Whole is the number of rounds that leaves every repeat as it is written.
const Whole = 1 << 30

// times repeats a body.
func times(count int, body Pattern) Pattern {
	return "«" + Pattern(strconv.Itoa(count)) + ":" + body + "»"
}

// sparePieces is what fill leaves for the text around its repeat.
const sparePieces = 400

// fill repeats a body until it takes that percentage of the pieces which a file may have, but at most so many times.
func fill(percent, most int, body Pattern) Pattern {
	text, _ := times(1, body).Expand(Whole, Whole)
	pieces, _ := model.Pieces(text, Whole)
	return times(min(most, (model.MaxPieces-sparePieces)*percent/100/pieces), body)
}

// The most that a fuzzer's input may grow to. One at the limits would leave time for a few hundred runs.
const (
	fuzzedPieces = model.MaxPieces / 10
	fuzzedBytes  = 256 << 10
)

// Grown expands a pattern for a fuzzer, with no repeat longer than the square of scale.
// Changing bytes seldom makes a large input, so the part of that length from start is repeated too.
func (p Pattern) Grown(scale uint8, start uint16, length uint8) string {
	from := int(start) % (len(p) + 1)
	to := min(from+int(length), len(p))
	if from < to {
		p = p[:from] + times(Whole, p[from:to]) + p[to:]
	}
	for rounds := int(scale) * int(scale); ; rounds /= 2 {
		text, fits := p.Expand(rounds, fuzzedBytes)
		if pieces, _ := model.Pieces(text, fuzzedPieces); fits && pieces <= fuzzedPieces || rounds <= 1 {
			return text
		}
	}
}

// Expand writes the text out, with no repeat longer than so many rounds. It gives up past a size in bytes.
func (p Pattern) Expand(rounds, size int) (text string, fits bool) {
	e := expansion{rounds: rounds, left: size}
	e.write(string(p), 0, 0)
	return e.String(), e.left >= 0
}

type expansion struct {
	strings.Builder
	rounds int
	// left counts down for each byte and each round, since a round may write nothing.
	left int
}

// write expands a pattern up to the end of the repeat that it is in, and returns what follows that.
func (e *expansion) write(pattern string, round, outerRound int) (rest string) {
	for pattern != "" && e.left >= 0 {
		plain := strings.IndexAny(pattern, "«»§¶¤")
		if plain < 0 {
			plain = len(pattern)
		}
		e.WriteString(pattern[:plain])
		if e.left -= plain + 1; plain == len(pattern) {
			break
		}
		mark := pattern[plain : plain+len("«")]
		switch pattern = pattern[plain+len(mark):]; mark {
		case "»":
			return pattern
		case "§":
			e.WriteString(strconv.Itoa(round))
		case "¶":
			e.WriteString(strconv.Itoa(round + 1))
		case "¤":
			e.WriteString(strconv.Itoa(outerRound))
		default:
			digits, body, _ := strings.Cut(pattern, ":")
			count, _ := strconv.Atoi(digits) // what is no number is written once
			for i := 0; i < max(1, min(count, e.rounds)) && e.left >= 0; i++ {
				pattern = e.write(body, i, round)
			}
		}
	}
	return ""
}
