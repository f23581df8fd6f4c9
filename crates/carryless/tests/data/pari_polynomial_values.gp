\\ Makes pari_polynomial_values.txt: gp -q pari_polynomial_values.gp
print("# From PARI/GP: the field; its modulus; n; digests of a product, a quotient, a remainder, a power and a composition modulo a polynomial, a cofactor, the roots and the factors.");
to_integer(a, p) = subst(a.pol, variable(a.pol), p);
integers(f, g) = apply(c -> to_integer(c * g^0, g.p), if(f, Vec(f), []));
digest(v) = my(s = 0); for(i = 1, #v, s = (31 * s + v[i]) % (2^61 - 1)); s;
row(p, modulus, n) = {
  my(g = ffgen(Mod(1, p) * modulus, 't), q = p^poldegree(modulus), state = 1, monic = vector(3));
  \\ The coefficients are the states of a congruential generator, without their low bits, from the constant term up.
  for(k = 1, 3, monic[k] = g^0 * x^n + sum(i = 0, n - 1, state = state * 3^120 % (2^300 + 157); subst(Pol(digits((state >> 20) % q, p)), x, g) * g^0 * x^i));
  my([a, b, c] = monic, [u, v, d] = gcdext(a, b), f = a * (b % x^(n \ 3) + x^(n \ 3))^2 * (x^2 - x));
  my(results = [a * b, a * b \ c, a * b % c, lift(Mod(a, c)^(2^70 + 1)), lift(subst(a, x, Mod(b, c))), u / pollead(d)]);
  \\ Each factor is its degree, its coefficients from the top and its exponent, which is also the order of them.
  my(F = factor(f), factors = vecsort(vector(#F~, i, concat([[poldegree(F[i, 1])], integers(F[i, 1], g), [F[i, 2]]]))));
  my(roots = vecsort([[to_integer(-polcoef(F[i, 1], 0), p), F[i, 2]] | i <- [1..#F~], poldegree(F[i, 1]) == 1]));
  print(p, "^", poldegree(modulus), "; ", modulus, "; ", n, "; ", concat([digest(integers(r, g)) | r <- results], [digest(concat(roots)), digest(concat(factors))]));
}
{
foreach([63, 300], n, row(2, x + 1, n));
row(2, x^8 + x^4 + x^3 + x + 1, 90);
row(2, x^16 + x^5 + x^3 + x + 1, 40);
row(2, x^32 + x^7 + x^3 + x^2 + 1, 30);
row(2, x^128 + x^7 + x^2 + x + 1, 33);
row(2, x^233 + x^74 + 1, 10);
row(3, x^5 + 2*x + 1, 20);
row(65537, x^4 - 3, 10);
foreach([3, 251, 65537], p, row(p, x - 1, 130));
foreach([2^31 - 1, 2^64 - 59, 2^255 - 19], p, row(p, x - 1, 24));
}
