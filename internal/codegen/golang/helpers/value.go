package helpers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
)

// helper: pointerTo

func pointerTo[T any](value T) *T {
	return &value
}

// helper: notNull

// notNull fails for a nil pointer, slice or map.
func notNull[T any](value T) T {
	if reflect.ValueOf(value).IsNil() {
		fail("a value is needed, but it is null")
	}
	return value
}

// helper: isUnset

// isUnset reports whether the provider left out an object that its SDK holds without a pointer.
func isUnset(object any) bool {
	return reflect.ValueOf(object).IsZero()
}

// helper: orElse

func orElse[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// helper: unlessNil

// unlessNil is orElse for a slice, a map or an `any`.
func unlessNil[T any](value, fallback T) T {
	if reflect.ValueOf(&value).Elem().IsNil() {
		return fallback
	}
	return value
}

// helper: orNull

// orNull converts a value unless it is null.
func orNull[T any](convert func(any) T, value any) *T {
	if toData(value) == nil {
		return nil
	}
	return pointerTo(convert(value))
}

// helper: toData

// toData returns a value as nil, string, float64, bool, []any or map[string]any.
func toData(value any) any {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return v.Bool()
	case reflect.Int:
		return float64(v.Int())
	case reflect.Float64:
		return v.Float()
	case reflect.Struct:
		fields := map[string]any{}
		for i := range v.NumField() {
			tag := v.Type().Field(i).Tag
			fields[cmp.Or(tag.Get("json"), tag.Get("pulumi"))] = toData(v.Field(i).Interface())
		}
		return fields
	case reflect.Pointer:
		if !v.IsNil() {
			return toData(v.Elem().Interface())
		}
	case reflect.Slice:
		if !v.IsNil() {
			list := make([]any, v.Len())
			for i := range list {
				list[i] = toData(v.Index(i).Interface())
			}
			return list
		}
	case reflect.Map:
		if !v.IsNil() {
			entries := map[string]any{}
			for key, item := range v.Seq2() {
				entries[key.String()] = toData(item.Interface())
			}
			return entries
		}
	}
	return nil
}

// helper: kindOf

// kindOf describes a value without showing it, since it may be a secret.
func kindOf(value any) string {
	switch toData(value).(type) {
	case nil:
		return "null"
	case string:
		return "text"
	case float64:
		return "a number"
	case bool:
		return "a truth value"
	case []any:
		return "a list"
	}
	return "a map"
}

// helper: numberText

// numberText writes a number in full, where fmt would write 5e+06.
func numberText(number float64) string {
	if number == 0 {
		return "0"
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// helper: asText

func asText(value any) string {
	if number, ok := value.(float64); ok {
		return numberText(number)
	}
	return fmt.Sprint(value)
}

// helper: toText

func toText(value any) string {
	switch value := toData(value).(type) {
	case string:
		return value
	case float64:
		return numberText(value)
	case bool:
		return strconv.FormatBool(value)
	}
	panic(fmt.Errorf("text is needed, but this is %s", kindOf(value)))
}

// helper: parseNumber

// parseNumber refuses the hexadecimal digits and the NaN that strconv would take.
func parseNumber(text string) float64 {
	exact, _, err := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	if err != nil {
		fail("a number is needed, but this text is not one")
	}
	number, _ := exact.Float64()
	return number
}

// helper: toNumber

func toNumber(value any) float64 {
	switch value := toData(value).(type) {
	case float64:
		return value
	case string:
		return parseNumber(value)
	}
	panic(fmt.Errorf("a number is needed, but this is %s", kindOf(value)))
}

// helper: whole

func whole(number float64) int {
	if number != math.Trunc(number) || math.Abs(number) >= math.MaxInt {
		fail("a whole number is needed, but this is %v", number)
	}
	return int(number)
}

// helper: toInt

func toInt(value any) int {
	return whole(toNumber(value))
}

// helper: parseBool

func parseBool(text string) bool {
	if !slices.Contains([]string{"true", "1", "false", "0"}, text) {
		fail("true or false is needed, but this is other text")
	}
	return text == "true" || text == "1"
}

// helper: toBool

func toBool(value any) bool {
	switch value := toData(value).(type) {
	case bool:
		return value
	case string:
		return parseBool(value)
	}
	panic(fmt.Errorf("true or false is needed, but this is %s", kindOf(value)))
}

// helper: toList

// toList gives nil for null.
func toList(value any) []any {
	list, ok := toData(value).([]any)
	if !ok && value != nil {
		fail("a list is needed, but this is %s", kindOf(value))
	}
	return list
}

// helper: toMap

// toMap gives nil for null.
func toMap(value any) map[string]any {
	entries, ok := toData(value).(map[string]any)
	if !ok && value != nil {
		fail("a map is needed, but this is %s", kindOf(value))
	}
	return entries
}

// helper: convertTo

// convertTo gives a value the type that an input needs.
func convertTo[T any](value any) (converted T, err error) {
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &converted)
	}
	return converted, err
}

// helper: equal

// equal compares values of any types by their contents.
func equal(a, b any) bool {
	return reflect.DeepEqual(toData(a), toData(b))
}

// helper: lengthOf

func lengthOf(value any) int {
	if text, ok := toData(value).(string); ok {
		return len(characters(text))
	}
	return len(entriesOf(value))
}

// helper: get

// get reads a list by position or a map by key.
func get(collection, key any) any {
	switch collection := toData(collection).(type) {
	case []any:
		return collection[toInt(key)]
	case map[string]any:
		return valueAt(collection, toText(key))
	}
	panic(fmt.Errorf("a list or a map is needed, but this is %s", kindOf(collection)))
}

// helper: entriesOf

// entriesOf pairs each item of a list with its position, or each value of a map with its key.
func entriesOf(collection any) [][]any {
	pairs := [][]any{}
	switch data := toData(collection).(type) {
	case []any:
		for i, item := range data {
			pairs = append(pairs, []any{i, item})
		}
	case map[string]any:
		for key, value := range inOrder(data) {
			pairs = append(pairs, []any{key, value})
		}
	default:
		fail("a list or a map is needed, but this is %s", kindOf(collection))
	}
	return pairs
}

// helper: itemsOf

func itemsOf(collection any) []any {
	items := []any{}
	for _, pair := range entriesOf(collection) {
		items = append(items, pair[1])
	}
	return items
}

// helper: splat

// splat returns a list as it is, an empty one for null, and otherwise a list of one.
func splat(value any) []any {
	switch value := toData(value).(type) {
	case nil:
		return []any{}
	case []any:
		return value
	default:
		return []any{value}
	}
}

// helper: flatten

func flatten(list any) []any {
	flat := []any{}
	for _, item := range notNull(toList(list)) {
		if inner, ok := item.([]any); ok {
			flat = append(flat, flatten(inner)...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}
