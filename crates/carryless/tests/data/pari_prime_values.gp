\\ Makes pari_prime_values.txt: gp -q pari_prime_values.gp
print("# From PARI/GP. A field is p; results modulo 2^60 - 93. A range is its start; the offsets of its primes.");
smaller_root(a) = if(issquare(a), my(r = lift(sqrt(a))); min(r, a.mod - r), 0);
field(text) = {
  my(p = eval(text), n = #binary(p), a = Mod(11, p)^n, b = Mod(19, p)^n);
  my(results = [a * b, a - b, a / b, a^(7^n), b^(-3^500), smaller_root(a), smaller_root(b^2), smaller_root(Mod(-1, p)), a^(3^n) / b^65537]);
  print("field; ", text, "; ", strjoin([lift(y) % (2^60 - 93) | y <- results], " "));
}
range(text) = my(start = eval(text)); print("range; ", text, "; ", strjoin([k | k <- [0..1499], ispseudoprime(start + k)], " "));
{
foreach(["3", "65537", "2^64 - 2^32 + 1", "2^64 + 13", "2^127 - 1", "2^128 - 159", "3 * 2^189 + 1", "2^224 - 2^96 + 1",
  "2^251 + 17 * 2^192 + 1", "2^255 - 19", "2^256 - 2^32 - 977",
  "21888242871839275222246405745257275088548364400416034343698204186575808495617",
  "3 * 2^276 + 1", "2^384 - 2^128 - 2^96 + 2^32 - 1", "2^448 - 2^224 - 1", "2^512 - 569", "2^521 - 1", "3 * 2^534 + 1",
  "2^1024 - 105", "2^1279 - 1"], text, field(text));
foreach(["2^64 - 700", "3^80", "2^192 - 700", "5^230", "2^1024 - 700"], text, range(text));
}
