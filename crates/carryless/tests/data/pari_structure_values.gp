\\ Makes pari_structure_values.txt: gp -q pari_structure_values.gp
print("# From PARI/GP: the field; its modulus; the primes in q - 1; the least primitive element; the order of x + 1; the logarithms of three elements; the least root in the field of the modulus of a subfield, and that modulus.");
to_integer(a, p) = subst(a.pol, variable(a.pol), p);
element(n, g) = subst(Pol(digits(n, g.p)), x, g) * g^0;
row(p, modulus, small) = {
  my(m = poldegree(modulus), g = ffgen(Mod(1, p) * modulus, 't), q = p^m, n = if(m == 1, 1, p));
  while(fforder(element(n, g)) < q - 1, n++);
  my(logs = [fflog(element(7^(90 + k) % (q - 1) + 1, g), element(n, g)) | k <- [0..2]]);
  my(root = vecmin([to_integer(r, p) | r <- polrootsmod(small * g^0)]));
  print(p, "^", m, "; ", modulus, "; ", factor(q - 1)[, 1]~, "; ", n, "; ", fforder(g + 1), "; ", logs, "; ", root, "; ", small);
}
{
row(2, x^8 + x^4 + x^3 + x + 1, x^4 + x^3 + x^2 + x + 1);
row(2, x^32 + x^7 + x^3 + x^2 + 1, x^8 + x^4 + x^3 + x + 1);
row(2, x^64 + x^4 + x^3 + x + 1, x^16 + x^5 + x^3 + x + 1);
row(2, x^96 + x^10 + x^9 + x^6 + 1, x^48 + x^5 + x^3 + x^2 + 1);
row(2, x^180 + x^3 + 1, x^90 + x^27 + 1);
row(3, x^5 + 2*x + 1, x^5 + x^4 + 2);
row(3, x^40 + x + 2, x^10 + 2*x^2 + 1);
row(65537, x^4 - 3, x^2 - 5);
row(2^61 - 1, x - 1, x - 5);
row(2^89 - 1, x - 1, x - 7);
row(2^89 - 1, x^2 + 1, x^2 + 4);
}
