package helpers

import (
	"cmp"
	"math"
	"math/big"
)

// helper: decimal

// decimal works on each number's shortest digits, so that 0.1 + 0.2 is 0.3.
func decimal(operation func(result, a, b *big.Rat) *big.Rat, a, b float64) float64 {
	x, xIsFinite := new(big.Rat).SetString(numberText(a))
	y, yIsFinite := new(big.Rat).SetString(numberText(b))
	if !xIsFinite || !yIsFinite {
		fail("arithmetic needs finite numbers")
	}
	result, _ := operation(new(big.Rat), x, y).Float64()
	return result
}

// helper: add

func add(a, b float64) float64 {
	return decimal((*big.Rat).Add, a, b)
}

// helper: subtract

func subtract(a, b float64) float64 {
	return decimal((*big.Rat).Sub, a, b)
}

// helper: multiply

func multiply(a, b float64) float64 {
	return decimal((*big.Rat).Mul, a, b)
}

// helper: divide

func divide(a, b float64) float64 {
	if b == 0 {
		return defined(a / b)
	}
	return decimal((*big.Rat).Quo, a, b)
}

// helper: modulo

// modulo has the sign of a, and is a itself when b is zero.
func modulo(a, b float64) float64 {
	if b == 0 {
		return a
	}
	return decimal(func(rest, a, b *big.Rat) *big.Rat {
		rest.Quo(a, b)
		rest.SetInt(new(big.Int).Quo(rest.Num(), rest.Denom()))
		return rest.Sub(a, rest.Mul(rest, b))
	}, a, b)
}

// helper: defined

func defined(number float64) float64 {
	if math.IsNaN(number) {
		fail("the result is not a number")
	}
	return number
}

// helper: abs

func abs(number int) int {
	return max(number, -number)
}

// helper: logarithm

func logarithm(number, base float64) float64 {
	return defined(math.Log(number) / math.Log(base))
}

// helper: pow

func pow(number, power float64) float64 {
	return defined(math.Pow(number, power))
}

// helper: signum

func signum(number float64) int {
	return cmp.Compare(whole(number), 0)
}

// helper: parseInt

func parseInt(text string, base int) float64 {
	if base < 2 || base > big.MaxBase {
		fail("the base must be between 2 and %d", big.MaxBase)
	}
	exact, ok := new(big.Int).SetString(text, base)
	if !ok {
		fail("the text is not an integer in base %d", base)
	}
	number, _ := exact.Float64()
	return number
}

// helper: sum

func sum(numbers []float64) (total float64) {
	if len(numbers) == 0 {
		fail("an empty list has no sum")
	}
	for _, number := range numbers {
		total = add(total, number)
	}
	return total
}

// helper: numberRange

// numberRange counts from start, and stops before limit.
func numberRange[N int | float64](start, limit, step N) []N {
	if step == 0 || step > 0 && limit < start || step < 0 && limit > start {
		fail("steps of %v do not lead from %v to %v", step, start, limit)
	}
	numbers := []N{}
	for n := start; step > 0 && n < limit || step < 0 && n > limit; n = N(add(float64(n), float64(step))) {
		if numbers = append(numbers, n); len(numbers) > 1024 {
			fail("a range can have at most 1024 numbers")
		}
	}
	return numbers
}
