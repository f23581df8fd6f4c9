\\ Makes pari_extension_values.txt: gp -q pari_extension_values.gp
print("# From PARI/GP. Each line is p; m; the modulus; whether that is the default; integer forms modulo 2^60 - 93.");
default_modulus(p, m) = {
  for(w = 1, 200, if(polisirreducible(Mod(1, p) * (x^m - w)), return(x^m - w)));
  for(larger = 1, oo, for(k = 1, m \ 2, for(a = 1, larger, for(b = 1, larger,
    my(f = x^m + a * x^k + b);
    if(max(a, b) == larger && polisirreducible(Mod(1, p) * f), return(f))))));
}
dense_modulus(p, m) = for(c = 2, oo, my(f = x^m + Pol(vector(m, i, (c + i)^3))); if(polisirreducible(Mod(1, p) * f), return(f)));
form(a) = subst(a.pol, x, a.p);
smaller_root(a) = if(issquare(a), my(r = sqrt(a)); min(form(r), form(-r)), 0);
field(text, m, is_default) = {
  my(p = eval(text), f = if(is_default, default_modulus(p, m), dense_modulus(p, m)), g = ffgen(Mod(1, p) * f, 'x));
  my(n = #binary(p^m), [a, b] = [subst(Pol(digits(c^n % p^m, p)), x, g) + 0 * g | c <- [11, 19]]);
  my(forms = [form(y) | y <- [a * b, a^2, a - b, a / b, a^(7^n), b^(-3^50), a^p, a^(p^(m - 1))]]);
  forms = concat(forms, [lift(trace(a)), lift(norm(a)), smaller_root(a), smaller_root(b^2)]);
  print(text, "; ", m, "; ", f, "; ", is_default, "; ", strjoin([y % (2^60 - 93) | y <- forms], " "));
}
bn254 = "21888242871839275222246405745257275088696311157297823662689037894645226208583";
{
foreach([2, 3, 4, 5, 8, 9, 16, 17, 18, 33], m, field("2^64 + 13", m, 1));
foreach([2, 7, 9, 26], m, field("2^64 + 13", m, 0));
foreach([2, 3, 4, 6], m, field("2^128 - 159", m, 1));
foreach([2, 6, 12], m, field(bn254, m, 1));
field("2^127 - 1", 18, 1); field("3 * 2^189 + 1", 2, 1); field("2^255 - 19", 2, 0); field("2^1024 - 105", 2, 1);
}
