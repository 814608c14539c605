package helpers

import "fmt"

// helper: fail

// fail stops the expression that is being worked out.
func fail(message string, details ...any) {
	panic(fmt.Errorf(message, details...))
}

// helper: must

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// helper: catch

// catch, when deferred, makes a failed expression the function's error.
func catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case error:
		*err = failure
	default:
		*err = fmt.Errorf("%v", failure)
	}
}

// helper: checked

// checked makes a failure inside ApplyT the output's error.
func checked[T, R any](compute func(T) R) func(T) (R, error) {
	return func(value T) (result R, err error) {
		defer catch(&err)
		return compute(value), nil
	}
}

// helper: can

// can reports whether an expression can be worked out.
func can(attempt func()) (succeeded bool) {
	defer func() { succeeded = recover() == nil }()
	attempt()
	return true
}

// helper: try

// try returns the value of the first attempt that does not fail.
func try[T any](attempts ...func() T) (value T) {
	last := len(attempts) - 1
	for _, attempt := range attempts[:last] {
		if can(func() { value = attempt() }) {
			return value
		}
	}
	return attempts[last]()
}
