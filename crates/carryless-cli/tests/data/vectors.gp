\\ What `carryless vectors --count 6 --seed 9` must write for three fields and a curve.

\\ SplitMix64.
draw() = {
  state = (state + 0x9e3779b97f4a7c15) % 2^64;
  my(z = bitxor(state, state >> 30) * 0xbf58476d1ce4e5b9 % 2^64);
  z = bitxor(z, z >> 27) * 0x94d049bb133111eb % 2^64;
  bitxor(z, z >> 31);
}
below(n) = sum(i = 0, ceil(#binary(n) / 64), draw() << (64 * i)) % n;
row(values) = print(strjoin([strprintf(Str("%0", width, "x"), v) | v <- values], " "));
heading(title, bits, names, values, columns) = {
  state = 9; width = ceil(bits / 4);
  print("// carryless vectors, version 1: ", title, ", seed 9");
  print("// reg [", 4 * width - 1, ":0] vectors [0:", 7 * #values - 1, "];\n// ", names);
  row(values); print("// ", columns);
}

field(p, f) = {
  my(m = poldegree(f), base = 2^#binary(p - 1), g = ffgen(f * Mod(1, p), 'x), a, b, e);
  my(packed = z -> subst(z.pol, 'x, base), element = c -> sum(i = 1, m, c[i] * g^(i - 1)));
  heading(Str("GF(", p, "^", m, ")"), #binary(subst(f, 'x, base)), "p m modulus",
    [p, m, subst(f, 'x, base), 0, 0, 0, 0, 0, 0], "a b sum difference product square inverse e power");
  for (k = 0, 5,
    a = element(vector(m, i, draw())); b = element(vector(m, i, draw())); e = below(p^m);
    if (k == 0, a = 0 * g, k == 1, [a, b] = [g^0, 0 * g], k == 2, a = b = element(vector(m, i, -1)); e = p^m - 1,
      k == 3, [b, e] = [a, 0]);
    row(concat(apply(packed, [a, b, a + b, a - b, a * b, a^2, if (a, 1 / a, a)]), [e, packed(a^e)])));
}

large_prime(p) = {
  my(a, b, e);
  heading("GF(p)", #binary(p), "p m", [p, 1, 0, 0, 0, 0, 0, 0, 0], "a b sum difference product square inverse e power");
  for (k = 0, 5,
    a = below(p); b = below(p); e = below(p);
    if (k == 0, a = 0, k == 1, [a, b] = [1, 0], k == 2, a = b = e = p - 1, k == 3, [b, e] = [a, 0]);
    row(concat([a, b, a + b, a - b, a * b, a^2, if (a, 1 / a)] % p, [e, lift(Mod(a, p)^e)])));
}

curve(name, f, a, b, gx, gy, n) = {
  my(g = ffgen(f * Mod(1, 2), 'x), element = v -> subst(Pol(binary(v)), 'x, g), P, k);
  my(E = ellinit([1, element(a), 0, 0, element(b)], g), G = [element(gx), element(gy)]);
  my(xy = Q -> if (#Q == 1, [0, 0], [subst(z.pol, 'x, 2) | z <- Q]));
  heading(name, poldegree(f) + 1, "m modulus a b n", [poldegree(f), subst(f, 'x, 2), a, b, n],
    "k x y product_x product_y");
  for (i = 0, 5,
    P = ellmul(E, G, below(n - 1) + 1); k = below(n);
    if (i < 4, k = [0, 1, n - 1, n][i + 1]); if (i == 1, P = G);
    row(concat([[k], xy(P), xy(ellmul(E, P, k))])));
}

field(2, x^163 + x^7 + x^6 + x^3 + 1);
field(7, x^5 + x + 3);
{
curve("sect113r1", x^113 + x^9 + 1, 0x3088250ca6e7c7fe649ce85820f7, 0xe8bee4d3e2260744188be0e9c723,
  0x9d73616f35f4ab1407d73562c10f, 0xa52830277958ee84d1315ed31886, 0x100000000000000d9ccec8a39e56f);
}
large_prime(2^89 - 1);
