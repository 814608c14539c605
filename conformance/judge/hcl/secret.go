package hcl

import (
	"slices"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

// secret wraps a value that must arrive marked as sensitive.
type secret struct{ value any }

func secretIf(isSecret bool, v any) any {
	if isSecret {
		return secret{v}
	}
	return v
}

func markedIf(isSecret bool, v any) any {
	if isSecret {
		return judge.Secret(v)
	}
	return v
}

// rebuild returns a copy of v in which change has replaced each scalar and each secret.
func rebuild(v any, change func(any) any) any {
	switch v := v.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = rebuild(item, change)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, entry := range v {
			entries[key] = rebuild(entry, change)
		}
		return entries
	}
	return change(v)
}

// reveal returns v without its wrappers, and whether it had any.
func reveal(v any) (plain any, wasSecret bool) {
	plain = rebuild(v, func(leaf any) any {
		if wrapped, ok := leaf.(secret); ok {
			leaf, _ = reveal(wrapped.value)
			wasSecret = true
		}
		return leaf
	})
	return plain, wasSecret
}

// inNotation returns v with its wrappers spelled as verdicts spell secrets.
func inNotation(v any) any {
	return rebuild(v, func(leaf any) any {
		plain, isSecret := reveal(leaf)
		return markedIf(isSecret, plain)
	})
}

// withSecretsOf wraps the scalars in plain that are secret in original, from which it was rearranged.
func withSecretsOf(original, plain any) any {
	var hidden []any
	rebuild(original, func(leaf any) any {
		if revealed, isSecret := reveal(leaf); isSecret {
			rebuild(revealed, func(scalar any) any {
				hidden = append(hidden, scalar)
				return nil
			})
		}
		return nil
	})
	return rebuild(plain, func(scalar any) any { return secretIf(scalar != nil && slices.Contains(hidden, scalar), scalar) })
}

// echoed returns what was read at a path among a resource's outputs, as secret as the input there.
// As in Pulumi, one secret item makes every other item of its list secret.
func echoed(inputs any, path model.Path, read any) any {
	if entries, ok := inputs.(map[string]any); ok && len(path) > 0 {
		return echoed(entries[path[0].Key], path[1:], read)
	}
	if shared := withSecretsOf(inputs, read); holdsSecret(shared) {
		return shared
	}
	return secretIf(holdsSecret(inputs), read)
}

func holdsSecret(v any) bool {
	_, isSecret := reveal(v)
	return isSecret
}

// marked returns v, which is at a place in the state, with the sensitive paths below there marked.
func marked(v any, sensitive []model.Path, place model.Path) any {
	within := func(path model.Path) bool { return path.HasPrefix(place) }
	switch {
	case slices.ContainsFunc(sensitive, place.HasPrefix):
		return judge.Secret(v)
	case !slices.ContainsFunc(sensitive, within):
		return v
	}
	switch v := v.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = marked(item, sensitive, place.Index(i))
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, entry := range v {
			entries[key] = marked(entry, sensitive, place.Key(key))
		}
		return entries
	}
	return v
}
