// Package arith finds greatest common divisors and least common multiples, and
// with them the smallest integers that stand in a given proportion.
//
//	arith.GCD(60, 30, 10) // 10, so 60:30:10 is 6:3:1
//	arith.LCM(20, 10, 1)  // 20, where the product is 200
//
// # Index
//
//   - Machine words: [GCD], [LCM].
//   - Big integers: [BigGCD], [BigLCM].
//   - Proportions: [Reduce], [Integers].
//   - Constraints: [Integer], [Real].
//
// No function changes its arguments or returns one of them. A nil number
// panics with an error that wraps discrete.ErrInvalid.
package arith
