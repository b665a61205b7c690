// Package abort lets the parser and the verifier stop from deep inside their work
// by panicking with an error, which their entry points then return.
package abort

// Catch, when deferred, turns a panic with an E into the result *err. Any other panic goes on.
func Catch[E error](err *error) {
	switch thrown := recover().(type) {
	case nil:
	case E:
		*err = thrown
	default:
		panic(thrown)
	}
}
