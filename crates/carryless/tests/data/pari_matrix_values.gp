\\ Makes pari_matrix_values.txt: gp -q pari_matrix_values.gp
print("# From PARI/GP: the field; its modulus; n; the determinant, the rank of a product, and digests of a square and an inverse.");
to_integer(a, p) = subst(a.pol, variable(a.pol), p);
digest(M, p) = my(s = 0); for(i = 1, #M~, for(j = 1, #M, s = (31 * s + to_integer(M[i, j], p)) % (2^61 - 1))); s;
row(p, f, n) = {
  my(m = poldegree(f), g = ffgen(Mod(1, p) * f, 't), q = p^m, state = 1);
  \\ The entries are the states of a congruential generator, without their low bits.
  my(A = matrix(n, n)); for(i = 1, n, for(j = 1, n, state = state * 3^120 % (2^300 + 157); A[i, j] = Pol(digits((state >> 20) % q, p))));
  A = matrix(n, n, i, j, subst(A[i, j], x, g) * g^0);
  my(d = matdet(A) * g^0, low = A[, 1..n \ 2] * A[1..n \ 2, ]);
  print(p, "^", m, "; ", f, "; ", n, "; ", to_integer(d, p), " ", matrank(low), " ", digest(A^2 * g^0, p), " ", if(d, digest(A^-1 * g^0, p), 0));
}
{
foreach([70, 71, 72, 73, 130], n, row(2, x + 1, n));
row(2, x^8 + x^4 + x^3 + x + 1, 70);
row(2, x^16 + x^5 + x^3 + x + 1, 40);
row(2, x^32 + x^7 + x^3 + x^2 + 1, 20);
row(2, x^128 + x^7 + x^2 + x + 1, 20);
row(2, x^233 + x^74 + 1, 10);
row(3, x^5 + 2*x + 1, 20);
row(65537, x^4 - 3, 10);
foreach([3, 251, 12289, 65521, 2^31 - 1, 2^64 - 59, 2^255 - 19], p, row(p, x - 1, 37));
}
