\\ Prints pari_values.txt:  gp -q -s 512M pari_values.gp > pari_values.txt
\\ In GF(2^m), a and b have the integer forms 3^m and 5^m modulo 2^m. To keep the file small, each
\\ result is given by its integer form modulo the prime 2^61 - 1.
polynomial(n) = Pol(binary(n)) * Mod(1, 2);
digest(y) = subst(y.pol, x, 2) % (2^61 - 1);
integer(f) = subst(lift(f), x, 2);
next_irreducible(n) = while(!polisirreducible(polynomial(n)), n++); n;

line(modulus) = {
  my(m = logint(modulus, 2), g = ffgen(polynomial(modulus), 'x));
  my(a = subst(Pol(binary(3^m % 2^m)), x, g) + 0*g, b = subst(Pol(binary(5^m % 2^m)), x, g) + 0*g);
  my(results = [a * b, a^2, a / b, a^(7^m), b^(-3^5000), sqrt(a), a^(2^100), a^(3^m) * b^(-65537)]);
  printf("%#x", modulus);
  foreach(results, y, print1(" ", digest(y)));
  print(" ", lift(trace(a)), " ", lift(trace(b)));
}

print("# modulus, a*b, a^2, a/b, a^(7^m), b^(-3^5000), sqrt(a), a^(2^100), a^(3^m)/b^65537, trace(a), trace(b)");
{
  \\ Sparse, with a tail half as long as the modulus, and dense.
  foreach([5, 7, 8, 31, 63, 64, 65, 127, 128, 129, 163, 233, 283, 409, 571, 576, 577, 777], m,
    line(next_irreducible(2^m));
    line(next_irreducible(2^m + 2^(m \ 2)));
    line(next_irreducible(2^m + 11^m % 2^(m - 1))));
  line(next_irreducible(2^1024 + 11^1024 % 2^1023));
  foreach([[239, 158], [1279, 216], [1279, 1063], [1024, 19, 6, 1], [2048, 19, 14, 13]], taps,
    line(1 + vecsum([2^k | k <- taps])));
}
quit;
