\\ Prints pari_odd_values.txt:  gp -q -s 512M pari_odd_values.gp > pari_odd_values.txt
\\ In a field of order q, which has n bits, a and b have the integer forms 11^n and 19^n modulo q. To
\\ keep the file small, each result is given by its integer form modulo the prime 2^60 - 93.
form(y) = subst(y.pol, x, y.p);
digest(y) = form(y) % (2^60 - 93);
root(y) = my(r); if(issquare(y, &r), if(form(r) < form(-r), r, -r), 0 * y);

line(p, f) = {
  my(m = poldegree(f), g = ffgen(f * Mod(1, p), 'x), n = #binary(p^m));
  my([a, b] = [subst(Pol(digits(k^n % p^m, p)), x, g) + 0 * g | k <- [11, 19]]);
  my(results = [a * b, a - b, a / b, a^(7^n), b^-(3^5000), root(a), root(b^2), a^(p^(100 % m)),
    a^(3^n) * b^-65537]);
  print(p, "; ", f, "; ", strjoin(concat(apply(digest, results), lift([trace(a), norm(a)])), " "));
}

\\ The first irreducible polynomial from an integer form up.
next_irreducible(p, n) = while(!polisirreducible(Pol(digits(n, p)) * Mod(1, p)), n++); Pol(digits(n, p));

{
  print("p; modulus; a*b a-b a/b a^(7^n) b^-(3^5000) sqrt(a) sqrt(b^2) frobenius(a,100) a^(3^n)/b^65537 trace norm");
  foreach([[65437, 64, 2], [65089, 64, 7], [65537, 32, 3], [2^31 - 1, 33, 7], [2^61 - 1, 18, 37],
      [2^32 - 5, 10, 2], [2^64 - 59, 16, 2], [2^64 - 2^32 + 1, 6, 7], [5, 256, 2], [7, 81, 2], [8191, 13, 2],
      [2^64 - 59, 1, 5]], field,
    line(field[1], x^field[2] - field[3]));
  foreach([[3, 2], [3, 37], [5, 21], [251, 17], [8209, 11], [65521, 11], [65537, 9], [2^31 - 1, 8],
      [2^61 - 1, 4], [2^64 - 59, 5]], field,
    my([p, m] = field);
    line(p, next_irreducible(p, p^m + p));
    line(p, next_irreducible(p, p^m + p^(m \ 2)));
    line(p, next_irreducible(p, p^m + 23^(16 * m) % p^m)));
}
quit;
