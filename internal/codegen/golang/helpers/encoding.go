package helpers

import (
	"crypto/rand"
	"crypto/sha1"
	"encoding/base64"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"net/url"
	"strings"
	"unicode/utf8"
)

// helper: base64Encode

func base64Encode(text string) string {
	return base64.StdEncoding.EncodeToString([]byte(text))
}

// helper: base64Decode

func base64Decode(encoded string) string {
	decoded := must(base64.StdEncoding.DecodeString(encoded))
	if !utf8.Valid(decoded) {
		fail("the decoded bytes are not UTF-8")
	}
	return string(decoded)
}

// helper: urlDecode

func urlDecode(encoded string) string {
	return must(url.QueryUnescape(encoded))
}

// helper: toJSON

func toJSON(document any) string {
	return string(must(json.Marshal(document)))
}

// helper: jsonEncode

// jsonEncode writes JSON as Terraform does, with numbers in full.
func jsonEncode(document any) string {
	return toJSON(withFullNumbers(toData(document)))
}

func withFullNumbers(data any) any {
	switch data := data.(type) {
	case float64:
		return json.Number(numberText(data))
	case []any:
		for i, item := range data {
			data[i] = withFullNumbers(item)
		}
	case map[string]any:
		for key, value := range data {
			data[key] = withFullNumbers(value)
		}
	}
	return data
}

// helper: jsonDecode

func jsonDecode(text string) (document any) {
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		panic(err)
	}
	return document
}

// helper: csvDecode

// csvDecode takes the first line for the names of the columns.
func csvDecode(text string) []map[string]string {
	lines := must(csv.NewReader(strings.NewReader(text)).ReadAll())
	if len(lines) == 0 || len(sortedSet(lines[0])) < len(lines[0]) {
		fail("CSV must start with a line of names that differ")
	}
	rows := []map[string]string{}
	for _, line := range lines[1:] {
		rows = append(rows, zipMap(lines[0], line))
	}
	return rows
}

// helper: hexDigest

func hexDigest(digest hash.Hash, content string) string {
	digest.Write([]byte(content))
	return hex.EncodeToString(digest.Sum(nil))
}

// helper: base64Digest

func base64Digest(digest hash.Hash, content string) string {
	digest.Write([]byte(content))
	return base64.StdEncoding.EncodeToString(digest.Sum(nil))
}

// helper: uuidText

func uuidText(id []byte, version byte) string {
	id[6], id[8] = id[6]&0x0f|version<<4, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

// helper: randomUUID

func randomUUID() string {
	id := make([]byte, 16)
	must(rand.Read(id))
	return uuidText(id, 4)
}

// helper: uuidV5

// uuidV5 takes dns, url, oid, x500 or a UUID for its namespace.
func uuidV5(namespace, name string) string {
	if digit, ok := map[string]string{"dns": "0", "url": "1", "oid": "2", "x500": "4"}[namespace]; ok {
		namespace = "6ba7b81" + digit + "-9dad-11d1-80b4-00c04fd430c8"
	}
	id, err := hex.DecodeString(strings.NewReplacer("urn:uuid:", "", "-", "", "{", "", "}", "").Replace(namespace))
	if err != nil || len(id) != 16 {
		fail("the namespace must be dns, url, oid, x500 or a UUID")
	}
	digest := sha1.Sum(append(id, name...))
	return uuidText(digest[:], 5)
}
