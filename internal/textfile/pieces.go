package textfile

import "unicode/utf8"

// Pieces counts the words, the punctuation marks and the line ends in text, up to one more than most.
// No parser makes more tokens than about that, so it tells what parsing would cost before any is done.
// It also returns the offset at which the count passed most, or the text's length.
func Pieces(text []byte, most int) (count, offset int) {
	inWord := false
	for i, b := range text {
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
