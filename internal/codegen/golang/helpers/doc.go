// Package helpers is never imported. It holds the functions that generated programs get a copy of, as real code so
// that it is compiled, linted and tested.
//
// A helper fails by panicking with an error, so that it can stand inside an expression. It changes no argument, and
// returns a nil slice or map only for null. A word in its code that is another helper's name brings that one along.
package helpers
