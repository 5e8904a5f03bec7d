// Package fault holds the kinds of error that the C interface turns into statuses.
package fault

import (
	"errors"
	"fmt"
	"math"
)

// The kinds. Test for one with errors.Is; an error's own text names the field and the row.
var (
	ErrArgument = errors.New("invalid argument")
	ErrHandle   = errors.New("ended or foreign handle")
	ErrCapacity = errors.New("output too small")
	ErrLimit    = errors.New("past a limit")
	ErrNoGPU    = errors.New("no GPU")
	ErrFormat   = errors.New("damaged or newer saved bytes")
	ErrInternal = errors.New("internal error")
)

type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

// New returns an error of a kind, whose text is the message alone.
func New(kind error, format string, args ...any) error {
	return &failure{kind, fmt.Sprintf(format, args...)}
}

// Argument reports a value that the contract does not allow.
func Argument(format string, args ...any) error { return New(ErrArgument, format, args...) }

// CheckCount reports a count that is past its limit.
func CheckCount(what string, count, limit int) error {
	if count > limit {
		return New(ErrLimit, "%s is %d; the limit is %d", what, count, limit)
	}
	return nil
}

// CheckSize reports a length, time or angle that is negative or not finite.
func CheckSize(what string, size float32) error {
	if !Finite(size) || size < 0 {
		return Argument("%s is %g; it must be finite and not negative", what, size)
	}
	return nil
}

// CheckShare reports a number that is not from 0 to 1.
func CheckShare(what string, share float32) error {
	if !(share >= 0 && share <= 1) {
		return Argument("%s is %g; it must be from 0 to 1", what, share)
	}
	return nil
}

// CheckVector reports a vector with a number that is not finite.
func CheckVector(what string, v [3]float32) error {
	if !Finite(v[:]...) {
		return Argument("%s is %v; each number must be finite", what, v)
	}
	return nil
}

// InRow puts an array and a row in front of an error that starts with the name of a field.
func InRow(array string, row int, err error) error {
	return fmt.Errorf("%s[%d].%w", array, row, err)
}

// Within puts a struct in front of an error that starts with the name of a field.
func Within(name string, err error) error { return fmt.Errorf("%s.%w", name, err) }

type abandoned struct{ error }

// Abandon does nothing with nil. With an error, it leaves work that has no way to return one, up to the nearest Recover.
func Abandon(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// Recover takes the error of an Abandon, and turns any other panic into ErrInternal. It has to be deferred.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case abandoned:
		*err = cause.error
	default:
		*err = New(ErrInternal, "internal error: %v", cause)
	}
}

// Finite reports whether none of the numbers is infinite or NaN.
func Finite(numbers ...float32) bool {
	const exponent = 0x7f800000
	for _, x := range numbers {
		if math.Float32bits(x)&exponent == exponent {
			return false
		}
	}
	return true
}
