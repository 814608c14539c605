package model

import (
	"fmt"
	"unicode/utf8"
)

// MaxPieces bounds the code of one module or one YAML file before it is parsed, since parsers take some hundred bytes for each token.
const MaxPieces = 200_000

// TooManyPieces is the message for code past that.
var TooManyPieces = fmt.Sprintf("A module or a YAML file may have at most %d words, punctuation marks and lines together. Split it.", MaxPieces)

// Pieces counts the words, the punctuation marks and the line ends in text. No parser makes many more tokens than that.
// It stops at one more than most, and also returns the offset of that one.
func Pieces[Text string | []byte](text Text, most int) (count, offset int) {
	inWord := false
	for i := range len(text) {
		b := text[i]
		if b == 0 {
			continue // every other byte of UTF-16
		}
		isWordByte := b >= utf8.RuneSelf || b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
		if isWordByte && !inWord || !isWordByte && b != ' ' && b != '\t' && b != '\r' {
			if count++; count > most {
				return count, i
			}
		}
		inWord = isWordByte
	}
	return count, len(text)
}
