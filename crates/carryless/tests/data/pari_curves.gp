\\ Prints pari_curves.txt:  gp -q -s 512M pari_curves.gp > pari_curves.txt
\\ Each line is a label, then in hex: modulus, a, b, x and y of G, n, h, and x and y of 3^1000 G.
default(breakloop, 0);
element(n, g) = subst(Pol(binary(n)), x, g) + 0*g;
integer(y) = subst(y.pol, x, 2);
field(modulus) = ffgen(Pol(binary(modulus)) * Mod(1, 2), 'x);
curve(g, a, b) = ellinit([1, element(a, g), 0, 0, element(b, g)], g);

line(label, modulus, a, b, h) = {
  my(g = field(modulus), E = curve(g, a, b), n = ellcard(E) / h, G = [0], k = 1);
  while(G == [0], k++;
    my(ys = ellordinate(E, element(k, g)));
    if(#ys, G = ellmul(E, [element(k, g), element(vecmin(apply(integer, ys)), g)], h)));
  my(P = ellmul(E, G, 3^1000));
  print1(label);
  foreach(concat([[modulus, a, b], apply(integer, G), [n, h], apply(integer, P)]), v, printf(" %x", v));
  print();
}

\\ The first b for which the order over h passes the test.
search(label, modulus, a, h, test) = {
  my(g = field(modulus), q = 2^logint(modulus, 2));
  for(b = 1, q - 1, my(n = ellcard(curve(g, a, b)) / h);
    if(type(n) == "t_INT" && test(n, q), return(line(label, modulus, a, b, h))));
  error("no such curve");
}

sound(n, q) = isprime(n) && n^2 > 16*q && vecmin([Mod(q, n)^k != 1 | k <- [1..100]]);
search("tiny", 0x203, 1, 2, sound);
search("tiny", 0x409, 0, 4, sound);
search("tiny", 0x805, 1, 6, sound);
search("small", 2^63 + 3, 0, 4, sound);
line("koblitz", 2^19 + 2^5 + 2^2 + 2 + 1, 1, 1, 2);
line("koblitz", 2^19 + 2^5 + 2^2 + 2 + 1, 0, 1, 4);
line("large", 2^701 + 2^16 + 2^4 + 2^2 + 1, 1, 1, 2);
search("composite-order", 0x409, 0, 4, (n, q) -> n % 2 && !isprime(n));
search("small-order", 0x409, 0, 32, (n, q) -> isprime(n));
search("small-embedding", 0x409, 128, 6, (n, q) -> isprime(n) && znorder(Mod(q, n)) <= 100);
quit;
