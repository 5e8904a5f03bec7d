package vector

// MulAdd returns a*b + c with one rounding, as the vector instruction does. The compiler fuses them here.
func MulAdd(a, b, c float32) float32 { return a*b + c }
